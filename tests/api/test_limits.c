/* Limits hold, and a crash costs one job, whatever the engine does. */
#include "tests/api/support/server.h"

MX_SERVER_SUITE(limits);

static json_t *await_unknown(const char *job, const char *reason)
{
    json_t *finished = mx_await_job(job);
    MX_ASSERT_AT(finished, "status", "'done'");
    json_t *results = mx_at(finished, "results");
    cr_assert_eq((int64_t)json_array_size(results), mx_wire_integer(finished, "queries"));
    json_t *last = json_array_get(results, json_array_size(results) - 1);
    MX_ASSERT_AT(last, "verdict", "'unknown'");
    MX_ASSERT_AT(last, "reason", mx_scratch_format("'%s'", reason));
    cr_assert_str_not_empty(mx_wire_text(last, "detail"));
    cr_assert_eq(mx_process_child(mx_server_pid()), 0);
    return finished;
}

Test(limits, time_runs_out)
{
    await_unknown(mx_submit("factors.moxi", "timeout=0.3"), "timeout");
}

Test(limits, engine_that_ignores_its_time_is_killed)
{
    const char *job = mx_submit("factors.moxi", "timeout=3");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    kill(engine, SIGSTOP);
    json_t *finished = await_unknown(job, "timeout");
    MX_ASSERT_AT(finished, "results/0/detail", "'the engine was stopped at the time limit'");
    cr_assert_not(mx_process_group_lives(engine));
}

Test(limits, memory_runs_out)
{
    await_unknown(mx_submit("wide.moxi", "memory=64&timeout=100"), "memory");
}

Test(limits, crashed_engine_keeps_its_results_and_its_depth)
{
    const char *job = mx_submit("endless.moxi", "engine=bmc&timeout=1000");
    int stream = mx_stream_open(job);
    mx_socket_read(stream, "event: result");
    /* Of two later reports on the second query, one is past the first step. */
    for (int i = 0; i < 2; i++)
        mx_socket_read(stream, "\"far\"");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    kill(engine, SIGKILL);

    json_t *finished = await_unknown(job, "crashed");
    MX_ASSERT_AT(finished, "results/0/verdict", "'reachable'");
    MX_ASSERT_HAS(mx_wire_text(mx_at(finished, "results/1"), "detail"), "signal 9");
    cr_assert_geq(mx_wire_integer(mx_at(finished, "results/1"), "safe_depth"), 0);
    cr_assert_not(mx_process_group_lives(engine));
    MX_ASSERT_AT(mx_await_job(mx_submit("counter.moxi", "")), "results/0/verdict", "'unreachable'");
}

Test(limits, crashed_worker_is_reported)
{
    const char *job = mx_submit("factors.moxi", "engine=spacer&timeout=1000");
    pid_t worker = mx_process_child(mx_process_await_engine(mx_server_pid()));
    cr_assert_gt(worker, 0);
    kill(worker, SIGKILL);
    await_unknown(job, "crashed");
}

Test(limits, short_calls_do_not_wait_for_busy_workers)
{
    for (int i = 0; i < 8; i++)
        mx_submit("factors.moxi", "timeout=1000");
    mx_expect(200, "POST", "/v1/validate", mx_task("counter.moxi"));
    json_t *health = mx_get("/healthz")->json;
    MX_ASSERT_AT(health, "running", "1");
    MX_ASSERT_AT(health, "queued", "7");
}
