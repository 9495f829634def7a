/* A job has at most one write on its way to the store, which takes along all that has happened
 * since the last. If the disk is full, the write is kept and tried again. Only the return of a
 * write frees a job, so the store's order makes the pool thread's nudges safe. */
#include "server/jobs/live.h"

#include "proto/problem.h"
#include "proto/wire.h"
#include "server/log.h"

#include <math.h>

typedef struct {
    bool starts, ends, finishes; /* one that ends but does not finish was interrupted */
    int64_t began;
    GPtrArray *events;
    mx_ending ending;
    char *error, *usage;
    mx_news news;
} job_write;

struct mx_job {
    mx_jobs *jobs;
    char id[MX_ID_LENGTH + 1];
    mx_turn turn;
    mx_run run;
    GQueue watchers;
    gint64 queued_at;
    unsigned decided, unknown;
    int64_t attempts; /* that failed */
    bool is_confirmed, is_start_stored, is_over, is_cancelled;
    json_t *lost;     /* why an event could not be stored, other than for lack of room */
    job_write *write; /* on its way */
};

static void flush(mx_job *job);

static void nudged(G_GNUC_UNUSED json_t *problem, void *job)
{
    flush(job);
}

static void nudge(void *context)
{
    static const mx_store_action action = {.done = nudged};
    mx_job *job = context;
    mx_store_post(job->jobs->with.store, &action, job);
}

mx_job *mx_job_new(mx_jobs *jobs, const char *id, const char *owner, int64_t attempts)
{
    mx_job *job = g_new0(mx_job, 1);
    job->jobs = jobs;
    g_strlcpy(job->id, id, sizeof job->id);
    job->attempts = attempts;
    /* A try is not on record, so a job that may kill the daemon gets none. */
    job->turn =
        (mx_turn){.user = owner, .run = &job->run, .context = job, .may_try = attempts == 0};
    job->run = (mx_run){.store = jobs->with.store,
                        .folder = jobs->with.folder,
                        .id = job->id,
                        .has_events = nudge,
                        .context = job};
    mx_run_init(&job->run);
    return job;
}

static void give_up(mx_db *db, void *context)
{
    mx_job *job = context;
    mx_run_give_up(&job->run, db, job->attempts);
}

static void given_up(G_GNUC_UNUSED json_t *problem, void *context)
{
    mx_job *job = context;
    job->turn.began = g_get_monotonic_time();
    job->is_confirmed = job->is_over = true;
    mx_job_retry(job);
}

static void take_turn(mx_job *job)
{
    static const mx_store_action action = {.work = give_up, .done = given_up};
    if (job->attempts < job->jobs->with.settings->max_attempts)
        mx_schedule_add(job->jobs->schedule, &job->turn);
    else
        mx_store_post(job->jobs->with.store, &action, job);
}

/* Its turn ended with no fault of its own: another machine lost it, or never took it. */
static void take_another_turn(mx_job *job)
{
    bool may_try = job->turn.may_try && !job->is_confirmed && !job->turn.is_cut;
    job->attempts += job->run.is_lost;
    job->run.is_lost = job->is_confirmed = job->is_start_stored = false;
    job->is_over = job->is_cancelled;
    job->turn = (mx_turn){.user = job->turn.user,
                          .run = &job->run,
                          .context = job,
                          .may_try = may_try,
                          .goes_first = true};
    if (!job->is_over)
        take_turn(job);
}

void mx_job_enqueue(mx_job *job)
{
    job->queued_at = g_get_monotonic_time();
    g_hash_table_insert(job->jobs->live, job->id, job);
    take_turn(job);
}

unsigned mx_job_position(const mx_job *job)
{
    return mx_schedule_position(job->jobs->schedule, job->turn.user, &job->turn);
}

bool mx_jobs_watch(mx_jobs *jobs, const char *id, mx_watcher *watcher)
{
    watcher->job = g_hash_table_lookup(jobs->live, id);
    if (!watcher->job)
        return false;
    watcher->link.data = watcher;
    g_queue_push_tail_link(&watcher->job->watchers, &watcher->link);
    return true;
}

void mx_jobs_unwatch(mx_watcher *watcher)
{
    if (watcher->job)
        g_queue_unlink(&watcher->job->watchers, &watcher->link);
    watcher->job = NULL;
}

static void tell_watchers(mx_job *job, const mx_news *news, bool is_last)
{
    for (GList *link = job->watchers.head, *next = NULL; link; link = next) {
        next = link->next;
        mx_watcher *watcher = link->data;
        if (is_last)
            mx_jobs_unwatch(watcher);
        watcher->changed(news, watcher->context);
    }
}

static double to_thousandths(double value)
{
    return round(value * 1000) / 1000;
}

static double mebibytes(int64_t bytes)
{
    return round((double)bytes * 10 / (1 << 20)) / 10;
}

char *mx_job_usage_text(mx_usage usage)
{
    json_auto_t *figures = json_pack("{s:f, s:f}", "cpu_seconds", to_thousandths(usage.cpu_seconds),
                                     "peak_memory_mib", mebibytes(usage.peak_bytes));
    return mx_wire_dump(figures);
}

static void count_events(mx_job *job, const GPtrArray *events)
{
    mx_metrics *metrics = job->jobs->with.metrics;
    for (guint i = 0; events && i < events->len; i++) {
        const mx_run_event *event = events->pdata[i];
        if (*event->verdict) {
            mx_metrics_add(metrics, MX_METRIC_RESULTS, 1, event->verdict);
            ++*(event->record.is_decided ? &job->decided : &job->unknown);
        }
        if (*event->engine)
            mx_metrics_add(metrics, MX_METRIC_ENGINE_WINS, 1, event->engine);
        if (g_str_equal(event->warning, "rejected_evidence"))
            mx_metrics_add(metrics, MX_METRIC_REJECTED_EVIDENCE, 1);
    }
}

static void report_finish(const mx_job *job, const char *status)
{
    gint64 now = g_get_monotonic_time(), began = job->is_confirmed ? job->turn.began : now;
    double waited = (double)(began - job->queued_at) / G_USEC_PER_SEC;
    mx_usage usage = job->run.usage;
    mx_metrics *metrics = job->jobs->with.metrics;
    mx_metrics_add(metrics, MX_METRIC_FINISHED, 1, status);
    mx_metrics_add(metrics, MX_METRIC_WAIT_SECONDS, waited);
    mx_metrics_add(metrics, MX_METRIC_CPU_SECONDS, usage.cpu_seconds);
    mx_log("job", json_pack("{s:s, s:s?, s:s, s:i, s:i, s:f, s:f, s:f, s:f, s:s?}", "job", job->id,
                            "user", *job->turn.user ? job->turn.user : NULL, "status", status,
                            "decided", (int)job->decided, "unknown", (int)job->unknown, "waited",
                            to_thousandths(waited), "seconds",
                            to_thousandths((double)(now - began) / G_USEC_PER_SEC), "cpu_seconds",
                            to_thousandths(usage.cpu_seconds), "peak_memory_mib",
                            mebibytes(usage.peak_bytes), "worker", job->run.worker));
}

static void clear_news(mx_news *news)
{
    g_clear_pointer(&news->events, mx_batch_unref);
    g_clear_pointer(&news->farewell, mx_batch_unref);
}

static void write_changes(mx_db *db, void *context)
{
    const mx_job *job = context;
    job_write *write = job->write;
    mx_cursor cursor = {.last = mx_records_last_event(db, job->id)};
    if (write->starts)
        mx_records_start(db, job->id, write->began);
    for (guint i = 0; write->events && i < write->events->len; i++)
        mx_records_add_event(db, job->id, &((mx_run_event *)write->events->pdata[i])->record);
    if (write->finishes)
        mx_records_finish(db, job->id, &write->ending);
    else if (write->ends)
        mx_records_interrupt(db, job->id, job->run.is_lost);

    clear_news(&write->news);
    write->news.events = mx_view_events(db, job->id, &cursor);
    if (write->finishes)
        write->news.farewell = mx_view_farewell(db, job->id);
}

static void set_stalled(mx_job *job, bool is_stalled)
{
    mx_jobs *jobs = job->jobs;
    if (is_stalled ? g_hash_table_add(jobs->stalled, job) : g_hash_table_remove(jobs->stalled, job))
        mx_schedule_pause(jobs->schedule, jobs->is_closed || g_hash_table_size(jobs->stalled) > 0);
}

static void keep_for_later(mx_job *job, job_write *write, json_t *problem)
{
    bool is_full = mx_wire_integer(problem, "status") == 507;
    if (write->events && is_full)
        mx_run_return_events(&job->run, g_steal_pointer(&write->events));
    else if (write->events && !job->lost)
        job->lost = json_incref(problem);
    set_stalled(job, true);
    if (!write->finishes)
        return;
    json_auto_t *delay = mx_problem_new((int)mx_wire_integer(problem, "status"),
                                        "job %s is over, but that cannot be stored yet (%s); the "
                                        "daemon keeps trying",
                                        job->id, mx_wire_text(problem, "detail"));
    tell_watchers(job, &(mx_news){.problem = delay}, false);
}

static void changes_written(json_t *problem, void *context)
{
    mx_job *job = context;
    job_write *write = g_steal_pointer(&job->write);
    bool is_closed = job->jobs->is_closed;
    bool retires = is_closed ? write->ends && (problem || write->finishes || !job->is_cancelled)
                             : write->finishes && !problem;
    bool goes_again = write->ends && !problem && !retires;
    if (!problem) {
        job->is_start_stored |= write->starts;
        count_events(job, write->events);
        if (write->finishes)
            report_finish(job, write->ending.status);
    }
    if (retires)
        g_hash_table_remove(job->jobs->live, job->id);
    if (problem && !retires) {
        keep_for_later(job, write, problem);
    } else {
        set_stalled(job, false);
        tell_watchers(job, problem ? &(mx_news){0} : &write->news, retires);
    }

    g_clear_pointer(&write->events, g_ptr_array_unref);
    clear_news(&write->news);
    g_free(write->error);
    g_free(write->usage);
    g_free(write);
    if (retires) {
        mx_run_clear(&job->run);
        json_decref(job->lost);
        g_free(job);
        return;
    }
    if (goes_again)
        take_another_turn(job);
    flush(job);
}

static void plan_ending(const mx_job *job, job_write *write)
{
    mx_call_status status = job->run.status;
    const json_t *error = job->run.problem;
    if (status == MX_CALL_DONE && job->lost) {
        status = MX_CALL_FAILED;
        error = job->lost;
    }
    write->ends = true;
    write->finishes = status != MX_CALL_CANCELLED || job->is_cancelled;
    write->error = error ? mx_wire_dump(error) : NULL;
    write->usage = mx_job_usage_text(job->run.usage);
    write->ending =
        (mx_ending){mx_call_status_name(status), write->error, write->usage,
                    job->run.versions ? job->run.versions : job->jobs->versions, job->jobs->build};
}

static void post_write(mx_job *job)
{
    static const mx_store_action ordinary = {.work = write_changes, .done = changes_written};
    /* A loss of power must undo neither a cancel nor the count of attempts. */
    static const mx_store_action firm = {
        .work = write_changes, .done = changes_written, .durable = true, .is_urgent = true};
    job_write write = {
        .starts = job->is_confirmed && !job->is_start_stored,
        .began = g_get_real_time() - (g_get_monotonic_time() - job->turn.began),
        .events = job->is_confirmed ? mx_run_take_events(&job->run) : NULL,
    };
    if (job->is_over)
        plan_ending(job, &write);
    if (!write.starts && !write.events && !write.ends)
        return;
    job->write = g_memdup2(&write, sizeof write);
    bool is_firm = job->is_cancelled || (write.starts && job->attempts > 0);
    mx_store_post(job->jobs->with.store, is_firm ? &firm : &ordinary, job);
}

static void flush(mx_job *job)
{
    bool must_wait = g_hash_table_contains(job->jobs->stalled, job) && !job->jobs->is_closed;
    if (!job->write && !must_wait)
        post_write(job);
}

void mx_job_retry(mx_job *job)
{
    if (!job->write)
        post_write(job);
}

static void forget_events(void *context)
{
    mx_job *job = context;
    GPtrArray *events = mx_run_take_events(&job->run);
    if (events)
        g_ptr_array_unref(events);
}

void mx_job_stop(mx_job *job, bool is_cancelled)
{
    job->is_cancelled |= is_cancelled;
    mx_schedule_withdraw(&job->turn);
    /* Results that do not fit on the disk must not make a job impossible to delete. */
    if (is_cancelled && !job->write && job->is_over && job->run.status != MX_CALL_FAILED) {
        forget_events(job);
        job->run.status = MX_CALL_CANCELLED;
    }
    mx_job_retry(job);
}

static void confirm(void *context)
{
    mx_job *job = context;
    job->is_confirmed = true;
    flush(job);
}

static void end(void *context)
{
    mx_job *job = context;
    job->is_over = true;
    mx_job_retry(job);
}

const mx_runner mx_job_runner = {confirm, forget_events, end};
