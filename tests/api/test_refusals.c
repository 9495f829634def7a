/* Bad requests get an error that names the cause, and leave nothing behind. */
#include "proto/protocol.h"
#include "tests/api/support/server.h"

#include <sys/resource.h>
#include <unistd.h>

MX_SERVER_SUITE(refusals);

static void assert_nothing_kept(void)
{
    MX_ASSERT_AT(mx_get("/v1/jobs")->json, "jobs", "[]");
    MX_AWAIT(mx_count_files("data/uploads") == 0);
    cr_assert_eq(mx_count_files("data/tasks"), 0);
}

Test(refusals, wrong_option_is_named)
{
    static const char *const cases[][2] = {
        {"colour=red", "colour"},   {"ltl=G+p", "ltl"},           {"timeout=soon", "timeout"},
        {"timeout=0", "timeout"},   {"cores=1&cores=2", "cores"}, {"wait=yes", "wait"},
        {"wait", "wait"},           {"name=%FF", "name"},         {"name=a%00b", "name"},
        {"engine=magic", "engine"}, {"query=absent", "query"},    {"format=pdf", "format"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = mx_scratch_format("/v1/jobs?%s", cases[i][0]);
        json_t *problem = mx_expect(400, "POST", path, mx_task("counter.moxi"));
        cr_assert_str_eq(mx_wire_text(problem, "option"), cases[i][1], "%s", path);
        MX_ASSERT_HAS(mx_wire_text(problem, "detail"), cases[i][1]);
    }
    MX_ASSERT_AT(mx_expect(400, "POST", "/v1/validate?wait=true", "x"), "option", "'wait'");
    MX_ASSERT_AT(mx_expect(400, "GET", "/v1/jobs?limit=0", NULL), "option", "'limit'");
    MX_ASSERT_AT(mx_expect(400, "GET", "/v1/jobs?engine=bmc", NULL), "option", "'engine'");
    assert_nothing_kept();
}

Test(refusals, unreadable_task_has_cause_and_place)
{
    for (const char **path = MX_WORDS("/v1/jobs", "/v1/jobs?wait=true", "/v1/validate"); *path;
         path++) {
        json_t *problem = mx_expect(422, "POST", *path, mx_task("misspelt.moxi"));
        MX_ASSERT_HAS(mx_wire_text(problem, "detail"), "nope");
        MX_ASSERT_AT(problem, "line", "2");
        cr_assert_geq(mx_wire_integer(problem, "column"), 9);
    }
    MX_ASSERT_AT(mx_expect(422, "POST", "/v1/jobs", ""), "line", "1");
    assert_nothing_kept();
}

Test(refusals, task_without_its_newlines_gets_a_hint)
{
    char *task = g_strdelimit((char *)mx_task("counter.moxi"), "\n", ' ');
    MX_ASSERT_HAS(mx_wire_text(mx_expect(422, "POST", "/v1/jobs", task), "detail"),
                  "--data-binary");
}

Test(refusals, unknown_jobs_routes_and_methods)
{
    for (const char **path =
             MX_WORDS(MX_NO_SUCH_JOB, MX_NO_SUCH_JOB "/events", MX_NO_SUCH_JOB "/task",
                      "/v1/jobs/7/task", "/v1/jobs/", "/v2/jobs", "/%FF");
         *path; path++)
        mx_expect(404, "GET", *path, NULL);
    mx_expect(404, "POST", MX_NO_SUCH_JOB "/cancel", NULL);
    mx_expect(400, "POST", MX_NO_SUCH_JOB "/cancel", "a body");
    mx_expect(405, "PUT", "/v1/jobs", "a body");
    MX_ASSERT_HAS(mx_send("PUT", "/v1/jobs", NULL, NULL)->headers, "Allow: POST, GET\r\n");
}

Test(refusals, large_task_is_refused_before_it_is_sent)
{
    int client =
        mx_socket_open(mx_scratch_format("POST /v1/jobs HTTP/1.1\r\nHost: localhost\r\nExpect: "
                                         "100-continue\r\nContent-Length: %u\r\n\r\n",
                                         MX_MAX_TASK_BYTES + 1));
    const char *reply = mx_socket_read(client, NULL);
    cr_assert(g_str_has_prefix(reply, "HTTP/1.1 413"), "%s", reply);
    MX_ASSERT_HAS(reply, "256 MiB");
}

Test(refusals, large_task_that_is_sent_anyway_still_gets_its_status)
{
    g_autofree char *task = g_strnfill(MX_MAX_TASK_BYTES + 1, ' ');
    cr_assert_eq(mx_send("POST", "/v1/jobs", task, "Expect:")->status, 413);
    cr_assert_eq(mx_send("POST", "/v1/jobs", task, "Transfer-Encoding: chunked")->status, 413);
    assert_nothing_kept();
}

Test(refusals, half_an_upload_is_dropped)
{
    int client = mx_socket_open(mx_scratch_format(
        "POST /v1/jobs HTTP/1.0\r\nContent-Length: 99999\r\n\r\n%s", mx_task("counter.moxi")));
    MX_AWAIT(mx_count_files("data/uploads") == 1);
    close(client);
    assert_nothing_kept();
}

Test(refusals, task_that_cannot_be_written_is_not_accepted)
{
    enum { LARGEST_FILE = 1 << 20 };
    cr_assert_eq(
        prlimit(mx_server_pid(), RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE}, NULL),
        0);
    g_autofree char *padding = g_strnfill(LARGEST_FILE, ' ');
    json_t *problem = mx_expect(500, "POST", "/v1/jobs",
                                mx_scratch_format("%s%s", mx_task("counter.moxi"), padding));
    MX_ASSERT_HAS(mx_wire_text(problem, "detail"), "cannot store the task");
    assert_nothing_kept();
    MX_ASSERT_AT(mx_await_job(mx_submit("counter.moxi", "")), "status", "'done'");
}
