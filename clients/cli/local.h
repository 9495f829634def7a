/* Runs a job on this machine, as the daemon would. */
#ifndef MX_CLIENTS_CLI_LOCAL_H
#define MX_CLIENTS_CLI_LOCAL_H

#include "clients/cli/report.h"

/* `options` maps the names of the options that were given to valid text. The job is cancelled when
 * `interrupt` becomes readable. */
void mx_local_check(int task, json_t *options, int interrupt, mx_report *report);

#endif
