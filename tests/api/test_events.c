/* Streams of events. */
#include "tests/api/support/server.h"

#include <poll.h>
#include <unistd.h>

MX_SERVER_SUITE(events);

static size_t count_of(json_t *events, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(events); i++)
        count += mx_wire_is(json_array_get(events, i), "event", kind);
    return count;
}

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
    cr_assert_eq(count_of(events, "result"), 2);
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
    enum { QUERIES = 8, NAME_BYTES = 40000 };
    g_autofree char *name = g_strnfill(NAME_BYTES, 'v');
    g_autoptr(GString) task = g_string_new(NULL);
    g_string_printf(
        task, "(define-system main :output ((%s Bool)))\n(check-system main :reachable (r %s)",
        name, name);
    for (int i = 0; i < QUERIES; i++)
        g_string_append_printf(task, " :query (q%d (r))", i);
    g_string_append(task, ")\n");

    json_t *job = mx_expect(200, "POST", "/v1/jobs?wait=true", task->str);
    for (int i = 0; i < QUERIES; i++) {
        json_t *result = json_array_get(mx_at(job, "results"), i);
        cr_assert_str_eq(mx_wire_text(result, "query"), mx_scratch_format("q%d", i));
        cr_assert_not_null(json_object_get(mx_at(result, "trace/states/0"), name));
    }
    const char *path = mx_scratch_format("/v1/jobs/%s/events", mx_wire_text(job, "id"));
    cr_assert_eq(count_of(mx_parse_events(mx_get(path)->body), "result"), QUERIES);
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
