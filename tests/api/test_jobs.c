/* Submitting, reading, listing, cancelling and deleting jobs. */
#include "tests/api/support/server.h"

#include <unistd.h>

MX_SERVER_SUITE(jobs);

Test(jobs, waiting_gives_checked_results_in_query_order)
{
    json_t *job = mx_expect(200, "POST", "/v1/jobs?wait=true", mx_task("counter.moxi"));
    MX_ASSERT_AT(job, "status", "'done'");
    cr_assert_eq(json_array_size(mx_at(job, "results")), 2);
    MX_ASSERT_AT(job, "results/0/query", "'odd'");
    MX_ASSERT_AT(job, "results/0/verdict", "'unreachable'");
    MX_ASSERT_AT(job, "results/0/checked", "true");
    cr_assert(json_is_string(mx_at(job, "results/0/certificate/invariant")));
    MX_ASSERT_AT(job, "results/1/index", "1");
    MX_ASSERT_AT(job, "results/1/verdict", "'reachable'");
    MX_ASSERT_AT(job, "results/1/trace/states/2", "{'s': '#b00000100'}");
    MX_ASSERT_AT(job, "warnings", "[]");
}

Test(jobs, plain_submission_points_to_the_job)
{
    const mx_reply *reply = mx_send("POST", "/v1/jobs", mx_task("counter.moxi"), NULL);
    cr_assert_eq(reply->status, 202);
    const char *job = mx_scratch_format("/v1/jobs/%s", mx_wire_text(reply->json, "id"));
    MX_ASSERT_HAS(reply->headers, mx_scratch_format("Location: %s\r\n", job));
    MX_ASSERT_AT(mx_await_job(job), "results/1/verdict", "'reachable'");
}

Test(jobs, content_tells_the_format_whatever_the_type)
{
    const char *path = "/v1/jobs?wait=true";
    MX_ASSERT_AT(mx_send("POST", path, mx_task("lamp.json"), "Content-Type: text/plain")->json,
                 "results/0/verdict", "'reachable'");
    MX_ASSERT_AT(
        mx_send("POST", path, mx_task("counter.moxi"), "Content-Type: application/json")->json,
        "results/0/verdict", "'unreachable'");
}

Test(jobs, options_reach_the_engine_and_are_shown)
{
    json_t *job =
        mx_await_job(mx_submit("endless.moxi", "engine=bmc&query=far&bound=3&name=a+b%26%C3%A9"));
    MX_ASSERT_AT(job, "name", "'a b&é'");
    MX_ASSERT_AT(job, "options/bound", "3");
    MX_ASSERT_AT(job, "queries", "1");
    MX_ASSERT_AT(job, "results/0/query", "'far'");
    MX_ASSERT_AT(job, "results/0/reason", "'bound'");
    MX_ASSERT_AT(job, "results/0/safe_depth", "3");
}

Test(jobs, task_comes_back_as_sent)
{
    g_autofree char *comment = g_strnfill(3 << 20, ';');
    const char *task = mx_scratch_format("\xef\xbb\xbf%s\r\n%s", comment, mx_task("counter.moxi"));
    const char *id = mx_wire_text(mx_expect(202, "POST", "/v1/jobs", task), "id");
    cr_assert(g_str_equal(mx_get(mx_scratch_format("/v1/jobs/%s/task", id))->body, task));
}

Test(jobs, validate_gives_an_outline_and_keeps_nothing)
{
    json_t *outline = mx_expect(200, "POST", "/v1/validate", mx_task("counter.moxi"));
    MX_ASSERT_AT(outline, "queries/1/query", "'four'");
    MX_ASSERT_AT(mx_get("/v1/jobs")->json, "", "{'jobs': [], 'next': null}");
    MX_AWAIT(mx_count_files("data/uploads") == 0);
    cr_assert_eq(mx_count_files("data/tasks"), 0);
}

Test(jobs, list_is_paged_newest_first)
{
    for (int i = 0; i < 4; i++)
        mx_submit("counter.moxi", mx_scratch_format("name=job%d", i));
    json_t *page = mx_expect(200, "GET", "/v1/jobs?limit=2", NULL);
    cr_assert_eq(json_array_size(mx_at(page, "jobs")), 2);
    MX_ASSERT_AT(page, "jobs/0/name", "'job3'");

    mx_submit("counter.moxi", "name=late");
    page = mx_expect(200, "GET", mx_wire_text(page, "next"), NULL);
    MX_ASSERT_AT(page, "jobs/0/name", "'job1'");
    MX_ASSERT_AT(page, "jobs/1/name", "'job0'");
    MX_ASSERT_AT(page, "next", "null");
}

Test(jobs, cancel_ends_a_hard_solver_call_and_frees_the_worker)
{
    const char *hard = mx_submit("factors.moxi", "timeout=1000");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    const char *next = mx_submit("counter.moxi", "");
    MX_ASSERT_AT(mx_get(next)->json, "status", "'queued'");
    MX_ASSERT_AT(mx_get("/healthz")->json, "queued", "1");

    MX_ASSERT_AT(mx_cancel(hard), "status", "'cancelled'");
    cr_assert_not(mx_process_group_lives(engine));
    MX_ASSERT_AT(mx_await_job(next), "status", "'done'");
}

Test(jobs, cancelled_queued_job_never_starts)
{
    const char *hard = mx_submit("factors.moxi", "timeout=1000");
    const char *queued = mx_submit("counter.moxi", "");
    MX_ASSERT_AT(mx_cancel(queued), "status", "'cancelled'");
    mx_cancel(hard);
    mx_await_job(mx_submit("counter.moxi", ""));
    MX_ASSERT_AT(mx_get(queued)->json, "started", "null");
}

Test(jobs, cancel_leaves_a_finished_job_alone)
{
    const char *job = mx_submit("counter.moxi", "");
    json_t *finished = mx_await_job(job);
    cr_assert(json_equal(mx_cancel(job), finished));
}

Test(jobs, delete_stops_the_job_and_removes_all_of_it)
{
    const char *job = mx_submit("factors.moxi", "timeout=1000");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    const char *queued = mx_submit("counter.moxi", "");
    int stream = mx_stream_open(queued);
    mx_socket_read(stream, "event: queued");

    mx_expect(204, "DELETE", queued, NULL);
    MX_ASSERT_HAS(mx_socket_read(stream, NULL), "\"cancelled\"");
    mx_expect(204, "DELETE", job, NULL);
    cr_assert_not(mx_process_group_lives(engine));
    cr_assert_eq(mx_count_files("data/tasks"), 0);
    mx_expect(404, "GET", job, NULL);
    mx_expect(404, "DELETE", job, NULL);
}

Test(jobs, job_outlives_a_client_that_stops_waiting)
{
    int client = mx_socket_post("factors.moxi", "wait=true&timeout=1000");
    mx_process_await_engine(mx_server_pid());
    close(client);
    json_t *job = mx_at(mx_get("/v1/jobs")->json, "jobs/0");
    MX_ASSERT_AT(job, "status", "'running'");
    MX_ASSERT_AT(mx_cancel(mx_scratch_format("/v1/jobs/%s", mx_wire_text(job, "id"))), "status",
                 "'cancelled'");
}

Test(jobs, job_that_cannot_run_fails_and_says_why)
{
    const char *hard = mx_submit("factors.moxi", "timeout=1000");
    const char *job = mx_submit("counter.moxi", "");
    cr_assert_eq(unlink(mx_scratch_format("data/tasks%s", strrchr(job, '/'))), 0);
    mx_cancel(hard);
    json_t *failed = mx_await_job(job);
    MX_ASSERT_AT(failed, "status", "'failed'");
    MX_ASSERT_AT(failed, "results", "[]");
    MX_ASSERT_HAS(mx_wire_text(mx_at(failed, "error"), "detail"), "cannot open the stored task");
}
