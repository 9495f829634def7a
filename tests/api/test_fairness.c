/* Turns among users, the express slot, quotas, and clients that hold connections. */
#include "tests/api/support/server.h"

#include <poll.h>
#include <unistd.h>

MX_SERVER_SUITE(fairness);

#define HARD "factors.moxi", "timeout=1000&cores=1"

Test(fairness, users_take_turns_in_the_order_that_positions_give)
{
    const char *ada = mx_token_create("ada", false), *bob = mx_token_create("bob", false);
    const char *root = mx_token_create("root", true);
    mx_token_use(ada);
    const char *a0 = mx_submit(HARD), *a1 = mx_submit(HARD), *a2 = mx_submit(HARD);
    const char *a3 = mx_submit(HARD);
    mx_token_use(bob);
    const char *b0 = mx_submit(HARD), *b1 = mx_submit(HARD);

    mx_token_use(root);
    for (const char **order = MX_WORDS(a0, b0, a1, b1, a2, a3); *order; order++) {
        MX_ASSERT_AT(mx_await_status(*order, "running"), "position", "null");
        for (int later = 1; order[later]; later++)
            cr_assert_eq(mx_wire_integer(mx_get(order[later])->json, "position"), later);
        mx_cancel(*order);
    }
}

Test(fairness, small_task_passes_long_ones_which_keep_their_place)
{
    mx_server_restart(MX_WORDS("--express-slots", "1", "--express-seconds", "60"));
    const char *first = mx_submit(HARD);
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    MX_ASSERT_AT(mx_get(first)->json, "status", "'running'");
    cr_assert_eq(mx_metric_of("express_tries_total{outcome=\"finished\"}"), 1);

    const char *second = mx_submit(HARD);
    mx_cancel(first);
    mx_await_status(second, "running");
    cr_assert_eq(mx_metric_of("express_tries_total{outcome=\"promoted\"}"), 1);
}

Test(fairness, try_that_is_cut_short_leaves_no_trace)
{
    mx_server_restart(MX_WORDS("--express-slots", "1", "--express-seconds", "0.1"));
    const char *first = mx_submit(HARD);
    const char *second = mx_submit("endless.moxi", "engine=bmc&timeout=1000");
    MX_AWAIT(mx_metric_of("express_tries_total{outcome=\"cut\"}") == 1);
    json_t *waiting = mx_get(second)->json;
    MX_ASSERT_AT(waiting, "position", "1");
    MX_ASSERT_AT(waiting, "results", "[]");

    mx_cancel(first);
    MX_AWAIT(mx_at(mx_get(second)->json, "results/0"));
    mx_cancel(second);
    json_t *events = mx_parse_events(mx_get(mx_scratch_format("%s/events", second))->body);
    cr_assert_eq(mx_count_events(events, "started"), 1);
    cr_assert_eq(mx_count_events(events, "result"), 1);
}

Test(fairness, quotas_on_waiting_and_running_jobs_bind_each_user_alone)
{
    mx_server_restart(MX_WORDS("--workers", "2", "--max-running", "1", "--max-queued", "1"));
    const char *ada = mx_token_create("ada", false), *bob = mx_token_create("bob", false);
    mx_token_use(ada);
    mx_await_status(mx_submit(HARD), "running");
    const char *waiting = mx_submit(HARD);
    const mx_reply *refusal = mx_send("POST", "/v1/jobs", mx_task("counter.moxi"), NULL);
    cr_assert_eq(refusal->status, 429);
    MX_ASSERT_HAS(refusal->headers, "Retry-After: ");

    mx_token_use(bob);
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    mx_token_use(ada);
    MX_ASSERT_AT(mx_cancel(waiting), "started", "null");
    mx_submit("counter.moxi", "");
}

Test(fairness, limits_lower_the_defaults_and_refuse_more)
{
    mx_server_restart(MX_WORDS("--max-timeout", "30", "--max-cores", "1", "--max-memory", "2048"));
    json_t *job = mx_await_job(mx_submit("counter.moxi", ""));
    MX_ASSERT_AT(job, "options/timeout", "30.0");
    MX_ASSERT_AT(job, "options/cores", "1");
    MX_ASSERT_AT(job, "options/memory", "2048");
    for (const char **option = MX_WORDS("timeout=30.5", "cores=2", "memory=2049"); *option;
         option++) {
        const char *path = mx_scratch_format("/v1/jobs?%s", *option);
        MX_ASSERT_HAS(mx_wire_text(mx_expect(400, "POST", path, mx_task("counter.moxi")), "detail"),
                      "is at most");
    }
}

static bool is_closed(int connection)
{
    return poll(&(struct pollfd){connection, POLLRDHUP, 0}, 1, 0) == 1;
}

Test(fairness, client_that_holds_every_connection_loses_its_own)
{
    enum { HOARDED = 40 };
    mx_server_restart(MX_WORDS("--max-connections", "8"));
    mx_token_use(mx_token_create("ada", false));
    const char *job = mx_submit(HARD);
    int stream = mx_stream_open(job);
    mx_socket_read(stream, "event: started");
    int hoard[HOARDED];
    for (int i = 0; i < HOARDED; i++)
        hoard[i] = mx_socket_open("GET /hea");
    MX_AWAIT(is_closed(hoard[0]));
    cr_assert_leq(mx_metric_of("http_connections"), 8);
    mx_cancel(job);
    MX_ASSERT_HAS(mx_socket_read(stream, NULL), "event: done");
}

Test(fairness, silent_upload_is_dropped_but_a_waiting_stream_is_kept)
{
    mx_server_restart(MX_WORDS("--idle-timeout", "1"));
    mx_submit(HARD);
    int stream = mx_stream_open(mx_submit("counter.moxi", ""));
    int upload = mx_socket_open("POST /v1/jobs HTTP/1.0\r\nContent-Length: 99\r\n\r\n(");
    MX_AWAIT(is_closed(upload) && mx_count_files("data/uploads") == 0);
    mx_socket_read(stream, "\n:\n");
    cr_assert_not(is_closed(stream));
}
