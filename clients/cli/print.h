/* Shows a finished job. Results go to standard output; errors and warnings to standard error. */
#ifndef MX_CLIENTS_CLI_PRINT_H
#define MX_CLIENTS_CLI_PRINT_H

#include "clients/cli/report.h"

#include <stdbool.h>

/* With `as_json`, the output is the job on one line. */
void mx_print_report(const mx_report *report, bool as_json);

#endif
