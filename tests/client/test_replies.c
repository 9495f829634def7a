/* moxi against scripted replies, for what a real daemon cannot be made to do on cue. */
#include "tests/client/support/client.h"

#include <arpa/inet.h>
#include <unistd.h>

MX_CLIENT_SUITE(replies);

#define STREAM "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n"
#define RESULT(id, index)                                                                          \
    "id: " #id "\nevent: result\ndata: {\"index\":" #index ",\"verdict\":\"unreachable\"}\n\n"

static int listener;

static void listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(listener, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(listen(listener, 4), 0);
    cr_assert_eq(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    g_setenv("MOXI_SERVER", mx_scratch_format("http://127.0.0.1:%d", ntohs(address.sin_port)),
             TRUE);
}

/* Answers the next request, and returns its head. */
static const char *answer(const char *reply)
{
    int connection = accept(listener, NULL, NULL);
    const char *request = mx_socket_read(connection, "\r\n\r\n");
    cr_assert_eq(write(connection, reply, strlen(reply)), (ssize_t)strlen(reply));
    shutdown(connection, SHUT_WR);
    mx_socket_read(connection, NULL);
    close(connection);
    return request;
}

Test(replies, a_full_queue_is_waited_out_and_a_cut_stream_resumed)
{
    listen_on_loopback();
    g_setenv("MOXI_TOKEN", "secret\r\n", TRUE);
    mx_program *moxi = MX_MOXI_START(NULL, "check", "--json", mx_task_path("counter.moxi"));
    gint64 began = g_get_monotonic_time();
    MX_ASSERT_HAS(answer("HTTP/1.1 429 Too Many\r\nRetry-After: 2\r\n\r\n{\"detail\":\"full\"}"),
                  "\r\nAuthorization: Bearer secret\r\n");
    MX_ASSERT_HAS(answer("HTTP/1.1 202 Accepted\r\n\r\n{\"id\":\"j\"}"), "POST /v1/jobs?");
    cr_assert_geq(g_get_monotonic_time() - began, 2L * G_USEC_PER_SEC);

    answer(STREAM RESULT(1, 0) "id: 2\nevent: result\ndata: {\"ind");
    answer("HTTP/1.1 502 Bad Gateway\r\n\r\n<html>");
    MX_ASSERT_HAS(answer(STREAM RESULT(2, 1) "id: 3\nevent: done\n"
                                             "data: {\"status\":\"done\",\"queries\":2}\n\n"),
                  "\r\nLast-Event-ID: 1\r\n");
    MX_ASSERT_EXIT(mx_program_finish(moxi), 0);
    MX_ASSERT_AT(mx_scratch_json(json_loads(moxi->out, 0, NULL)), "results/1/index", "1");
}

Test(replies, ctrl_c_ends_the_wait_for_a_full_queue)
{
    listen_on_loopback();
    int terminal = mx_client_terminal();
    mx_scratch_write("a.moxi", "");
    mx_program *moxi = MX_MOXI_START(ptsname(terminal), "check", "a.moxi");
    answer("HTTP/1.1 429 Too Many\r\nRetry-After: 900\r\n\r\n{\"detail\":\"full\"}");
    mx_socket_read(terminal, "a.moxi: trying again in 900 s: full");
    kill(moxi->pid, SIGINT);
    MX_ASSERT_EXIT(mx_program_finish(moxi), -SIGINT);
}

Test(replies, all_jobs_come_page_by_page)
{
    listen_on_loopback();
    mx_program *moxi = MX_MOXI_START(NULL, "jobs", "--all", "--json");
    answer("HTTP/1.1 200 OK\r\n\r\n{\"jobs\":[{\"id\":\"b\"}],\"next\":\"/v1/jobs?before=7\"}");
    MX_ASSERT_HAS(answer("HTTP/1.1 200 OK\r\n\r\n{\"jobs\":[{\"id\":\"a\"}],\"next\":null}"),
                  "GET /v1/jobs?before=7 ");
    MX_ASSERT_EXIT(mx_program_finish(moxi), 0);
    cr_assert_str_eq(moxi->out, "{\"id\":\"b\"}\n{\"id\":\"a\"}\n");
}
