/* The live jobs: those that are queued or running. The store is the record of what happened to
 * them; watchers are told when it has more. For the loop thread. */
#ifndef MX_SERVER_JOBS_JOBS_H
#define MX_SERVER_JOBS_JOBS_H

#include "proto/options.h"
#include "server/jobs/schedule.h"
#include "server/metrics.h"
#include "server/settings.h"
#include "server/store/store.h"
#include "server/store/views.h"

typedef struct mx_jobs mx_jobs;

typedef struct {
    const mx_settings *settings;
    mx_store *store;
    const mx_folder *folder;
    mx_metrics *metrics;
    const json_t *description; /* the engine's answer to `describe` */
} mx_jobs_setup;

/* Borrows what `setup` points to. NULL with errno set if descriptors are lacking. */
mx_jobs *mx_jobs_new(uv_loop_t *loop, const mx_jobs_setup *setup);
/* No job may be live. */
void mx_jobs_free(mx_jobs *jobs);

/* Queues the jobs that the last run of the daemon left open. Nothing runs before this. */
void mx_jobs_recover(mx_jobs *jobs);
/* Tries again to store what could not be stored. Call it now and then. */
void mx_jobs_retry(mx_jobs *jobs);
/* Starts to stop every job. They stay open in the store, to be recovered. */
void mx_jobs_close(mx_jobs *jobs);

/* A new 429 if the user has too many jobs waiting, or NULL. */
json_t *mx_jobs_check_quota(const mx_jobs *jobs, const char *owner);

typedef struct {
    const char *id;    /* its task is in the folder */
    const char *owner; /* interned */
    const mx_options *options;
    const char *queries, *digest; /* a JSON array; the task's hash */
    /* Borrows a problem if the job could not be recorded, and then the task has been removed. */
    void (*accepted)(json_t *problem, void *context);
    void *context;
} mx_submission;

/* Records a job, and queues it or answers it from the cache. Then calls `accepted`. */
void mx_jobs_submit(mx_jobs *jobs, const mx_submission *submission);

/* Starts to stop a job, if it is live. */
void mx_jobs_cancel(mx_jobs *jobs, const char *id);

/* A job's place in the queue, where 1 is next; 0 if it does not wait. */
unsigned mx_jobs_position(mx_jobs *jobs, const char *id);

typedef struct {
    unsigned live, running, queued;
    unsigned unstored; /* waiting for room on the disk; meanwhile no job starts */
} mx_jobs_load;

mx_jobs_load mx_jobs_measure(const mx_jobs *jobs);

mx_schedule *mx_jobs_schedule(const mx_jobs *jobs);

/* A job's "versions", as new text, from the answer of its engine to `describe`. */
char *mx_jobs_versions(const json_t *description);

/* Any field may be NULL. */
typedef struct {
    mx_batch *events;   /* the first of those that were just stored */
    mx_batch *farewell; /* the event `done` alone, which a deletion cannot take away */
    json_t *problem;    /* the job is over, but that cannot be stored yet */
} mx_news;

/* The caller sets the first two fields and zeroes the rest. */
typedef struct {
    /* It may unwatch itself, but no other watcher. */
    void (*changed)(const mx_news *news, void *context);
    void *context;

    struct mx_job *job; /* NULL once the job is no longer live */
    GList link;
} mx_watcher;

/* Returns false, and does not watch, if the job is not live. */
bool mx_jobs_watch(mx_jobs *jobs, const char *id, mx_watcher *watcher);
void mx_jobs_unwatch(mx_watcher *watcher);

#endif
