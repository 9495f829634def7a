/* One run of a batch: one file with one engine. */
#ifndef MX_CLIENTS_CLI_BATCH_RUN_H
#define MX_CLIENTS_CLI_BATCH_RUN_H

#include "clients/cli/batch/plan.h"

/* Takes the job from the journal if the plan allows that, and otherwise runs and records it.
 * Returns it as a new object without its evidence, of which only a trace's `length` is left; one
 * from the journal has `"recalled": true`. Several threads may call this at once. */
json_t *mx_run_perform(const mx_plan *plan, guint number, int interrupt);

#endif
