/* Writes a finished job's evidence to the files that the command line names. */
#ifndef MX_CLIENTS_CLI_SAVE_H
#define MX_CLIENTS_CLI_SAVE_H

#include "clients/cli/report.h"

#include <glib.h>
#include <stdbool.h>

enum { MX_FORM_COUNT = 5 };

/* All zeros asks for nothing. Owns its strings. */
typedef struct {
    char *files[MX_FORM_COUNT];
    char *result; /* an index, as text */
    gboolean is_compact;
} mx_save_plan;

/* Appends the flags that fill `plan` to `flags`, an array of GOptionEntry. */
void mx_save_add_flags(mx_save_plan *plan, GArray *flags);
void mx_save_plan_clear(mx_save_plan *plan);

/* NULL, or why the plan does not suit a check of this many files. */
const char *mx_save_complaint(const mx_save_plan *plan, guint file_count);

/* The daemon at `server` renders its own job; with NULL the engine does, from `task`. Evidence that
 * the job lacks gets a warning, and its file is left alone. */
mx_exit mx_save_evidence(const mx_save_plan *plan, const char *server, int task,
                         const mx_report *report);

#endif
