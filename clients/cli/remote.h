/* Runs a job on a daemon. Whatever goes wrong ends the report. */
#ifndef MX_CLIENTS_CLI_REMOTE_H
#define MX_CLIENTS_CLI_REMOTE_H

#include "clients/cli/connection.h"
#include "clients/cli/report.h"

/* Borrows everything. */
typedef struct {
    const mx_connection *connection;
    mx_report *report;
    int interrupt; /* a descriptor that becomes readable to cancel the job; or -1 */
} mx_remote;

/* Submits a task, with `options` as for mx_local_check, and waits for as long as the daemon's queue
 * is full. Returns whether it was accepted; the report then has the job's `id`. With `insists`, a
 * submission that gets no answer is sent again, which at worst runs the task twice. */
bool mx_remote_submit(const mx_remote *remote, int task, json_t *options, bool insists);

/* Gathers the events of the job whose `id` the report has, from the first to the last, across
 * breaks in the connection such as a restart of the daemon. */
void mx_remote_follow(const mx_remote *remote);

/* "/v1/jobs/ID" and `tail`. The caller releases it with g_free. */
char *mx_remote_path(const char *id, const char *tail);

#endif
