#include "clients/cli/remote.h"

#include "clients/cli/fetch.h"
#include "clients/cli/interrupt.h"
#include "clients/cli/sse.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <unistd.h>

#define RETRY_PAUSE_SECONDS 0.25
#define LONGEST_BUSY_SECONDS 3600
#define CANCEL_SECONDS 5
#define POSITION_SECONDS 1

typedef struct {
    mx_remote remote;
    char *id;
    mx_sse reader;
    mx_fetch_head head;    /* of the last reply */
    gint64 broken_since;   /* 0 while the connection is good */
    gint64 position_asked; /* when the job's place in the queue was last asked for */
} remote_job;

char *mx_remote_path(const char *id, const char *tail)
{
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    return g_strconcat("/v1/jobs/", escaped, tail, NULL);
}

static double seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

/* After a request that ended in `*status`: pauses and returns true if it is worth making again. */
static bool await_retry(remote_job *job, mx_fetch_status *status, json_t **problem)
{
    double pause = RETRY_PAUSE_SECONDS;
    if (*status == MX_FETCH_BUSY) {
        pause = CLAMP(job->head.retry_after, 1, LONGEST_BUSY_SECONDS);
        job->broken_since = 0;
        g_autofree char *text =
            g_strdup_printf("trying again in %.0f s: %s", pause, mx_wire_text(*problem, "detail"));
        mx_report_show(job->remote.report, text);
    } else if (*status == MX_FETCH_BROKEN) {
        job->broken_since = job->broken_since ? job->broken_since : g_get_monotonic_time();
        if (seconds_since(job->broken_since) >= job->remote.connection->retry_seconds)
            return false;
        mx_report_show(job->remote.report, "the connection broke; trying again");
    } else {
        return false;
    }
    json_decref(g_steal_pointer(problem));
    if (mx_interrupt_wait(job->remote.interrupt, pause))
        *status = MX_FETCH_INTERRUPTED;
    return *status != MX_FETCH_INTERRUPTED;
}

bool mx_remote_submit(const mx_remote *remote, int task, json_t *options, bool insists)
{
    const char *server = remote->connection->server;
    g_autofree char *path = mx_fetch_path("/v1/jobs", options);
    remote_job job = {.remote = *remote};
    json_auto_t *reply = NULL;
    mx_fetch_status status;
    do {
        status = mx_fetch_run(&(mx_fetch){server, "POST", path, .body = task,
                                          .interrupt = remote->interrupt, .head = &job.head},
                              &reply);
        insists = insists || status == MX_FETCH_BUSY;
    } while (insists && await_retry(&job, &status, &reply));

    if (status == MX_FETCH_INTERRUPTED)
        mx_report_end(remote->report, "cancelled", NULL);
    else if (status != MX_FETCH_ANSWERED)
        mx_report_end(remote->report, "failed", json_incref(reply));
    else if (!*mx_wire_text(reply, "id"))
        mx_report_end(remote->report, "failed",
                      mx_problem_new(500, "%s answered, but not as moxid does", server));
    else
        return json_object_set(remote->report->summary, "id", json_object_get(reply, "id")) == 0;
    return false;
}

/* Events are stored, so they cannot tell of a place in the queue, which keeps changing. */
static void show_position(void *context)
{
    remote_job *job = context;
    const mx_report *report = job->remote.report;
    if (report->display == MX_SHOW_NOTHING || !mx_wire_is(report->summary, "status", "queued") ||
        seconds_since(job->position_asked) < POSITION_SECONDS || !isatty(STDERR_FILENO))
        return;
    g_autofree char *path = mx_remote_path(job->id, "");
    json_auto_t *reply = NULL;
    mx_fetch_run(&(mx_fetch){job->remote.connection->server, "GET", path, .body = -1,
                             .interrupt = job->remote.interrupt, .seconds = CANCEL_SECONDS},
                 &reply);
    job->position_asked = g_get_monotonic_time();
    g_autofree char *status = mx_report_status(reply);
    if (mx_wire_is(reply, "status", "queued"))
        mx_report_show(report, status);
}

static void take_events(GString *text, void *context)
{
    mx_sse_read(text, &((remote_job *)context)->reader);
}

/* Reads events over one connection. Answered means that `done` came. */
static mx_fetch_status read_events(remote_job *job, double seconds, json_t **problem)
{
    int64_t earlier = job->reader.last_id;
    gint64 began = g_get_monotonic_time();
    g_autofree char *path = mx_remote_path(job->id, "/events");
    g_autofree char *header = g_strdup_printf("Last-Event-ID: %" G_GINT64_FORMAT, earlier);
    job->reader =
        (mx_sse){.listener = mx_report_event, .context = job->remote.report, .last_id = earlier};
    mx_fetch_status status = mx_fetch_run(
        &(mx_fetch){job->remote.connection->server, "GET", path, header, .body = -1,
                    .interrupt = job->remote.interrupt, .seconds = seconds, .on_data = take_events,
                    .on_tick = show_position, .context = job, .head = &job->head},
        problem);
    /* A proxy may cut a stream that is only quiet, any number of times. */
    if (job->reader.last_id != earlier || (job->head.status == 200 && seconds_since(began) >= 1))
        job->broken_since = 0;
    if (!job->reader.finished && status != MX_FETCH_ANSWERED)
        return status;
    json_decref(*problem);
    *problem = job->reader.finished ? NULL : mx_problem_new(503, "the job's events ended early");
    return job->reader.finished ? MX_FETCH_ANSWERED : MX_FETCH_BROKEN;
}

static mx_fetch_status cancel(remote_job *job, json_t **problem)
{
    g_autofree char *path = mx_remote_path(job->id, "/cancel");
    job->remote.interrupt = -1;
    mx_fetch_status status =
        mx_fetch_run(&(mx_fetch){job->remote.connection->server, "POST", path, .body = -1,
                                 .interrupt = -1, .seconds = CANCEL_SECONDS},
                     problem);
    if (status != MX_FETCH_ANSWERED)
        return status;
    json_decref(*problem);
    return read_events(job, CANCEL_SECONDS, problem);
}

void mx_remote_follow(const mx_remote *remote)
{
    g_autofree char *id = g_strdup(mx_wire_text(remote->report->summary, "id"));
    remote_job job = {.remote = *remote, .id = id};
    json_auto_t *problem = NULL;
    mx_fetch_status status;
    do
        status = read_events(&job, 0, &problem);
    while (await_retry(&job, &status, &problem));
    if (status == MX_FETCH_INTERRUPTED)
        status = cancel(&job, &problem);
    if (status != MX_FETCH_ANSWERED)
        mx_report_end(
            remote->report, "failed",
            mx_problem_new(503, "lost track of job %s: %s", id, mx_wire_text(problem, "detail")));
}
