/* moxi jobs, show, watch and cancel. */
#include "tests/client/support/client.h"

MX_CLIENT_SUITE(commands);

static const char *id_of(const char *job)
{
    return strrchr(job, '/') + 1;
}

Test(commands, jobs_lists_the_newest_first)
{
    mx_client_use_daemon();
    const char *first = mx_submit("counter.moxi", "name=first%1b[2J");
    mx_await_job(first);
    const char *second = mx_submit("factors.moxi", "name=second");
    mx_cancel(second);
    const mx_program *moxi = MX_MOXI_RUN("jobs");
    MX_ASSERT_EXIT(moxi, 0);
    MX_ASSERT_MATCH(moxi->out, mx_scratch_format("\\Aid +status +created +owner +name\n"
                                                 "%s  cancelled  [-0-9]{10} [:0-9]{8} .* second\n"
                                                 "%s  done  .* first\\\\x1b\\[2J\n\\z",
                                                 id_of(second), id_of(first)));
    cr_assert_str_empty(moxi->err);

    moxi = MX_MOXI_RUN("jobs", "--limit=1", "--json");
    MX_ASSERT_AT(mx_scratch_json(json_loads(moxi->out, 0, NULL)), "name", "'second'");
    MX_ASSERT_HAS(moxi->err, "--all");
}

Test(commands, show_gives_results_and_evidence)
{
    mx_client_use_daemon();
    const char *job = mx_submit("counter.moxi", "name=mine");
    mx_await_job(job);
    const mx_program *moxi = MX_MOXI_RUN("show", id_of(job), "--witness=witness");
    MX_ASSERT_EXIT(moxi, 1);
    MX_ASSERT_MATCH(moxi->out, "^mine: main: odd: unreachable ");
    MX_ASSERT_EXIT(MX_MOXI_RUN("verify", mx_task_path("counter.moxi"), "witness"), 0);
    cr_assert_str_eq(MX_MOXI_RUN("watch", id_of(job))->out, moxi->out);
    MX_ASSERT_MATCH(MX_MOXI_RUN("cancel", id_of(job))->out, ": already done$");
}

Test(commands, watch_leaves_the_job_running_and_cancel_ends_it)
{
    mx_client_use_daemon();
    const char *job = mx_submit("endless.moxi", "engine=bmc&query=far&timeout=1000");
    int terminal = mx_client_terminal();
    mx_program *watcher = MX_MOXI_START(ptsname(terminal), "watch", id_of(job));
    mx_socket_read(terminal, "far: bmc at depth");
    kill(watcher->pid, SIGINT);
    MX_ASSERT_EXIT(mx_program_finish(watcher), -SIGINT);

    watcher = MX_MOXI_START(NULL, "watch", "--json", id_of(job));
    const mx_program *moxi = MX_MOXI_RUN("show", id_of(job));
    MX_ASSERT_EXIT(moxi, 3);
    MX_ASSERT_MATCH(moxi->err, ": (running|queued.*)$");
    moxi = MX_MOXI_RUN("cancel", id_of(MX_NO_SUCH_JOB), id_of(job));
    MX_ASSERT_EXIT(moxi, 2);
    MX_ASSERT_HAS(moxi->err, id_of(MX_NO_SUCH_JOB));
    cr_assert_str_eq(moxi->out, mx_scratch_format("%s: cancelled\n", id_of(job)));
    MX_ASSERT_EXIT(mx_program_finish(watcher), 3);
    MX_ASSERT_AT(mx_scratch_json(json_loads(watcher->out, 0, NULL)), "status", "'cancelled'");
}

Test(commands, bad_usage_names_its_cause)
{
    MX_ASSERT_HAS(MX_MOXI_RUN("jobs")->err, "MOXI_SERVER");
    mx_client_use_daemon();
    const struct {
        const mx_program *moxi;
        const char *cause;
    } cases[] = {
        {MX_MOXI_RUN("jobs", "extra"), "only flags"},
        {MX_MOXI_RUN("jobs", "--limit=0"), "--limit"},
        {MX_MOXI_RUN("jobs", "--token=a\r\nHost: b"), "--token"},
        {MX_MOXI_RUN("show"), "id"},
        {MX_MOXI_RUN("show", "../../healthz"), "../../healthz"},
        {MX_MOXI_RUN("show", "a", "b", "--vcd=x"), "one task"},
        {MX_MOXI_RUN("check", "--local", "--server", mx_server_url(), "x"), "--local"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MX_ASSERT_EXIT(cases[i].moxi, 2);
        MX_ASSERT_HAS(cases[i].moxi->err, cases[i].cause);
    }
}

Test(commands, check_tells_what_became_of_bounds)
{
    mx_scratch_write("a.moxi", "(define-system plant :output ((x Int)) :init (= x 0)\n"
                               "  :trans (= x' (ite (< x 3) (+ x 1) 0)))\n"
                               "(define-system main :output ((x Int)) :subsys (p (plant x)))\n"
                               "(check-system main :reachable (r (= x 5)) :query (q (r)))\n");
    const mx_program *moxi = MX_MOXI_RUN("check", "a.moxi", "--interval=x:0..2", "--gradient=x:3",
                                         "--gradient=x:4", "--assume_bounds=true");
    MX_ASSERT_EXIT(moxi, 0);
    MX_ASSERT_MATCH(moxi->out, "^  ASSUMING, without proof: interval x:0..2 .*x:3");
    moxi = MX_MOXI_RUN("check", "a.moxi", "--interval=x:0..2");
    MX_ASSERT_EXIT(moxi, 3);
    MX_ASSERT_MATCH(moxi->out, "breaks the interval of x at step 3\n.*\n  x +0 +1 +2 +3$");
    moxi = MX_MOXI_RUN("check", "a.moxi", "--interval=x:0..9");
    MX_ASSERT_EXIT(moxi, 3);
    MX_ASSERT_MATCH(moxi->out, "NOT A REAL RUN.\n.*\n  x +0 +5$");
    MX_ASSERT_HAS(moxi->out, "  step 1 breaks :trans of p, on line 2\n");
}
