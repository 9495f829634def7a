/* Jobs on other machines, which are processes here, behave as they do on the daemon's own. */
#include "tests/api/support/cluster.h"

#include <sys/stat.h>

MX_CLUSTER_SUITE(cluster);

#define NONE MX_WORDS(NULL)
#define HARD "factors.moxi", "timeout=1000&cores=1"

static mx_program *start_all(const char *const *daemon_flags, const char *const *worker_flags)
{
    mx_broker_start(MX_WORDS("-js"));
    mx_coordinator_start(daemon_flags);
    return mx_worker_start("a", worker_flags);
}

Test(cluster, job_waits_for_a_worker_and_comes_back_whole)
{
    mx_broker_start(MX_WORDS("-js"));
    mx_coordinator_start(NONE);
    const char *job = mx_submit("counter.moxi", "");
    MX_ASSERT_AT(mx_get(job)->json, "position", "1");
    MX_ASSERT_AT(mx_get("/v1/workers")->json, "", "{'broker': 'connected', 'workers': []}");
    MX_ASSERT_AT(mx_get("/healthz")->json, "workers", "0");

    mx_program *worker = mx_worker_start("a \"1\"", MX_WORDS("--workers", "3"));
    mx_assert_counter_ends_once(job);
    json_t *finished = mx_get(job)->json;
    cr_assert_gt(json_number_value(mx_at(finished, "usage/cpu_seconds")), 0);
    cr_assert(json_is_string(mx_at(finished, "versions/z3")));
    MX_ASSERT_HAS(mx_get(mx_scratch_format("%s/certificate", job))->body, "(check-sat)");
    json_t *cached = mx_await_job(mx_submit("counter.moxi", ""));
    MX_ASSERT_AT(cached, "cached", "true");
    cr_assert(json_equal(mx_at(cached, "versions"), mx_at(finished, "versions")));

    const char *series = mx_scratch_format("worker_slots{worker=\"a _1_\",id=\"%s\"}",
                                           mx_wire_text(mx_worker_row("a \"1\""), "id"));
    cr_assert_eq(mx_metric_of(series), 3);
    mx_worker_stop(worker, SIGTERM);
    MX_ASSERT_AT(mx_get("/v1/workers")->json, "workers", "[]");
    cr_assert_eq(mx_metric_of(series), 0);
}

Test(cluster, progress_comes_and_a_cancel_ends_the_remote_engine)
{
    mx_program *worker = start_all(NONE, NONE);
    const char *job = mx_submit("endless.moxi", "engine=bmc&timeout=1000");
    mx_socket_read(mx_stream_open(job), "\"query\":\"far\",\"engine\":\"bmc\",\"depth\"");
    pid_t engine = mx_process_await_engine(worker->pid);
    MX_ASSERT_AT(mx_worker_row("a"), "running", "1");

    json_t *cancelled = mx_cancel(job);
    cr_assert_not(mx_process_group_lives(engine));
    MX_ASSERT_AT(cancelled, "status", "'cancelled'");
    MX_ASSERT_AT(cancelled, "results/0/verdict", "'reachable'");
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, limits_the_sandbox_and_crashes_are_as_at_home)
{
    mx_program *worker = start_all(NONE, NONE);
    MX_ASSERT_AT(mx_await_job(mx_submit("factors.moxi", "timeout=0.3")), "results/0/reason",
                 "'timeout'");
    MX_ASSERT_AT(mx_await_job(mx_submit("wide.moxi", "memory=64&timeout=100")), "results/0/reason",
                 "'memory'");
    const char *job = mx_submit(HARD);
    pid_t engine = mx_process_await_engine(worker->pid);
    MX_ASSERT_HAS(mx_scratch_read(mx_scratch_format("/proc/%d/status", engine)), "Seccomp:\t2");
    kill(engine, SIGKILL);
    MX_ASSERT_AT(mx_await_job(job), "results/0/reason", "'crashed'");
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, task_of_20_mb_and_traces_past_the_message_limit_get_through)
{
    mx_program *worker = start_all(NONE, NONE);
    const char *name = mx_scratch_keep(g_strnfill(3 << 19, 'v'), g_free);
    const char *comment = mx_scratch_keep(g_strnfill(17 << 20, ';'), g_free);
    const char *task = mx_scratch_format("%s\n%s", comment, mx_task_with_variable(name, 2));
    cr_assert_geq(strlen(task), 20 << 20);
    json_t *job = mx_expect(200, "POST", "/v1/jobs?wait=true&engine=bmc", task);
    for (const char **state = MX_WORDS("results/0/trace/states/0", "results/1/trace/states/0");
         *state; state++)
        cr_assert(json_is_string(json_object_get(mx_at(job, *state), name)));
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, batch_cannot_bury_another_users_job)
{
    mx_program *worker = start_all(NONE, NONE);
    const char *ada = mx_token_create("ada", false), *bob = mx_token_create("bob", false);
    mx_token_use(ada);
    const char *first = mx_submit(HARD);
    mx_await_status(first, "running");
    for (int i = 0; i < 5; i++)
        mx_submit(HARD);
    mx_token_use(bob);
    const char *small = mx_submit("counter.moxi", "");
    mx_token_use(ada);
    mx_cancel(first);
    mx_token_use(bob);
    mx_assert_counter_ends_once(small);
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, small_task_takes_a_workers_express_slot)
{
    mx_program *worker =
        start_all(MX_WORDS("--express-seconds", "60"), MX_WORDS("--express-slots", "1"));
    const char *first = mx_submit(HARD);
    mx_await_status(first, "running");
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    cr_assert_eq(mx_metric_of("express_tries_total{outcome=\"finished\"}"), 1);

    const char *second = mx_submit(HARD);
    mx_cancel(first);
    mx_await_status(second, "running");
    mx_assert_counter_ends_once(mx_submit("counter.moxi", "cache=false"));
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, remote_try_is_cut_short_and_leaves_no_trace)
{
    mx_program *worker =
        start_all(MX_WORDS("--express-seconds", "0.1"), MX_WORDS("--express-slots", "1"));
    mx_await_status(mx_submit(HARD), "running");
    const char *job = mx_submit("endless.moxi", "engine=bmc&timeout=1000");
    MX_AWAIT(mx_metric_of("express_tries_total{outcome=\"cut\"}") == 1);
    json_t *waiting = mx_get(job)->json;
    MX_ASSERT_AT(waiting, "position", "1");
    MX_ASSERT_AT(waiting, "results", "[]");
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, daemon_fills_its_own_slots_first)
{
    mx_program *worker = start_all(MX_WORDS("--workers", "1"), NONE);
    mx_await_status(mx_submit(HARD), "running");
    MX_ASSERT_AT(mx_worker_row("daemon"), "running", "1");
    MX_ASSERT_AT(mx_worker_row("a"), "running", "0");
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    MX_ASSERT_AT(mx_get("/healthz")->json, "workers", "2");
    mx_worker_stop(worker, SIGTERM);
}

Test(cluster, one_command_starts_a_cluster_whose_workers_moxi_lists)
{
    g_setenv("MOXID", MX_MOXID, TRUE);
    mx_program *all = mx_program_start(
        MX_WORDS(MX_TEST_SOURCE "/../../deploy/cluster", "--listen", "127.0.0.1:0"), NULL, NULL);
    const char *url = NULL;
    MX_AWAIT((url = strstr(mx_scratch_read(all->err_file), "http://")) && strchr(url, '\n'));
    url = mx_scratch_format("%.*s", (int)strcspn(url, "\n"), url);
    MX_AWAIT(g_regex_match_simple("^name +status +running +slots +last seen\n"
                                  "first +up +0 +\\d+ +20\\S+ \\S+\nsecond +up ",
                                  MX_RUN(MX_MOXI, "workers", "--server", url)->out, 0, 0));
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "workers", "--json", "--server", url)->out, "\"name\":\"first\"");
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "check", "--server", url, mx_task_path("counter.moxi")), 1);
    mx_worker_stop(all, SIGTERM);
    MX_ASSERT_HAS(all->err, "status=left");
}

static void assert_refused(mx_program *program, int code, const char *cause)
{
    MX_ASSERT_EXIT(mx_program_finish(program), code);
    MX_ASSERT_HAS(program->err, cause);
    cr_assert_null(strstr(program->err, "secret"));
}

static mx_program *launch_daemon(const char *url)
{
    return mx_program_start(
        MX_WORDS(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "other", "--nats", url), NULL,
        NULL);
}

Test(cluster, worker_of_another_version_is_refused)
{
    mx_broker_start(MX_WORDS("-js"));
    mx_coordinator_start(NONE);
    MX_ASSERT_EXIT(MX_RUN("/bin/cp", MX_MOXID, "moxid"), 0);
    mx_scratch_write("moxid-engine",
                     "#!/bin/sh\necho '{\"event\": \"description\", \"version\": \"0.0.1\"}'\n");
    chmod("moxid-engine", 0700);
    const char *job = mx_submit("counter.moxi", "");
    assert_refused(mx_worker_launch("./moxid", "old", NONE), 2,
                   "it is moxid 0.0.1 (protocol 1), but the daemon is moxid " MX_VERSION);
    cr_assert_null(mx_worker_row("old"));
    MX_ASSERT_AT(mx_get(job)->json, "status", "'queued'");
}

Test(cluster, mistakes_in_setting_up_are_named)
{
    assert_refused(mx_program_start(MX_WORDS(MX_MOXID, "worker"), NULL, NULL), 2, "--nats URL");
    mx_broker_start(NONE);
    const char *address = mx_broker_address();
    assert_refused(launch_daemon(address), 1, "needs JetStream");
    assert_refused(launch_daemon(mx_scratch_format("http://a:secret@%s", address)), 2,
                   "takes URLs");
    assert_refused(mx_worker_launch(MX_MOXID, "a", MX_WORDS("--cluster", "a.>")), 2, "letters");
    assert_refused(mx_worker_launch(MX_MOXID, "a", MX_WORDS("--workers", "0")), 2, "1 or more");
    assert_refused(launch_daemon(mx_scratch_format("tls://%s", address)), 1, "cannot connect");
}

Test(cluster, daemons_share_a_broker_only_under_different_names)
{
    mx_program *worker = start_all(MX_WORDS("--cluster", "lab"), MX_WORDS("--cluster", "lab"));
    mx_program *other = launch_daemon(mx_broker_address());
    MX_AWAIT(strstr(mx_scratch_read(other->err_file), "listening"));
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    mx_worker_stop(other, SIGTERM);
    assert_refused(mx_program_start(MX_WORDS(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "other",
                                             "--nats", mx_broker_address(), "--cluster", "lab"),
                                    NULL, NULL),
                   1, "already has a daemon");
    mx_worker_stop(worker, SIGTERM);
}

static void make_certificate(const char *name, const char *address)
{
    MX_ASSERT_EXIT(
        MX_RUN("/usr/bin/openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
               "ec_paramgen_curve:prime256v1", "-nodes", "-subj", mx_scratch_format("/CN=%s", name),
               "-addext", mx_scratch_format("subjectAltName=IP:%s", address), "-keyout",
               mx_scratch_format("%s.key", name), "-out", mx_scratch_format("%s.pem", name)),
        0);
}

#define CLIENT_CERTIFICATE "--nats-cert", "client.pem", "--nats-key", "client.key"

Test(cluster, broker_may_ask_for_a_password_and_certificates)
{
    make_certificate("server", "127.0.0.1");
    make_certificate("client", "127.0.0.2");
    mx_broker_start(MX_WORDS("-js", "--user", "lab", "--pass", "secret", "--tlsverify", "--tlscert",
                             "server.pem", "--tlskey", "server.key", "--tlscacert", "client.pem"));
    const char *url = mx_scratch_format("tls://lab:secret@%s", mx_broker_address());
    const char **flags = MX_WORDS("--nats", url, "--nats-ca", "server.pem", CLIENT_CERTIFICATE);
    mx_coordinator_start(flags);
    mx_program *worker = mx_worker_start("a", flags);
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    mx_worker_stop(worker, SIGTERM);
    cr_assert_null(strstr(mx_server_log(), "secret"));

    const char *wrong = mx_scratch_format("tls://lab:secrets@%s", mx_broker_address());
    assert_refused(
        mx_worker_launch(MX_MOXID, "b",
                         MX_WORDS("--nats", wrong, "--nats-ca", "server.pem", CLIENT_CERTIFICATE)),
        1, "Authorization Violation");
    assert_refused(
        mx_worker_launch(MX_MOXID, "b",
                         MX_WORDS("--nats", url, "--nats-ca", "client.pem", CLIENT_CERTIFICATE)),
        1, "certificate");
    assert_refused(
        mx_worker_launch(MX_MOXID, "b", MX_WORDS("--nats", url, "--nats-ca", "server.pem")), 1,
        "cannot connect");

    /* A trusted certificate for another address. */
    mx_server_stop(SIGTERM);
    mx_broker_kill();
    mx_broker_start(MX_WORDS("-js", "--tls", "--tlscert", "client.pem", "--tlskey", "client.key"));
    assert_refused(mx_worker_launch(MX_MOXID, "b", MX_WORDS("--nats-ca", "client.pem")), 1,
                   "mismatch");
}
