/* A live job, from when it is recorded until its end is. Private to this folder: live.c takes one
 * job through its life, and jobs.c admits jobs and answers for them all. */
#ifndef MX_SERVER_JOBS_LIVE_H
#define MX_SERVER_JOBS_LIVE_H

#include "server/jobs/jobs.h"

struct mx_jobs {
    mx_jobs_setup with;
    char *versions, *build; /* see mx_ending */
    mx_schedule *schedule;
    GHashTable *live;     /* by id */
    GHashTable *stalled;  /* the set of live jobs whose last write failed */
    GHashTable *arriving; /* for each owner, how many jobs are being recorded */
    GPtrArray *recovered; /* on their way from the store thread */
    bool is_closed;
};

typedef struct mx_job mx_job;

extern const mx_runner mx_job_runner;

/* `attempts` is how often the daemon or a worker has died while running it. Any thread may call
 * this. */
mx_job *mx_job_new(mx_jobs *jobs, const char *id, const char *owner, int64_t attempts);
/* Makes it live. It frees itself. */
void mx_job_enqueue(mx_job *job);

unsigned mx_job_position(const mx_job *job);
/* Without `is_cancelled`, it is only interrupted, and stays open in the store. */
void mx_job_stop(mx_job *job, bool is_cancelled);
/* For a stalled job. */
void mx_job_retry(mx_job *job);

/* The job's "usage" as new text. */
char *mx_job_usage_text(mx_usage usage);

#endif
