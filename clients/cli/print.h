/* Shows jobs and problems. Results go to standard output; errors and warnings to standard error. */
#ifndef MX_CLIENTS_CLI_PRINT_H
#define MX_CLIENTS_CLI_PRINT_H

#include "clients/cli/report.h"

#include <stdbool.h>

/* With `as_json`, the output is the job on one line. */
void mx_print_report(const mx_report *report, bool as_json);

/* On one line. */
void mx_print_json(const json_t *value);

/* `file`, and :line:column if `object` has them. The caller releases it with g_free. */
char *mx_print_place(const char *file, const json_t *object);

void mx_print_warning(const char *file, const json_t *warning);

/* Returns the exit code that the problem calls for. */
mx_exit mx_print_problem(const char *file, const json_t *problem);

/* "SYSTEM: QUERY: VERDICT" for a result or a finding, in the words that suit its question. The
 * caller frees it. */
char *mx_print_outcome(const json_t *result);

#endif
