/* The cache, metrics, the log and the settings file. */
#include "tests/api/support/server.h"

MX_SERVER_SUITE(operation);

static bool is_cached(const char *task, const char *options)
{
    const json_t *cached = mx_at(mx_await_job(mx_submit(task, options)), "cached");
    cr_assert(json_is_boolean(cached));
    return json_is_true(cached);
}

Test(operation, cache_serves_the_same_user_task_and_options_only)
{
    mx_token_use(mx_token_create("ada", false));
    const char *first = mx_submit("counter.moxi", "");
    json_t *fresh = mx_await_job(first);
    MX_ASSERT_AT(fresh, "cached", "false");
    mx_server_restart(MX_WORDS(NULL));
    const char *again = mx_submit("counter.moxi", "name=other");
    mx_assert_counter_ends_once(again);
    MX_ASSERT_AT(mx_get(again)->json, "cached", "true");
    cr_assert(json_equal(mx_at(mx_get(again)->json, "results"), mx_at(fresh, "results")));

    cr_assert_not(is_cached("counter.moxi", "cache=false"));
    cr_assert_not(is_cached("counter.moxi", "semantics=strict"));
    cr_assert_not(is_cached("lamp.json", ""));
    mx_token_use(mx_token_create("bob", false));
    cr_assert_not(is_cached("counter.moxi", ""));
    cr_assert_eq(mx_metric_of("cache_hits_total"), 1);
}

Test(operation, cache_keeps_no_job_with_an_unknown)
{
    for (int i = 0; i < 2; i++)
        cr_assert_not(is_cached("endless.moxi", "engine=bmc&bound=2"));
}

Test(operation, job_says_what_it_used_and_is_counted)
{
    json_t *job = mx_await_job(mx_submit("counter.moxi", "engine=kind"));
    cr_assert_gt(json_number_value(mx_at(job, "usage/cpu_seconds")), 0);
    cr_assert_gt(json_number_value(mx_at(job, "usage/peak_memory_mib")), 0);
    MX_ASSERT_AT(job, "versions/moxid", "'" MX_VERSION "'");
    cr_assert(
        json_equal(mx_at(job, "versions/z3"), mx_at(mx_get("/v1/engines")->json, "solvers/z3")));

    mx_submit("factors.moxi", "timeout=1000");
    mx_submit("factors.moxi", "timeout=1000");
    cr_assert_eq(mx_metric_of("engine_wins_total{engine=\"kind\"}"), 2);
    cr_assert_eq(mx_metric_of("results_total{verdict=\"reachable\"}"), 1);
    cr_assert_eq(mx_metric_of("jobs_accepted_total"), 3);
    cr_assert_eq(mx_metric_of("jobs_running"), 1);
    cr_assert_eq(mx_metric_of("jobs_queued"), 1);
    MX_ASSERT_HAS(mx_get("/metrics")->body, "\nmoxid_rejected_evidence_total 0\n");
}

Test(operation, log_has_a_line_for_each_request_and_job_whatever_their_text)
{
    const char *id = mx_wire_text(mx_await_job(mx_submit("counter.moxi", "")), "id");
    mx_expect(404, "GET", "/a%0Aevent=job%20b", NULL);
    mx_server_stop(SIGTERM);
    const char *log = mx_server_log();
    MX_ASSERT_HAS(log, " event=request client=127.0.0.1 method=POST path=/v1/jobs status=202 ");
    MX_ASSERT_HAS(log, mx_scratch_format(" event=job job=%s status=done decided=2 ", id));
    MX_ASSERT_HAS(log, " path=\"/a\\nevent=job b\" status=404 ");
}

Test(operation, settings_file_reads_the_same_however_it_was_saved_and_flags_override_it)
{
    for (const char **text = MX_WORDS("[moxid]\nworkers=7\nmax-cores=1\n",
                                      "\xef\xbb\xbf# Ours\r\n[moxid]\r\n workers = 7 \r\n"
                                      "max-cores = \"1\"\r\nretention-days=");
         *text; text++) {
        mx_scratch_write("moxid.conf", *text);
        mx_server_restart(MX_WORDS("--config", "moxid.conf"));
        MX_ASSERT_AT(mx_get("/healthz")->json, "workers", "1");
        MX_ASSERT_AT(mx_get(mx_submit("counter.moxi", ""))->json, "options/cores", "1");
    }
}

Test(operation, bad_settings_file_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"[moxid]\nwrokers=2\n", "moxid.conf: unknown setting 'wrokers'"},
        {"[moxid]\nworkers=many\n", "moxid.conf: workers takes a whole number"},
        {"workers=2\n", "after [moxid]"},
        {"[server]\nworkers=2\n", "not [server]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        mx_scratch_write("moxid.conf", cases[i][0]);
        const mx_program *start =
            MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--config", "moxid.conf");
        MX_ASSERT_EXIT(start, 2);
        MX_ASSERT_HAS(start->err, cases[i][1]);
    }
}
