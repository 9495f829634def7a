/* Starting, stopping, restarting and installing the daemon. */
#include "tests/api/support/server.h"

#include <sqlite3.h>
#include <unistd.h>

MX_SERVER_SUITE(lifecycle);

Test(lifecycle, sigterm_answers_waiting_clients_and_leaves_no_process)
{
    int waiting = mx_socket_post("factors.moxi", "wait=true&timeout=1000");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    int stream = mx_stream_open(mx_submit("counter.moxi", ""));
    mx_socket_read(stream, "event: queued");
    mx_socket_open("POST /v1/jobs HTTP/1.0\r\nContent-Length: 99\r\n\r\n(");
    MX_AWAIT(mx_count_files("data/uploads") == 1);

    mx_server_stop(SIGTERM);
    cr_assert_not(mx_process_group_lives(engine));
    MX_ASSERT_HAS(mx_socket_read(waiting, NULL), " 503 ");
    cr_assert_null(strstr(mx_socket_read(stream, NULL), "event: done"));
    cr_assert_eq(mx_count_files("data/uploads"), 0);
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void assert_jobs_survive(int signal_number)
{
    const char *old = mx_submit("counter.moxi", "");
    json_t *old_before = mx_await_job(old);
    const char *running = mx_submit("endless.moxi", "engine=bmc&timeout=1000");
    const char *queued = mx_submit("counter.moxi", "");
    json_t *first_result = NULL;
    MX_AWAIT((first_result = mx_at(mx_get(running)->json, "results/0")));
    pid_t engine = mx_process_await_engine(mx_server_pid());

    mx_server_stop(signal_number);
    MX_AWAIT(!mx_process_group_lives(engine));
    mx_server_start(MX_MOXID);

    cr_assert(json_equal(mx_get(old)->json, old_before));
    int stream = mx_stream_open(running);
    /* Once it works on the second query, the second run has answered the first again. */
    const char *seen = "";
    while (occurrences(seen, "event: started") < 2 ||
           !strstr(g_strrstr(seen, "event: started"), "\"far\""))
        seen = mx_scratch_format("%s%s", seen, mx_socket_read(stream, "\n"));
    json_t *cancelled = mx_cancel(running);
    cr_assert_eq(json_array_size(mx_at(cancelled, "results")), 1);
    cr_assert(json_equal(mx_at(cancelled, "results/0"), first_result));

    const char *events = mx_get(mx_scratch_format("%s/events", running))->body;
    MX_ASSERT_AT(mx_parse_events(events), "0/id", "1");
    cr_assert_eq(occurrences(events, "event: result"), 1);
    MX_ASSERT_AT(mx_await_job(queued), "results/1/verdict", "'reachable'");
}

Test(lifecycle, jobs_run_again_after_a_stop)
{
    assert_jobs_survive(SIGTERM);
}

Test(lifecycle, jobs_run_again_after_a_kill)
{
    assert_jobs_survive(SIGKILL);
}

static void assert_start_fails(const mx_program *program, int code, const char *cause)
{
    MX_ASSERT_EXIT(program, code);
    MX_ASSERT_HAS(program->err, cause);
}

Test(lifecycle, start_fails_with_its_cause)
{
    const char *taken = mx_server_url() + strlen("http://");
    assert_start_fails(MX_RUN(MX_MOXID, "--listen", taken), 1, "already in use");
    assert_start_fails(MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "data"), 1,
                       "another moxid");
    mx_scratch_write("file", "");
    assert_start_fails(MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "file"), 1,
                       "data folder file");
    assert_start_fails(MX_RUN(MX_MOXID, "--listen", "8080"), 2, "HOST:PORT");
    assert_start_fails(MX_RUN(MX_MOXID, "--workers", "0"), 2, "--workers");
    assert_start_fails(MX_RUN(MX_MOXID, "--colour"), 2, "--colour");
    assert_start_fails(MX_RUN(MX_MOXID, "dance"), 2, "dance");
}

Test(lifecycle, database_of_a_later_version_is_refused)
{
    mx_server_stop(SIGINT);
    sqlite3 *database = NULL;
    sqlite3_open("data/moxid.sqlite", &database);
    cr_assert_eq(sqlite3_exec(database, "PRAGMA user_version = 99", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
    assert_start_fails(MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "data"), 1,
                       "schema version 99");
}

Test(lifecycle, installed_programs_run_on_their_own)
{
    mx_server_stop(SIGTERM);
    g_autofree char *prefix = g_canonicalize_filename("installed", NULL);
    MX_ASSERT_EXIT(MX_RUN(MX_TEST_CMAKE, "--install", MX_TEST_BUILD, "--prefix", prefix), 0);
    mx_scratch_write("task.moxi", mx_task("counter.moxi"));
    MX_ASSERT_EXIT(MX_RUN("installed/bin/moxi", "check", "--query=odd", "task.moxi"), 0);

    mx_server_start("installed/bin/moxid");
    MX_ASSERT_HAS(mx_get("/v1/openapi.yaml")->body, "openapi: 3.1");
    MX_ASSERT_AT(mx_await_job(mx_submit("counter.moxi", "")), "results/0/verdict", "'unreachable'");

    /* They use the installed engine, and no other. */
    cr_assert_eq(unlink("installed/bin/moxid-engine"), 0);
    json_t *problem = mx_expect(500, "POST", "/v1/jobs", mx_task("counter.moxi"));
    MX_ASSERT_HAS(mx_wire_text(problem, "detail"), "installed/bin/moxid-engine");
    assert_start_fails(MX_RUN("installed/bin/moxi", "check", "task.moxi"), 4, "cannot start");
    assert_start_fails(MX_RUN("installed/bin/moxid", "--listen", "127.0.0.1:0"), 1, "cannot start");
}
