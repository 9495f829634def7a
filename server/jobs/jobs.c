/* A job's life: recorded, queued in the lane, checked on a pool thread that posts each event to
 * the store, finished. Its last action on the store frees it; the store's order makes that safe. */
#include "server/jobs/jobs.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/store/records.h"

#include <errno.h>
#include <unistd.h>

struct mx_jobs {
    mx_store *store;
    const mx_folder *folder;
    mx_lane *lane;
    GHashTable *live;     /* by id */
    GPtrArray *recovered; /* on their way from the store thread */
};

typedef struct mx_job {
    mx_jobs *jobs;
    char *id;
    const char *owner;
    char *options, *queries; /* JSON text: a waiting job stays small */
    void (*accepted)(json_t *problem, void *context);
    void *context;
    mx_work work;
    GQueue watchers;
    bool cancel_requested;
    mx_call_status status;
    json_t *problem;    /* why the check failed */
    json_t *lost_event; /* why an event could not be stored */
} mx_job;

typedef struct {
    mx_job *job;
    char *kind, *data;
    int64_t result;
} job_event;

static mx_job *job_new(mx_jobs *jobs, const char *id, char *options, char *queries)
{
    mx_job *job = g_new0(mx_job, 1);
    job->jobs = jobs;
    job->id = g_strdup(id);
    job->options = options;
    job->queries = queries;
    job->status = MX_CALL_CANCELLED;
    return job;
}

static void job_free(mx_job *job)
{
    g_free(job->id);
    g_free(job->options);
    g_free(job->queries);
    json_decref(job->problem);
    json_decref(job->lost_event);
    g_free(job);
}

static void notify_watchers(json_t *problem, void *context)
{
    mx_job *job = context;
    if (problem && !job->lost_event)
        job->lost_event = json_incref(problem);
    for (GList *link = job->watchers.head, *next = NULL; link; link = next) {
        next = link->next;
        mx_watcher *watcher = link->data;
        watcher->changed(watcher->context);
    }
}

static void write_event(mx_db *db, void *context)
{
    job_event *event = context;
    mx_records_add_event(db, event->job->id, event->kind, event->result, event->data);
}

static void event_written(json_t *problem, void *context)
{
    job_event *event = context;
    notify_watchers(problem, event->job);
    g_free(event->kind);
    g_free(event->data);
    g_free(event);
}

static void post_event(const char *kind, json_t *data, void *context)
{
    static const mx_store_action action = {.work = write_event, .done = event_written};
    job_event *event = g_new(job_event, 1);
    *event = (job_event){
        .job = context,
        .kind = g_strdup(kind),
        .data = mx_wire_dump(data),
        .result = g_str_equal(kind, "result") ? mx_wire_integer(data, "index") : -1,
    };
    mx_store_post(event->job->jobs->store, &action, event);
}

static void write_start(mx_db *db, void *context)
{
    mx_records_start(db, ((mx_job *)context)->id);
}

static void check_task(mx_job *job, const mx_options *options, int cancel)
{
    int task = mx_folder_open_task(job->jobs->folder, job->id);
    if (task < 0) {
        job->problem = mx_problem_of_errno(errno, "open the stored task");
        return;
    }
    json_auto_t *queries = json_loads(job->queries, 0, NULL);
    job->status = mx_call_check(&(mx_call_job){.options = options,
                                               .input = task,
                                               .cancel = cancel,
                                               .queries = queries,
                                               .listener = post_event,
                                               .context = job},
                                &job->problem);
    close(task);
}

static void run_job(int cancel, void *context)
{
    static const mx_store_action start = {.work = write_start, .done = notify_watchers};
    mx_job *job = context;
    mx_store_post(job->jobs->store, &start, job);

    job->status = MX_CALL_FAILED;
    mx_options options;
    mx_options_init(&options);
    json_auto_t *stored = json_loads(job->options, 0, NULL);
    g_autofree char *complaint = NULL;
    if (mx_options_from_json(&options, stored, &complaint))
        check_task(job, &options, cancel);
    else
        job->problem = mx_problem_new(500, "the stored job cannot run: %s", complaint);
    mx_options_clear(&options);
}

static void retire(G_GNUC_UNUSED json_t *problem, void *context)
{
    mx_job *job = context;
    g_hash_table_remove(job->jobs->live, job->id);
    for (mx_watcher *watcher; (watcher = g_queue_peek_head(&job->watchers));) {
        mx_jobs_unwatch(watcher);
        watcher->changed(watcher->context);
    }
    job_free(job);
}

static void write_finish(mx_db *db, void *context)
{
    mx_job *job = context;
    g_autofree char *error = job->problem ? mx_wire_dump(job->problem) : NULL;
    mx_records_finish(db, job->id, mx_call_status_name(job->status), error);
}

/* Runs after all of the job's events have been reported, so it knows if one was lost. */
static void finish(G_GNUC_UNUSED json_t *problem, void *context)
{
    static const mx_store_action action = {.work = write_finish, .done = retire};
    mx_job *job = context;
    if (job->status == MX_CALL_DONE && job->lost_event) {
        job->status = MX_CALL_FAILED;
        job->problem = json_incref(job->lost_event);
    }
    bool interrupted = job->status == MX_CALL_CANCELLED && !job->cancel_requested;
    if (interrupted)
        retire(NULL, job);
    else
        mx_store_post(job->jobs->store, &action, job);
}

static void await_events(G_GNUC_UNUSED bool ran, void *context)
{
    static const mx_store_action action = {.done = finish};
    mx_job *job = context;
    mx_store_post(job->jobs->store, &action, job);
}

static void enqueue(mx_job *job)
{
    g_hash_table_insert(job->jobs->live, job->id, job);
    job->work = (mx_work){.run = run_job, .done = await_events, .context = job};
    mx_lane_push(job->jobs->lane, &job->work);
}

static void write_job(mx_db *db, void *context)
{
    mx_job *job = context;
    mx_records_add(db, job->id, job->owner, job->options, job->queries);
}

static void job_written(json_t *problem, void *context)
{
    mx_job *job = context;
    if (problem)
        mx_folder_remove_task(job->jobs->folder, job->id);
    else
        enqueue(job);
    job->accepted(problem, job->context);
    if (problem)
        job_free(job);
}

void mx_jobs_submit(mx_jobs *jobs, const char *id, const char *owner, const mx_options *options,
                    json_t *queries, void (*accepted)(json_t *problem, void *context),
                    void *context)
{
    static const mx_store_action action = {.work = write_job, .done = job_written, .durable = true};
    json_auto_t *values = mx_options_to_json(options);
    mx_job *job = job_new(jobs, id, mx_wire_dump(values), mx_wire_dump(queries));
    job->owner = owner;
    job->accepted = accepted;
    job->context = context;
    mx_store_post(jobs->store, &action, job);
}

static void recover_job(const char *id, const char *options, const char *queries, void *context)
{
    mx_jobs *jobs = context;
    g_ptr_array_add(jobs->recovered, job_new(jobs, id, g_strdup(options), g_strdup(queries)));
}

static void read_open_jobs(mx_db *db, void *jobs)
{
    mx_records_recover(db, recover_job, jobs);
}

/* A job that was read can run, even if the store could not note that it is queued again. */
static void enqueue_recovered(G_GNUC_UNUSED json_t *problem, void *context)
{
    mx_jobs *jobs = context;
    for (guint i = 0; i < jobs->recovered->len; i++)
        enqueue(jobs->recovered->pdata[i]);
    g_clear_pointer(&jobs->recovered, g_ptr_array_unref);
}

void mx_jobs_recover(mx_jobs *jobs)
{
    static const mx_store_action action = {.work = read_open_jobs, .done = enqueue_recovered};
    jobs->recovered = g_ptr_array_new();
    mx_store_post(jobs->store, &action, jobs);
}

void mx_jobs_cancel(mx_jobs *jobs, const char *id)
{
    mx_job *job = g_hash_table_lookup(jobs->live, id);
    if (!job)
        return;
    job->cancel_requested = true;
    mx_lane_cancel(&job->work);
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

mx_jobs *mx_jobs_new(mx_store *store, const mx_folder *folder, mx_lane *lane)
{
    mx_jobs *jobs = g_new(mx_jobs, 1);
    *jobs = (mx_jobs){.store = store,
                      .folder = folder,
                      .lane = lane,
                      .live = g_hash_table_new(g_str_hash, g_str_equal)};
    return jobs;
}

void mx_jobs_free(mx_jobs *jobs)
{
    if (!jobs)
        return;
    g_hash_table_destroy(jobs->live);
    g_free(jobs);
}
