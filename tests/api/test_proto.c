/* Options, problems, the tally of results, and the weighing of a process group. */
#include "proto/group.h"
#include "proto/options.h"
#include "proto/problem.h"
#include "proto/tally.h"
#include "tests/api/support/program.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

MX_SUITE(proto);

Test(proto, options_survive_a_trip_through_json)
{
    mx_options options;
    mx_options_init(&options);
    char *complaint = NULL;
    json_t *given =
        mx_parse("{'timeout': '0.1', 'bound': 2147483647, 'name': 'é =&', 'cache': false}");
    cr_assert(mx_options_from_json(&options, given, &complaint));
    MX_ASSERT_AT(mx_scratch_json(mx_options_to_json(&options)), "",
                 "{'engine': 'auto', 'timeout': 0.1, 'bound': 2147483647, 'cores': 2, 'memory': "
                 "4096, 'name': 'é =&', 'semantics': 'standard', 'assume_bounds': false, "
                 "'deadlock': false, "
                 "'cache': false}");
    mx_options_clear(&options);
}

Test(proto, repeats_add_to_a_list_and_replace_other_options)
{
    mx_options options;
    mx_options_init(&options);
    g_autofree char *complaint = NULL;
    for (const char *const *name = (const char *[]){"interval", "query", NULL}; *name; name++)
        cr_assert(mx_options_set(&options, *name, "a:0..1", &complaint) &&
                  mx_options_set(&options, *name, "b:2..3", &complaint));
    cr_assert_str_eq(options.interval, "a:0..1,b:2..3");
    cr_assert_str_eq(options.query, "b:2..3");
    mx_options_clear(&options);
}

Test(proto, bad_option_is_named_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"timeout", ""},
        {"timeout", "nan"},
        {"timeout", "inf"},
        {"timeout", "1e999"},
        {"timeout", "-1"},
        {"timeout", "0x10"},
        {"timeout", "1,5"},
        {"timeout", " 1"},
        {"bound", "-1"},
        {"bound", "1.5"},
        {"bound", "99999999999999999999"},
        {"cores", "0"},
        {"memory", "4G"},
        {"engine", ""},
        {"name", "\xff"},
        {"cache", "no"},
        {"explain", "0"},
        {"colour", "red"},
    };
    mx_options options;
    mx_options_init(&options);
    json_t *defaults = mx_scratch_json(mx_options_to_json(&options));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *complaint = NULL;
        cr_assert_not(mx_options_set(&options, cases[i][0], cases[i][1], &complaint), "%s=%s",
                      cases[i][0], cases[i][1]);
        MX_ASSERT_HAS(complaint, cases[i][0]);
        cr_assert(g_utf8_validate(complaint, -1, NULL));
    }
    cr_assert(json_equal(mx_scratch_json(mx_options_to_json(&options)), defaults));
    mx_options_clear(&options);
}

Test(proto, problems_keep_their_place_and_tell_a_full_disk)
{
    json_t *event =
        mx_parse("{'event': 'error', 'status': 422, 'detail': '100%s', 'line': 3, 'column': 4}");
    MX_ASSERT_AT(mx_scratch_json(mx_problem_of_event(event)), "",
                 "{'type': 'about:blank', 'title': 'Unprocessable Content', 'status': 422,"
                 " 'detail': '100%s', 'line': 3, 'column': 4}");
    MX_ASSERT_AT(mx_scratch_json(mx_problem_of_errno(ENOSPC, "write")), "status", "507");
}

static mx_tally *three_queries(void)
{
    json_t *queries = mx_parse("[{'system': 's', 'query': 'a'}, {'system': 's', 'query': 'b'}, "
                               "{'system': 't', 'query': 'a'}]");
    return mx_scratch_keep(mx_tally_new(queries), (GDestroyNotify)mx_tally_free);
}

Test(proto, tally_fills_in_what_is_missing_with_the_best_depth)
{
    mx_tally *tally = three_queries();
    for (const char **event =
             MX_WORDS("{'event': 'progress', 'index': 0, 'safe_depth': 9}",
                      "{'event': 'progress', 'index': 0, 'safe_depth': 4}",
                      "{'event': 'explain', 'index': 0, 'kind': 'frame'}",
                      "{'event': 'result', 'index': 1, 'system': 's', 'query': 'b'}");
         *event; event++)
        cr_assert(mx_tally_note(tally, mx_parse(*event)));
    MX_ASSERT_AT(mx_scratch_json(mx_tally_missing(tally, "memory", "why")), "",
                 "[{'index': 0, 'system': 's', 'query': 'a', 'verdict': 'unknown', 'reason': "
                 "'memory', 'detail': 'why', 'safe_depth': 9},"
                 " {'index': 2, 'system': 't', 'query': 'a', 'verdict': 'unknown', 'reason': "
                 "'memory', 'detail': 'why', 'safe_depth': -1}]");
}

Test(proto, tally_refuses_a_result_out_of_place)
{
    mx_tally *tally = three_queries();
    const char *first = "{'event': 'result', 'index': 0, 'system': 's', 'query': 'a'}";
    cr_assert(mx_tally_note(tally, mx_parse(first)));
    for (const char **event =
             MX_WORDS(first, "{'event': 'result', 'index': 2, 'system': 's', 'query': 'a'}",
                      "{'event': 'result', 'index': 3}", "{'event': 'result'}",
                      "{'event': 'queries', 'queries': [{}]}", "{'event': 'done'}");
         *event; event++)
        cr_assert_not(mx_tally_note(tally, mx_parse(*event)), "%s", *event);
}

static void take_memory(size_t mebibytes)
{
    if (mmap(NULL, mebibytes << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1,
             0) == MAP_FAILED)
        _exit(1);
}

static void be_member(size_t mebibytes, int ready)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    take_memory(mebibytes);
    pid_t self = getpid();
    if (write(ready, &self, sizeof self) == sizeof self)
        pause();
    _exit(1);
}

Test(proto, group_counts_shared_pages_once)
{
    /* Four processes share 200 MiB, and the last has 100 MiB more. */
    enum { WORKERS = 3 };
    int ready[WORKERS][2];
    for (int i = 0; i < WORKERS; i++)
        cr_assert_eq(pipe(ready[i]), 0);
    pid_t leader = fork();
    if (leader == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0);
        take_memory(200);
        for (int i = 0; i < WORKERS; i++) {
            if (fork() == 0)
                be_member(i == WORKERS - 1 ? 100 : 1, ready[i][1]);
        }
        pause();
        _exit(1);
    }
    cr_assert_gt(leader, 0);
    pid_t last = 0;
    for (int i = 0; i < WORKERS; i++)
        cr_assert_eq(read(ready[i][0], &last, sizeof last), (ssize_t)sizeof last);

    pid_t largest = 0;
    mx_group_peak peak = {0};
    cr_expect_not(mx_group_exceeds(leader, 500 << 20, &largest, &peak));
    cr_expect(peak.bytes > 290 << 20 && peak.bytes < 500 << 20);
    cr_expect(mx_group_exceeds(leader, 290 << 20, &largest, &peak));
    cr_expect_eq(largest, last);
    kill(-leader, SIGKILL);
    waitpid(leader, NULL, 0);
}
