/* The live jobs: those that are queued or running. The store is the record of what happened to
 * them; watchers are only told when to read it again. For the loop thread. */
#ifndef MX_SERVER_JOBS_JOBS_H
#define MX_SERVER_JOBS_JOBS_H

#include "proto/options.h"
#include "server/jobs/lane.h"
#include "server/store/folder.h"
#include "server/store/store.h"

typedef struct mx_jobs mx_jobs;

/* Borrows its arguments. When `lane` is closed, the jobs that this interrupts stay open in the
 * store, to run again after mx_jobs_recover. */
mx_jobs *mx_jobs_new(mx_store *store, const mx_folder *folder, mx_lane *lane);
/* No job may be live. */
void mx_jobs_free(mx_jobs *jobs);

/* Queues the jobs that the last run of the daemon left open. */
void mx_jobs_recover(mx_jobs *jobs);

/* Records and queues a job whose task is in the folder, then calls `accepted`. That borrows a
 * problem if the job could not be recorded, and then the task has been removed. */
void mx_jobs_submit(mx_jobs *jobs, const char *id, const char *owner, const mx_options *options,
                    json_t *queries, void (*accepted)(json_t *problem, void *context),
                    void *context);

/* Starts to stop a job, if it is live. */
void mx_jobs_cancel(mx_jobs *jobs, const char *id);

/* The caller sets the first two fields and zeroes the rest. */
typedef struct {
    /* After each new event. It may unwatch itself, but no other watcher. */
    void (*changed)(void *context);
    void *context;

    struct mx_job *job; /* NULL once the job is no longer live */
    GList link;
} mx_watcher;

/* Returns false, and does not watch, if the job is not live. */
bool mx_jobs_watch(mx_jobs *jobs, const char *id, mx_watcher *watcher);
void mx_jobs_unwatch(mx_watcher *watcher);

#endif
