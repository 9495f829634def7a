/* Runs a job on a daemon. */
#ifndef MX_CLIENTS_CLI_REMOTE_H
#define MX_CLIENTS_CLI_REMOTE_H

#include "clients/cli/report.h"

/* As mx_local_check. It follows the job across a short break in the connection, such as a restart
 * of the daemon. */
void mx_remote_check(const char *server, int task, json_t *options, int interrupt,
                     mx_report *report);

#endif
