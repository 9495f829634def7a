/* The program moxi. Most tests run it twice: on its own, and against the daemon. */
#include "tests/api/support/server.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <unistd.h>

MX_SERVER_SUITE(cli);

/* Repeats a block with `place` as --local, and then as --server. */
#define IN_EACH_PLACE                                                                              \
    for (const char *place = "--local"; place; place = is_remote(place) ? NULL : server_flag())
#define CHECK(...) MX_RUN(MX_MOXI, "check", __VA_ARGS__)

static const char *server_flag(void)
{
    return mx_scratch_format("--server=%s/", mx_server_url());
}

static bool is_remote(const char *place)
{
    return g_str_has_prefix(place, "--server");
}

static const char *copy_task(const char *name)
{
    mx_scratch_write(name, mx_task(name));
    return name;
}

Test(cli, shows_the_invariant_and_the_trace)
{
    IN_EACH_PLACE
    {
        const mx_program *moxi = CHECK(place, copy_task("counter.moxi"));
        MX_ASSERT_EXIT(moxi, 1);
        cr_assert(g_str_has_prefix(moxi->out, "counter.moxi: main: odd: unreachable ("), "%s",
                  moxi->out);
        MX_ASSERT_HAS(moxi->out, "\n  invariant: ");
        MX_ASSERT_HAS(moxi->out, "\ncounter.moxi: main: four: reachable (");
        MX_ASSERT_HAS(moxi->out, "\n  s     #b00000000  #b00000010  #b00000100");
        cr_assert_str_empty(moxi->err);
    }
}

Test(cli, exits_with_the_first_code_that_applies)
{
    const char *counter = mx_task_path("counter.moxi");
    const char *hard = mx_task_path("endless.moxi");
    IN_EACH_PLACE
    {
        MX_ASSERT_EXIT(CHECK(place, "--query", "odd", counter), 0);
        const mx_program *moxi = CHECK(place, "--query=far", "--engine=bmc", "--bound=2", hard);
        MX_ASSERT_EXIT(moxi, 3);
        MX_ASSERT_HAS(moxi->out, "far: unknown (bound)\n");
        MX_ASSERT_HAS(moxi->out, "safe up to depth 2\n");
        MX_ASSERT_EXIT(CHECK(place, "--engine=bmc", "--bound=2", hard), 1);
        moxi = CHECK(place, "absent.moxi", counter);
        MX_ASSERT_EXIT(moxi, 2);
        cr_assert_str_eq(moxi->err, "absent.moxi: No such file or directory\n");
        MX_ASSERT_HAS(moxi->out, "four: reachable");
    }
}

Test(cli, reports_errors_by_file_line_and_column)
{
    IN_EACH_PLACE
    {
        const mx_program *moxi = CHECK(place, copy_task("misspelt.moxi"));
        MX_ASSERT_EXIT(moxi, 2);
        cr_assert(g_regex_match_simple("^misspelt.moxi:2:[0-9]+: .*nope.*\n$", moxi->err, 0, 0),
                  "%s", moxi->err);
        cr_assert_str_empty(moxi->out);
    }
}

Test(cli, bad_usage_names_its_cause)
{
    const char *task = mx_task_path("counter.moxi");
    const struct {
        const mx_program *moxi;
        const char *cause;
    } cases[] = {
        {MX_RUN(MX_MOXI), "check"},
        {MX_RUN(MX_MOXI, "dance"), "dance"},
        {CHECK("--json"), "no file"},
        {CHECK("--colour", task), "--colour"},
        {CHECK("--timeout", "soon", task), "timeout"},
        {CHECK("--engine", "magic", task), "magic"},
        {CHECK("--server", "ftp://127.0.0.1", task), "--server"},
        {CHECK("."), "directory"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MX_ASSERT_EXIT(cases[i].moxi, 2);
        MX_ASSERT_HAS(cases[i].moxi->err, cases[i].cause);
    }
    MX_ASSERT_HAS(CHECK("--help")->out, "--timeout=SECONDS");
}

Test(cli, json_is_one_job_per_line)
{
    IN_EACH_PLACE
    {
        const mx_program *moxi = mx_program_finish(mx_program_start(
            MX_WORDS(MX_MOXI, "check", place, "--json", "-", copy_task("misspelt.moxi")),
            mx_task_path("counter.moxi"), NULL));
        MX_ASSERT_EXIT(moxi, 2);
        g_auto(GStrv) lines = g_strsplit(moxi->out, "\n", -1);
        cr_assert_eq(g_strv_length(lines), 3);
        json_t *good = mx_scratch_json(json_loads(lines[0], 0, NULL));
        MX_ASSERT_AT(good, "file", "'-'");
        MX_ASSERT_AT(good, "status", "'done'");
        MX_ASSERT_AT(good, "results/1/trace/states/2/s", "'#b00000100'");
        json_t *bad = mx_scratch_json(json_loads(lines[1], 0, NULL));
        MX_ASSERT_AT(bad, "status", "'failed'");
        MX_ASSERT_AT(bad, "error/line", "2");
    }
}

Test(cli, names_stay_text_in_a_url_and_on_the_screen)
{
    const char *file = "a&bound=0 #%41\x1b[31m.moxi";
    mx_scratch_write(file, "(define-system main :output ((x Bool)))\n"
                           "(check-system main :reachable (r x) :query (|q+&é| (r)))\n");
    IN_EACH_PLACE
    {
        const mx_program *moxi = CHECK(place, "--query=q+&é", file);
        MX_ASSERT_EXIT(moxi, 1);
        MX_ASSERT_HAS(moxi->out, "a&bound=0 #%41\\x1b[31m.moxi: main: q+&é: reachable");
    }
    cr_assert_str_eq(mx_wire_text(mx_at(mx_get("/v1/jobs")->json, "jobs/0"), "name"), file);
}

Test(cli, terminal_shows_progress_and_ctrl_c_cancels)
{
    IN_EACH_PLACE
    {
        int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
        cr_assert_eq(unlockpt(terminal), 0);
        mx_program *moxi = mx_program_start(MX_WORDS(MX_MOXI, "check", place, "--engine=bmc",
                                                     "--timeout=1000", copy_task("endless.moxi")),
                                            NULL, ptsname(terminal));
        mx_socket_read(terminal, "\rendless.moxi: 1 of 2 answered: far: bmc at depth ");
        pid_t engine = mx_process_await_engine(is_remote(place) ? mx_server_pid() : moxi->pid);

        kill(moxi->pid, SIGINT);
        mx_socket_read(terminal, "endless.moxi: cancelled");
        MX_ASSERT_EXIT(mx_program_finish(moxi), -SIGINT);
        MX_ASSERT_HAS(moxi->out, "near: reachable");
        cr_assert_not(mx_process_group_lives(engine));
        close(terminal);
    }
    MX_ASSERT_AT(mx_get("/v1/jobs")->json, "jobs/0/status", "'cancelled'");
}

Test(cli, follows_a_job_across_a_restart_of_the_daemon)
{
    const char *hard = mx_submit("factors.moxi", "timeout=1000");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert_eq(unlockpt(terminal), 0);
    mx_program *moxi =
        mx_program_start(MX_WORDS(MX_MOXI, "check", server_flag(), copy_task("counter.moxi")), NULL,
                         ptsname(terminal));
    mx_socket_read(terminal, "queued");
    mx_server_stop(SIGTERM);
    mx_server_start(MX_MOXID);
    mx_cancel(hard);
    MX_ASSERT_EXIT(mx_program_finish(moxi), 1);
    MX_ASSERT_HAS(moxi->out, "odd: unreachable");
}

Test(cli, absent_daemon_is_a_failure)
{
    /* A port that is ours, and on which nothing listens. */
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(holder, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(getsockname(holder, (struct sockaddr *)&address, &size), 0);
    const char *url = mx_scratch_format("http://127.0.0.1:%d", ntohs(address.sin_port));

    const mx_program *moxi = CHECK("--server", url, mx_task_path("counter.moxi"), "absent.moxi");
    MX_ASSERT_EXIT(moxi, 4);
    MX_ASSERT_HAS(moxi->err, url);
}
