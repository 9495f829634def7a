/* Workers, the broker and the daemon fail, and each job still ends once. */
#include "tests/api/support/cluster.h"

MX_CLUSTER_SUITE(failover);

#define NONE MX_WORDS(NULL)
#define HARD "factors.moxi", "timeout=1000&cores=1"

static void start_broker_and_daemon(const char *const *flags)
{
    mx_broker_start(MX_WORDS("-js"));
    mx_coordinator_start(flags);
}

static json_t *events_of(const char *job)
{
    return mx_parse_events(mx_get(mx_scratch_format("%s/events", job))->body);
}

/* Every job has a query of its own name, which is reachable if its number is even. */
static const char *submit_numbered(int number)
{
    const char *task =
        mx_scratch_format("(define-system main :output ((s (_ BitVec 4))) :init (= s #x0) :trans "
                          "(= s' (bvadd s #x2)))"
                          "(check-system main :reachable (hit (= s #x%x)) :query (q%d (hit)))",
                          number % 16, number);
    json_t *job = mx_expect(202, "POST", "/v1/jobs?engine=ic3", task);
    return mx_scratch_format("/v1/jobs/%s", mx_wire_text(job, "id"));
}

static void await_queue_below(int length)
{
    MX_AWAIT(mx_wire_integer(mx_get("/healthz")->json, "queued") < length);
}

/* Leaves it paused at a moment when the daemon counts on it for a job. */
static void pause_at_work(const mx_program *worker, const char *name)
{
    for (;; g_usleep(5000)) {
        kill(worker->pid, SIGSTOP);
        g_usleep(50000);
        if (mx_wire_integer(mx_worker_row(name), "running") > 0)
            return;
        cr_assert_gt(mx_wire_integer(mx_get("/healthz")->json, "queued"), 0);
        kill(worker->pid, SIGCONT);
    }
}

Test(failover, each_of_200_jobs_ends_once_while_everything_fails)
{
    enum { ROUNDS = 4, BATCH = 50 };
    enum { KILL_WORKER, PAUSE_WORKER, KILL_BROKER, KILL_DAEMON };
    const char **flags = MX_WORDS("--workers", "2", "--express-slots", "1");
    const char *jobs[ROUNDS * BATCH];
    start_broker_and_daemon(NONE);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = round * BATCH; i < (round + 1) * BATCH; i++)
            jobs[i] = submit_numbered(i);
        mx_program *a = mx_worker_start("a", flags);
        await_queue_below(BATCH - 5);
        mx_program *b = mx_worker_launch(MX_MOXID, "b", flags);
        pause_at_work(a, "a");
        if (round == KILL_WORKER) {
            mx_worker_stop(a, SIGKILL);
            MX_AWAIT(mx_wire_is(mx_worker_row("a"), "status", "lost"));
        } else if (round == PAUSE_WORKER) {
            MX_AWAIT(mx_wire_is(mx_worker_row("a"), "status", "lost"));
        } else if (round == KILL_BROKER) {
            mx_broker_kill();
            mx_broker_start(MX_WORDS("-js"));
        } else {
            mx_server_stop(SIGKILL);
            mx_coordinator_start(NONE);
        }
        if (a->pid)
            kill(a->pid, SIGCONT);
        for (int i = round * BATCH; i < (round + 1) * BATCH; i++)
            mx_await_job(jobs[i]);
        MX_AWAIT(mx_worker_row("b"));
        mx_worker_stop(b, SIGTERM);
        if (a->pid)
            mx_worker_stop(a, SIGTERM);
    }

    for (int i = 0; i < ROUNDS * BATCH; i++) {
        json_t *job = mx_get(jobs[i])->json;
        MX_ASSERT_AT(job, "status", "'done'");
        MX_ASSERT_AT(job, "results/0/query", mx_scratch_format("'q%d'", i));
        MX_ASSERT_AT(job, "results/0/verdict", i % 2 ? "'unreachable'" : "'reachable'");
        json_t *events = events_of(jobs[i]);
        cr_assert_eq(mx_count_events(events, "result"), 1);
        cr_assert_eq(mx_count_events(events, "done"), 1);
    }
}

Test(failover, late_result_of_a_paused_worker_changes_nothing)
{
    start_broker_and_daemon(NONE);
    mx_program *slow = mx_worker_start("slow", NONE);
    const char *job = mx_submit(HARD);
    pid_t engine = mx_process_await_engine(slow->pid);
    kill(slow->pid, SIGSTOP);
    /* When the worker wakes, it will report a crash. */
    kill(engine, SIGKILL);
    mx_program *other = mx_worker_start("other", NONE);
    mx_process_await_engine(other->pid);
    MX_ASSERT_AT(mx_worker_row("slow"), "status", "'lost'");

    kill(slow->pid, SIGCONT);
    mx_assert_counter_ends_once(mx_submit("counter.moxi", ""));
    json_t *cancelled = mx_cancel(job);
    MX_ASSERT_AT(cancelled, "status", "'cancelled'");
    MX_ASSERT_AT(cancelled, "results", "[]");
    cr_assert_eq(mx_count_events(events_of(job), "started"), 2);
    mx_worker_stop(slow, SIGTERM);
    mx_worker_stop(other, SIGTERM);
}

Test(failover, job_is_given_up_after_too_many_deaths_but_not_when_handed_back)
{
    start_broker_and_daemon(MX_WORDS("--max-attempts", "2"));
    const char *job = mx_submit(HARD), *behind = mx_submit(HARD);
    static const int signals[] = {SIGTERM, SIGKILL, SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        mx_await_status(job, "queued");
        MX_AWAIT(mx_wire_integer(mx_get(behind)->json, "position") == 2);
        mx_program *worker = mx_worker_start("a", NONE);
        pid_t engine = mx_process_await_engine(worker->pid);
        mx_await_status(job, "running");
        mx_worker_stop(worker, signals[i]);
        MX_AWAIT(!mx_process_group_lives(engine));
    }
    json_t *finished = mx_await_job(job);
    MX_ASSERT_AT(finished, "results/0/reason", "'crashed'");
    MX_ASSERT_HAS(mx_wire_text(mx_at(finished, "results/0"), "detail"), "2 times");
    cr_assert_eq(mx_count_events(events_of(job), "started"), 5);
    cr_assert_eq(mx_metric_of("runs_lost_total"), 2);
}

Test(failover, run_outlasts_a_lost_broker_and_a_cancel_does_not_wait_for_it)
{
    start_broker_and_daemon(NONE);
    mx_program *a = mx_worker_start("a", NONE);
    const char *kept = mx_submit(HARD);
    pid_t kept_engine = mx_process_await_engine(a->pid);
    mx_program *b = mx_worker_start("b", NONE);
    const char *dropped = mx_submit(HARD);
    pid_t dropped_engine = mx_process_await_engine(b->pid);

    mx_broker_kill();
    MX_AWAIT(mx_wire_is(mx_get("/healthz")->json, "broker", "lost"));
    MX_ASSERT_AT(mx_get("/healthz")->json, "status", "'degraded'");
    MX_ASSERT_AT(mx_cancel(dropped), "status", "'cancelled'");
    const char *waiting = mx_submit("counter.moxi", "");
    kill(kept_engine, SIGKILL);
    /* Longer than a worker may be silent. */
    g_usleep(3500000);

    mx_broker_start(MX_WORDS("-js"));
    MX_ASSERT_AT(mx_await_job(kept), "results/0/reason", "'crashed'");
    cr_assert_eq(mx_count_events(events_of(kept), "started"), 1);
    MX_AWAIT(!mx_process_group_lives(dropped_engine));
    mx_assert_counter_ends_once(waiting);
    MX_ASSERT_AT(mx_get("/healthz")->json, "status", "'ok'");
    mx_worker_stop(a, SIGTERM);
    mx_worker_stop(b, SIGTERM);
}

Test(failover, parts_start_in_any_order_and_the_daemon_may_restart)
{
    mx_broker_start(MX_WORDS("-js"));
    mx_broker_kill();
    mx_program *worker = mx_worker_launch(MX_MOXID, "a", NONE);
    mx_coordinator_start(NONE);
    const char *job = mx_submit(HARD);
    cr_assert_eq(mx_metric_of("broker_lost"), 1);
    mx_broker_start(MX_WORDS("-js"));
    static const int signals[] = {SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        mx_await_status(job, "running");
        pid_t engine = mx_process_await_engine(worker->pid);
        mx_server_stop(signals[i]);
        mx_coordinator_start(NONE);
        MX_AWAIT(!mx_process_group_lives(engine));
    }
    mx_await_status(job, "running");
    mx_worker_stop(worker, SIGTERM);
}
