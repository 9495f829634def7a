/* moxi batch. */
#include "clients/cli/batch/score.h"
#include "tests/client/support/client.h"

#include <unistd.h>

MX_CLIENT_SUITE(batch);

#define BATCH(...) MX_MOXI_RUN("batch", "tasks", __VA_ARGS__)
#define PYTHON(code, file) MX_RUN("/usr/bin/python3", "-X", "utf8", "-c", code, file)

/* Its one query is reached after this many steps. */
static void add_counter(const char *file, const char *query, int steps)
{
    mx_client_write(
        mx_scratch_format("tasks/%s", file),
        mx_scratch_format("(define-system main :output ((x Int)) :init (= x 0) "
                          ":trans (= x' (+ x 1)))\n"
                          "(check-system main :reachable (r (= x %d)) :query (|%s| (r)))",
                          steps, query));
}

static void add_task(const char *file, const char *sample)
{
    mx_client_write(mx_scratch_format("tasks/%s", file), mx_task(sample));
}

static const mx_program *expect_of(const char *rows)
{
    mx_scratch_write("expected.csv", mx_scratch_format("file,query,expected\n%s", rows));
    return BATCH("--expected=expected.csv", "--only-listed", "--engine=kind", "--bound=5",
                 "--resume");
}

Test(batch, engines_stand_side_by_side_here_and_on_a_daemon)
{
    add_task("b/counter.moxi", "counter.moxi");
    add_counter("a.MOXI", "q", 1);
    add_task(".hidden/x.moxi", "misspelt.moxi");
    add_task("notes.txt", "misspelt.moxi");
    cr_assert_eq(symlink("..", "tasks/b/loop"), 0);
    mx_client_use_daemon();
    for (const char *const *place = MX_WORDS("--local", "--retry-for=5"); *place; place++) {
        const mx_program *moxi = BATCH(*place, "--engine=bmc,kind", "--bound=3", "-j", "3");
        MX_ASSERT_EXIT(moxi, 3);
        MX_ASSERT_MATCH(moxi->out,
                        "\\Afile +query +bmc +kind\n"
                        "a.MOXI +q +reachable \\([0-9.]+ s\\) +reachable .*\n"
                        "b/counter.moxi +odd +unknown \\(bound\\) +unreachable .*\n"
                        "b/counter.moxi +four +reachable .* reachable .*\n\n"
                        "engine +reachable +unreachable +unknown +wrong +error +seconds\n"
                        "bmc +2 +0 +1 +0 +0 .*\nkind +2 +1 +0 +0 +0 .*\n\\z");
    }
    cr_assert_eq(json_array_size(mx_at(mx_get("/v1/jobs")->json, "jobs")), 4);
    const mx_program *moxi = BATCH("--match=b", "--match=*.json");
    MX_ASSERT_EXIT(moxi, 0);
    cr_assert_null(strstr(moxi->out, "a.MOXI"));
}

Test(batch, takes_every_format_here_and_on_a_daemon)
{
    /* In each, a bit starts at 0 and flips. */
    mx_client_write("tasks/a.aag", "aag 1 0 1 0 0 2\n2 3\n2\n0\nb0 high\nb1 never\n");
    mx_client_write("tasks/b.aig", "aig 1 0 1 1 0\n3\n2\no0 high\n");
    mx_client_write("tasks/c.btor2", "1 sort bitvec 1\n2 state 1\n3 zero 1\n4 init 1 2 3\n"
                                     "5 next 1 2 -2\n6 bad 2 high\n7 bad 3 never\n");
    mx_client_write("tasks/d.vmt", "(declare-fun x () Bool) (declare-fun y () Bool)\n"
                                   "(define-fun n () Bool (! x :next y))\n"
                                   "(define-fun i () Bool (! (not x) :init true))\n"
                                   "(define-fun t () Bool (! (xor x y) :trans true))\n"
                                   "(define-fun p () Bool (! (not x) :invar-property 0))\n");
    mx_scratch_write("expected.csv", "file,query,expected\na.aag,high,sat\na.aag,never,unsat\n"
                                     "b.aig,,sat\nc.btor2,high,sat\nc.btor2,never,unsat\n"
                                     "d.vmt,,sat\n");
    mx_client_use_daemon();
    for (const char *const *place = MX_WORDS("--local", "--retry-for=5"); *place; place++) {
        const mx_program *moxi = BATCH(*place, "--engine=kind", "--expected=expected.csv");
        MX_ASSERT_EXIT(moxi, 0);
        MX_ASSERT_MATCH(moxi->out, "^kind +4 +2 +0 +0 +0 ");
    }
}

Test(batch, expected_verdicts_decide_the_exit_code)
{
    add_task("counter.moxi", "counter.moxi");
    add_task("bad.moxi", "misspelt.moxi");
    add_counter("far.txt", "q", 9);
    const struct {
        const char *rows;
        int code;
        const char *errors;
    } cases[] = {
        {"counter.moxi,odd,unreachable\ncounter.moxi,,reachable\nbad.moxi,,error", 0, ""},
        {"counter.moxi,,reachable", 1, "odd: wrong with kind: expected reachable, but it is unr"},
        {"counter.moxi,fuor,reachable", 1, "fuor: wrong with kind: the task has no such query"},
        {"counter.moxi,,error", 1, "expected the task to be refused"},
        {"bad.moxi,,reachable", 2, "bad.moxi:2:"},
        {"far.txt,q,reachable", 3, ""},
        {"far.txt,q,open", 0, ""},
        {"far.txt,q,maybe", 2, "expected.csv:2:1: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const mx_program *moxi = expect_of(cases[i].rows);
        MX_ASSERT_EXIT(moxi, cases[i].code);
        MX_ASSERT_HAS(moxi->err, cases[i].errors);
        cr_assert_eq(strstr(moxi->out, "WRONG") != NULL, cases[i].code == 1, "%s", moxi->out);
    }
}

Test(batch, rows_that_repeat_a_name_go_to_its_queries_in_turn)
{
    mx_client_write("tasks/a.moxi", "(define-system m)\n"
                                    "(check-system m :reachable (r true) :query (q (r)))\n"
                                    "(check-system m :reachable (r false) :query (q (r)))\n");
    MX_ASSERT_EXIT(expect_of("a.moxi,q,sat\na.moxi,q,unsat"), 0);
    MX_ASSERT_EXIT(expect_of("a.moxi,q,unsat\na.moxi,q,sat"), 1);
    MX_ASSERT_EXIT(expect_of("a.moxi,q,sat"), 1);
}

Test(batch, engines_that_disagree_are_wrong)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) engines = g_ptr_array_new();
    g_ptr_array_add(files, "a.moxi");
    g_ptr_array_add(engines, "bmc");
    g_ptr_array_add(engines, "kind");
    json_t *jobs[] = {mx_parse("{'status': 'done', 'results': [{'verdict': 'reachable'}]}"),
                      mx_parse("{'status': 'done', 'results': [{'verdict': 'unreachable'}]}")};
    g_autoptr(GArray) scores = mx_scores_new();
    mx_scores_add_file(scores, &(mx_plan){.files = files, .engines = engines}, 0, jobs);
    cr_assert_eq(mx_score_at(scores, 0)->outcome, MX_OUTCOME_WRONG);
    cr_assert_eq(mx_score_at(scores, 1)->outcome, MX_OUTCOME_WRONG);
    cr_assert_eq(mx_scores_exit(scores), MX_EXIT_WRONG);
}

Test(batch, names_stay_text_in_csv_and_xml)
{
    add_counter("=1+1.moxi", "@SUM(\"<&>\",é)", 2);
    add_counter("b\n\x1b\xff\uFFFF.moxi", "007", 9);
    add_task("c.moxi", "misspelt.moxi");
    add_counter("d.moxi", "q", 0);
    mx_scratch_write("expected", "file;expected\n=1+1.moxi;unreachable\n");
    const mx_program *moxi =
        BATCH("--engine=bmc", "--bound=3", "--expected=expected", "--csv=-", "--junit=out.xml");
    MX_ASSERT_EXIT(moxi, 2);
    const char *read_csv =
        "import csv, sys\nfor row in csv.DictReader(open(sys.argv[1], newline='')):\n"
        "  print(*map(row.get, 'file query verdict expected outcome length'.split()), sep='|')";
    const mx_program *reader = PYTHON(read_csv, moxi->out_file);
    cr_assert_str_eq(reader->out,
                     "'=1+1.moxi|'@SUM(\"<&>\",é)|reachable|unreachable|wrong|2\n"
                     "b\\x0a\\x1b\\xff\\uffff.moxi|'007|unknown||unknown|\n"
                     "c.moxi||error||error|\n"
                     "d.moxi|q|reachable||ok|0\n",
                     "%s", reader->out);
    const char *read_xml =
        "import sys, xml.etree.ElementTree as tree\n"
        "suite, = tree.parse(sys.argv[1]).getroot()\n"
        "print(*map(suite.get, 'name tests failures errors skipped'.split()))\n"
        "for case in suite: print(case.get('name'), *(part.tag for part in case))";
    reader = PYTHON(read_xml, "out.xml");
    cr_assert_str_eq(reader->out,
                     "bmc 4 1 1 1\n@SUM(\"<&>\",é) (bmc) failure\n007 (bmc) skipped\n"
                     "c.moxi (bmc) error\nq (bmc)\n",
                     "%s%s", reader->out, reader->err);
}

/* The files that were run, and not taken from the journal, in order. */
static const char *files_run(const mx_program *moxi)
{
    const char *files = "";
    for (const char *at = moxi->err; (at = strstr(at, "] ")); at++)
        files = mx_scratch_format("%s%c", files, at[2]);
    return files;
}

#define ASSERT_RUNS(files, ...)                                                                    \
    cr_assert_str_eq(files_run(BATCH("--engine=bmc", "--jobs=1", __VA_ARGS__)), files)

Test(batch, only_what_is_unchanged_is_taken_from_the_journal)
{
    add_counter("a.moxi", "q", 1);
    add_counter("b.moxi", "q", 5);
    ASSERT_RUNS("ab", "--bound=2");
    ASSERT_RUNS("ab", "--bound=2");
    ASSERT_RUNS("", "--bound=2", "--resume");
    ASSERT_RUNS("ab", "--bound=3", "--resume");
    ASSERT_RUNS("b", "--bound=3", "--rerun-unknown");
    ASSERT_RUNS("b", "--bound=4", "--rerun-unknown", "--resume");
    ASSERT_RUNS("", "--bound=4", "--rerun-unknown", "--resume");
    ASSERT_RUNS("ab", "--bound=4", "--rerun-unknown", "--semantics=strict");
    ASSERT_RUNS("b", "--bound=9", "--rerun-unknown");
    MX_ASSERT_EXIT(BATCH("--engine=bmc", "--bound=0", "--rerun-unknown"), 0);
    add_counter("a.moxi", "q", 2);
    ASSERT_RUNS("a", "--bound=2", "--rerun-unknown", "--resume");
}

Test(batch, a_journal_that_was_cut_short_loses_only_its_last_run)
{
    add_counter("a.moxi", "q", 1);
    add_counter("b.moxi", "q", 1);
    ASSERT_RUNS("ab", "--journal=journal");
    cr_assert_eq(truncate("journal", (off_t)strlen(mx_scratch_read("journal")) - 20), 0);
    ASSERT_RUNS("b", "--journal=journal", "--resume");
    ASSERT_RUNS("", "--journal=journal", "--resume");
}

Test(batch, shows_a_bar_and_resumes_after_ctrl_c)
{
    add_counter("a.moxi", "q", 1);
    add_task("b.moxi", "factors.moxi");
    add_counter("c.moxi", "q", 1);
    int terminal = mx_client_terminal();
    mx_program *moxi =
        MX_MOXI_START(ptsname(terminal), "batch", "tasks", "--engine=bmc", "--jobs=1");
    MX_ASSERT_HAS(mx_socket_read(terminal, "1 ok"), "\r[########................] 1/3  0:0");
    pid_t engine = mx_process_await_engine(moxi->pid);
    kill(moxi->pid, SIGINT);
    mx_socket_read(terminal, "stopped with 1 of 3 runs done; add --resume");
    MX_ASSERT_EXIT(mx_program_finish(moxi), -SIGINT);
    cr_assert_not(mx_process_group_lives(engine));
    add_counter("b.moxi", "q", 1);
    ASSERT_RUNS("bc", "--resume");
}

Test(batch, rejoins_the_jobs_that_it_left_on_a_daemon)
{
    add_task("a.moxi", "factors.moxi");
    mx_client_use_daemon();
    const char **words = MX_WORDS(MX_MOXI, "batch", "tasks", "--timeout=2", "--journal=journal",
                                  "--resume", "--csv=-");
    mx_program *moxi = mx_program_start(words, NULL, NULL);
    MX_AWAIT(g_file_test("journal", G_FILE_TEST_EXISTS) &&
             strstr(mx_scratch_read("journal"), "\"id\""));
    kill(moxi->pid, SIGKILL);
    mx_program_finish(moxi);

    moxi = mx_program_finish(mx_program_start(words, NULL, NULL));
    MX_ASSERT_EXIT(moxi, 3);
    json_t *jobs = mx_at(mx_get("/v1/jobs")->json, "jobs");
    cr_assert_eq(json_array_size(jobs), 1);
    MX_ASSERT_HAS(moxi->out, mx_wire_text(json_array_get(jobs, 0), "id"));
}

Test(batch, outlasts_a_crash_of_the_daemon_but_not_its_loss)
{
    add_task("a.moxi", "factors.moxi");
    add_counter("b.moxi", "q", 1);
    mx_client_use_daemon();
    mx_program *moxi = MX_MOXI_START(NULL, "batch", "tasks", "--timeout=2", "--jobs=1");
    mx_process_await_engine(mx_server_pid());
    mx_server_stop(SIGKILL);
    mx_server_start(MX_MOXID);
    MX_ASSERT_EXIT(mx_program_finish(moxi), 3);
    MX_ASSERT_MATCH(moxi->out, "^a.moxi +factors +unknown \\(timeout\\)$");

    moxi = MX_MOXI_START(NULL, "batch", "tasks", "--jobs=1", "--retry-for=0");
    MX_AWAIT(mx_wire_is(mx_at(mx_get("/v1/jobs")->json, "jobs/0"), "name", "a.moxi"));
    mx_server_stop(SIGKILL);
    MX_ASSERT_EXIT(mx_program_finish(moxi), 4);
    MX_ASSERT_HAS(moxi->err, "stopped with 0 of 2 runs done");
    cr_assert_str_empty(moxi->out);
}

Test(batch, mistakes_are_found_before_any_task_runs)
{
    add_counter("a.moxi", "q", 1);
    add_counter("b.moxi", "q", 1);
    mx_client_write("empty/notes.txt", "notes\n");
    const struct {
        const mx_program *moxi;
        int code;
        const char *cause;
    } cases[] = {
        {MX_MOXI_RUN("batch"), 2, "one folder"},
        {MX_MOXI_RUN("batch", "absent"), 2, "no such folder"},
        {MX_MOXI_RUN("batch", "empty"), 2, ".moxi"},
        {BATCH("--match=z*"), 2, "--match"},
        {BATCH("--engine=bmc,magic"), 2, "unknown engine 'magic'"},
        {BATCH("--semantics=loose"), 2, "loose"},
        {BATCH("--jobs=0"), 2, "--jobs"},
        {BATCH("--only-listed"), 2, "--expected"},
        {BATCH("--expected=absent"), 2, "absent"},
        {BATCH("--journal=empty/notes.txt"), 2, "not the journal"},
        {BATCH("--csv=absent/out.csv"), 4, "cannot write"},
        {BATCH("--junit=empty"), 4, "cannot write"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MX_ASSERT_EXIT(cases[i].moxi, cases[i].code);
        MX_ASSERT_HAS(cases[i].moxi->err, cases[i].cause);
        cr_assert_str_empty(files_run(cases[i].moxi));
    }
    cr_assert_str_eq(mx_scratch_read("empty/notes.txt"), "notes\n");
    MX_ASSERT_EXIT(BATCH("--csv=/dev/full"), 4);
}
