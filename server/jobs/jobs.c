#include "server/jobs/live.h"

#include "proto/problem.h"
#include "proto/protocol.h"
#include "proto/wire.h"
#include "server/log.h"

#include <sys/stat.h>

/* A job on its way into the store. */
typedef struct {
    mx_jobs *jobs;
    mx_new_record record;
    GStringChunk *texts;
    bool may_reuse, is_cached;
    void (*accepted)(json_t *problem, void *context);
    void *context;
} arrival;

static unsigned count_arriving(const mx_jobs *jobs, const char *owner)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(jobs->arriving, owner));
}

static void add_arriving(mx_jobs *jobs, const char *owner, int change)
{
    g_hash_table_insert(jobs->arriving, (void *)owner,
                        GUINT_TO_POINTER(count_arriving(jobs, owner) + change));
}

json_t *mx_jobs_check_quota(const mx_jobs *jobs, const char *owner)
{
    int64_t most = jobs->with.settings->max_queued;
    if (mx_schedule_waiting(jobs->schedule, owner) + count_arriving(jobs, owner) < most)
        return NULL;
    return mx_problem_new(
        429, "you have %" G_GINT64_FORMAT " jobs waiting, which is this daemon's limit", most);
}

/* NULL for a job that explains itself, since the point of that is to watch the engine. */
static char *cache_key_of(const mx_submission *submission)
{
    if (submission->options->explain >= 0)
        return NULL;
    json_auto_t *values = mx_options_to_json(submission->options);
    json_object_del(values, "name");
    json_object_del(values, "cache");
    json_object_set_new(values, "task", json_string(submission->digest));
    g_autofree char *text = mx_wire_dump(values);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static void write_arrival(mx_db *db, void *context)
{
    arrival *job = context;
    const mx_jobs *jobs = job->jobs;
    const char *id = job->record.id;
    mx_records_add(db, &job->record);

    bool has_file = false;
    g_autofree char *twin =
        job->may_reuse ? mx_records_find_twin(db, id, jobs->build, &has_file) : NULL;
    job->is_cached = twin && (!has_file || mx_folder_share_results(jobs->with.folder, twin, id));
    if (!job->is_cached)
        return;
    g_autofree char *usage = mx_job_usage_text((mx_usage){0});
    mx_records_copy_results(db, id, twin);
    mx_records_finish(db, id, &(mx_ending){"done", NULL, usage, NULL, jobs->build});
}

static void admit(const arrival *job)
{
    mx_jobs *jobs = job->jobs;
    const char *id = job->record.id, *owner = job->record.owner;
    mx_metrics_add(jobs->with.metrics, MX_METRIC_ACCEPTED, 1);
    if (job->is_cached) {
        mx_metrics_add(jobs->with.metrics, MX_METRIC_CACHE_HITS, 1);
        mx_metrics_add(jobs->with.metrics, MX_METRIC_FINISHED, 1, "done");
        mx_log("job", json_pack("{s:s, s:s?, s:s, s:b}", "job", id, "user", *owner ? owner : NULL,
                                "status", "done", "cached", true));
    } else if (!jobs->is_closed) {
        mx_job_enqueue(mx_job_new(jobs, id, owner, 0));
    }
}

static void arrival_written(json_t *problem, void *context)
{
    arrival *job = context;
    add_arriving(job->jobs, job->record.owner, -1);
    if (problem)
        mx_folder_remove_job(job->jobs->with.folder, job->record.id);
    else
        admit(job);
    job->accepted(problem, job->context);
    g_string_chunk_free(job->texts);
    g_free(job);
}

void mx_jobs_submit(mx_jobs *jobs, const mx_submission *submission)
{
    static const mx_store_action action = {
        .work = write_arrival, .done = arrival_written, .durable = true};
    const char *owner = submission->owner;
    json_auto_t *values = mx_options_to_json(submission->options);
    g_autofree char *options = mx_wire_dump(values);
    g_autofree char *key = cache_key_of(submission);
    GStringChunk *texts = g_string_chunk_new(1024);
    arrival job = {
        .jobs = jobs,
        .record = {.id = g_string_chunk_insert(texts, submission->id),
                   .owner = owner,
                   .options = g_string_chunk_insert(texts, options),
                   .queries = g_string_chunk_insert(texts, submission->queries),
                   .cache_key = key ? g_string_chunk_insert(texts, key) : NULL,
                   .position = mx_schedule_position(jobs->schedule, owner, NULL) +
                               count_arriving(jobs, owner)},
        .texts = texts,
        .may_reuse = submission->options->cache,
        .accepted = submission->accepted,
        .context = submission->context,
    };
    add_arriving(jobs, owner, 1);
    mx_store_post(jobs->with.store, &action, g_memdup2(&job, sizeof job));
}

static void recover_job(const char *id, const char *owner, int64_t attempts, void *context)
{
    mx_jobs *jobs = context;
    g_ptr_array_add(jobs->recovered, mx_job_new(jobs, id, owner, attempts));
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
        mx_job_enqueue(jobs->recovered->pdata[i]);
    g_clear_pointer(&jobs->recovered, g_ptr_array_unref);
    mx_schedule_pause(jobs->schedule, false);
}

void mx_jobs_recover(mx_jobs *jobs)
{
    static const mx_store_action action = {.work = read_open_jobs, .done = enqueue_recovered};
    jobs->recovered = g_ptr_array_new();
    mx_store_post(jobs->with.store, &action, jobs);
}

void mx_jobs_retry(mx_jobs *jobs)
{
    GHashTableIter stalled;
    g_hash_table_iter_init(&stalled, jobs->stalled);
    for (void *job = NULL; g_hash_table_iter_next(&stalled, &job, NULL);)
        mx_job_retry(job);
}

void mx_jobs_close(mx_jobs *jobs)
{
    jobs->is_closed = true;
    mx_schedule_pause(jobs->schedule, true);
    GHashTableIter live;
    g_hash_table_iter_init(&live, jobs->live);
    for (void *job = NULL; g_hash_table_iter_next(&live, NULL, &job);)
        mx_job_stop(job, false);
}

void mx_jobs_cancel(mx_jobs *jobs, const char *id)
{
    mx_job *job = g_hash_table_lookup(jobs->live, id);
    if (job)
        mx_job_stop(job, true);
}

unsigned mx_jobs_position(mx_jobs *jobs, const char *id)
{
    const mx_job *job = g_hash_table_lookup(jobs->live, id);
    return job ? mx_job_position(job) : 0;
}

mx_jobs_load mx_jobs_measure(const mx_jobs *jobs)
{
    return (mx_jobs_load){.live = g_hash_table_size(jobs->live),
                          .running = mx_schedule_working(jobs->schedule, MX_HERE) +
                                     mx_schedule_working(jobs->schedule, MX_ELSEWHERE),
                          .queued = mx_schedule_waiting(jobs->schedule, NULL),
                          .unstored = g_hash_table_size(jobs->stalled)};
}

mx_schedule *mx_jobs_schedule(const mx_jobs *jobs)
{
    return jobs->schedule;
}

char *mx_jobs_versions(const json_t *description)
{
    json_auto_t *versions = json_pack("{s:s}", "moxid", mx_wire_text(description, "version"));
    json_object_update(versions, json_object_get(description, "solvers"));
    return mx_wire_dump(versions);
}

/* Two builds can have the same version, so the engine's file counts too. */
static char *build_of(const char *versions)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *engine = g_canonicalize_filename("../" MX_ENGINE_PROGRAM, self);
    struct stat facts = {0};
    stat(engine, &facts);
    g_autofree char *text =
        g_strdup_printf("%s %jd %jd", versions, (intmax_t)facts.st_size, (intmax_t)facts.st_mtime);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

mx_jobs *mx_jobs_new(uv_loop_t *loop, const mx_jobs_setup *setup)
{
    mx_schedule *schedule = mx_schedule_new(loop, setup->settings, &mx_job_runner, setup->metrics);
    if (!schedule)
        return NULL;
    mx_jobs *jobs = g_new(mx_jobs, 1);
    *jobs = (mx_jobs){.with = *setup,
                      .versions = mx_jobs_versions(setup->description),
                      .schedule = schedule,
                      .live = g_hash_table_new(g_str_hash, g_str_equal),
                      .stalled = g_hash_table_new(NULL, NULL),
                      .arriving = g_hash_table_new(NULL, NULL)};
    jobs->build = build_of(jobs->versions);
    return jobs;
}

void mx_jobs_free(mx_jobs *jobs)
{
    if (!jobs)
        return;
    mx_schedule_free(jobs->schedule);
    g_hash_table_destroy(jobs->live);
    g_hash_table_destroy(jobs->stalled);
    g_hash_table_destroy(jobs->arriving);
    g_free(jobs->versions);
    g_free(jobs->build);
    g_free(jobs);
}
