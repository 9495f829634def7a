/* Streams of events. */
#include "tests/api/support/server.h"

#include <poll.h>
#include <unistd.h>

MX_SERVER_SUITE(events);

Test(events, submission_can_stream_from_queued_to_done)
{
    const mx_reply *reply =
        mx_send("POST", "/v1/jobs", mx_task("counter.moxi"), "Accept: text/event-stream");
    cr_assert_eq(reply->status, 200);
    MX_ASSERT_HAS(reply->headers, "Content-Type: text/event-stream");
    MX_ASSERT_HAS(reply->headers, "Location: /v1/jobs/");
    json_t *events = mx_parse_events(reply->body);
    MX_ASSERT_AT(events, "0/id", "1");
    MX_ASSERT_AT(events, "0/event", "'queued'");
    MX_ASSERT_AT(events, "1/event", "'started'");
    cr_assert_eq(mx_count_events(events, "result"), 2);
    json_t *last = json_array_get(events, json_array_size(events) - 1);
    MX_ASSERT_AT(last, "event", "'done'");
    MX_ASSERT_AT(last, "data/status", "'done'");
}

Test(events, resume_gives_exactly_the_rest)
{
    const char *path = mx_scratch_format("%s/events", mx_submit("counter.moxi", ""));
    const char *all = mx_get(path)->body;
    cr_assert_str_eq(mx_send("GET", path, NULL, "Last-Event-ID: 2")->body, strstr(all, "id: 3\n"));
    const char *at_end =
        mx_scratch_format("Last-Event-ID: %zu", json_array_size(mx_parse_events(all)));
    cr_assert_str_empty(mx_send("GET", path, NULL, at_end)->body);
    MX_ASSERT_AT(mx_send("GET", path, NULL, "Last-Event-ID: soon")->json, "option",
                 "'Last-Event-ID'");
}

Test(events, progress_arrives_while_the_job_runs)
{
    const char *job = mx_submit("endless.moxi", "engine=bmc&query=far&timeout=1000");
    int stream = mx_stream_open(job);
    mx_socket_read(stream, "event: progress\ndata: {");
    MX_ASSERT_AT(mx_get(job)->json, "status", "'running'");
    mx_cancel(job);
    MX_ASSERT_HAS(mx_socket_read(stream, NULL), "event: done");
}

Test(events, many_results_come_whole_and_in_order)
{
    enum { QUERIES = 8 };
    const char *name = mx_scratch_keep(g_strnfill(40000, 'v'), g_free);
    json_t *job =
        mx_expect(200, "POST", "/v1/jobs?wait=true", mx_task_with_variable(name, QUERIES));
    for (int i = 0; i < QUERIES; i++) {
        json_t *result = json_array_get(mx_at(job, "results"), i);
        cr_assert_str_eq(mx_wire_text(result, "query"), mx_scratch_format("q%d", i));
        cr_assert_not_null(json_object_get(mx_at(result, "trace/states/0"), name));
    }
    const char *path = mx_scratch_format("/v1/jobs/%s/events", mx_wire_text(job, "id"));
    cr_assert_eq(mx_count_events(mx_parse_events(mx_get(path)->body), "result"), QUERIES);
}

Test(events, large_results_are_the_same_in_the_job_the_stream_the_witness_and_the_cache)
{
    const char *name = mx_scratch_keep(g_strnfill(300000, 'v'), g_free);
    const char *task = mx_task_with_variable(name, 2);
    json_t *first = mx_expect(200, "POST", "/v1/jobs?wait=true", task);
    json_t *second = mx_expect(200, "POST", "/v1/jobs?wait=true", task);
    MX_ASSERT_AT(second, "cached", "true");
    mx_expect(204, "DELETE", mx_scratch_format("/v1/jobs/%s", mx_wire_text(first, "id")), NULL);

    const char *job = mx_scratch_format("/v1/jobs/%s", mx_wire_text(second, "id"));
    cr_assert(json_equal(mx_at(mx_get(job)->json, "results"), mx_at(first, "results")));
    json_t *events = mx_parse_events(mx_get(mx_scratch_format("%s/events", job))->body);
    json_t *result = mx_at(events, "2/data");
    cr_assert_not_null(json_object_get(mx_at(result, "trace/states/0"), name));
    cr_assert(json_equal(
        result, json_array_get(mx_at(first, "results"), mx_wire_integer(result, "index"))));
    MX_ASSERT_HAS(mx_get(mx_scratch_format("%s/witness", job))->body, name);
    mx_expect(204, "DELETE", job, NULL);
    cr_assert_eq(mx_count_files("data/results"), 0);
}

Test(events, slow_stream_of_a_deleted_job_ends_with_done)
{
    /* More than the sockets can hold. */
    const char *task = mx_task_with_variable(mx_scratch_keep(g_strnfill(2 << 20, 'v'), g_free), 8);
    const char *job = mx_scratch_format(
        "/v1/jobs/%s", mx_wire_text(mx_expect(202, "POST", "/v1/jobs?engine=bmc", task), "id"));
    int early = mx_stream_open(job);
    MX_AWAIT(mx_metric_of("jobs_finished_total{status=\"done\"}") == 1);
    int late = mx_stream_open(job);
    mx_socket_read(late, "event: queued");
    mx_expect(204, "DELETE", job, NULL);
    MX_ASSERT_HAS(mx_socket_read(early, NULL), "\nevent: done\n");
    MX_ASSERT_HAS(mx_socket_read(late, NULL), "\nevent: done\n");
}

Test(events, streams_that_leave_are_closed_and_the_rest_go_on)
{
    enum { STREAMS = 100 };
    mx_submit("factors.moxi", "timeout=1000");
    mx_process_await_engine(mx_server_pid());
    /* A queued job has no events to write, so only the hang-up can tell the daemon. */
    const char *job = mx_submit("counter.moxi", "");
    int streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        mx_socket_read(streams[i] = mx_stream_open(job), "event: queued");

    /* An older, silent connection must not hold up the release of the others. */
    int silent = mx_socket_open("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    mx_socket_read(silent, "}");

    const char *descriptors = mx_scratch_format("/proc/%d/fd", mx_server_pid());
    int with_all = mx_count_files(descriptors);
    for (int i = 0; i < STREAMS; i += 2)
        close(streams[i]);
    MX_AWAIT(mx_count_files(descriptors) <= with_all - STREAMS / 2);
    /* Had it taken the idle timeout to close them, that would have closed this one first. */
    cr_assert_eq(poll(&(struct pollfd){silent, POLLRDHUP, 0}, 1, 0), 0);

    mx_cancel(job);
    for (int i = 1; i < STREAMS; i += 2)
        MX_ASSERT_HAS(mx_socket_read(streams[i], NULL), "event: done");
}
