#include "clients/cli/remote.h"

#include "clients/cli/fetch.h"
#include "clients/cli/sse.h"
#include "clients/cli/terminal.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <poll.h>

#define RETRY_MILLISECONDS 250
#define MOST_RETRIES 120
#define CANCEL_SECONDS 5

typedef struct {
    const char *server;
    const char *id;
    int interrupt;
    mx_report *report;
    int64_t last_event;
} remote_job;

static char *job_path(const remote_job *job, const char *tail)
{
    g_autofree char *id = g_uri_escape_string(job->id, NULL, FALSE);
    return g_strdup_printf("/v1/jobs/%s/%s", id, tail);
}

/* Reads events over one connection. Answered means that `done` came. */
static mx_fetch_status read_events(remote_job *job, double seconds, json_t **problem)
{
    g_autofree char *path = job_path(job, "events");
    g_autofree char *header = g_strdup_printf("Last-Event-ID: %" G_GINT64_FORMAT, job->last_event);
    mx_sse reader = {
        .listener = mx_report_event, .context = job->report, .last_id = job->last_event};
    mx_fetch_status status = mx_fetch_run(
        &(mx_fetch){job->server, "GET", path, header, .body = -1, .interrupt = job->interrupt,
                    .seconds = seconds, .on_data = mx_sse_read, .context = &reader},
        problem);
    job->last_event = reader.last_id;
    if (!reader.finished && status != MX_FETCH_ANSWERED)
        return status;
    json_decref(*problem);
    *problem = reader.finished ? NULL : mx_problem_new(503, "the job's events ended early");
    return reader.finished ? MX_FETCH_ANSWERED : MX_FETCH_BROKEN;
}

static mx_fetch_status follow(remote_job *job, json_t **problem)
{
    for (int retries = 0;; retries++) {
        int64_t earlier = job->last_event;
        mx_fetch_status status = read_events(job, 0, problem);
        if (job->last_event != earlier)
            retries = 0;
        if (status != MX_FETCH_BROKEN || retries == MOST_RETRIES)
            return status;
        json_decref(g_steal_pointer(problem));
        mx_terminal_status("the connection broke; trying again");
        if (poll(&(struct pollfd){job->interrupt, POLLIN, 0}, 1, RETRY_MILLISECONDS) > 0)
            return MX_FETCH_INTERRUPTED;
    }
}

static mx_fetch_status cancel(remote_job *job, json_t **problem)
{
    g_autofree char *path = job_path(job, "cancel");
    job->interrupt = -1;
    mx_fetch_status status = mx_fetch_run(&(mx_fetch){job->server, "POST", path, .body = -1,
                                                      .interrupt = -1, .seconds = CANCEL_SECONDS},
                                          problem);
    if (status != MX_FETCH_ANSWERED)
        return status;
    json_decref(*problem);
    return read_events(job, CANCEL_SECONDS, problem);
}

static void see_through(remote_job *job)
{
    json_auto_t *problem = NULL;
    mx_fetch_status status = follow(job, &problem);
    if (status == MX_FETCH_INTERRUPTED)
        status = cancel(job, &problem);
    if (status != MX_FETCH_ANSWERED)
        mx_report_end(job->report, "failed",
                      mx_problem_new(503, "lost track of job %s: %s", job->id,
                                     mx_wire_text(problem, "detail")));
}

void mx_remote_check(const char *server, int task, json_t *options, int interrupt,
                     mx_report *report)
{
    g_autofree char *path = mx_fetch_path("/v1/jobs", options);
    json_auto_t *reply = NULL;
    mx_fetch_status status = mx_fetch_run(
        &(mx_fetch){server, "POST", path, .body = task, .interrupt = interrupt}, &reply);
    const char *id = mx_wire_text(reply, "id");
    if (status == MX_FETCH_INTERRUPTED)
        mx_report_end(report, "cancelled", NULL);
    else if (status != MX_FETCH_ANSWERED)
        mx_report_end(report, "failed", json_incref(reply));
    else if (!*id)
        mx_report_end(report, "failed",
                      mx_problem_new(500, "%s answered, but not as moxid does", server));
    else
        see_through(
            &(remote_job){.server = server, .id = id, .interrupt = interrupt, .report = report});
}
