/* Performs a batch's runs, several at a time, and shows how far it has come. */
#ifndef MX_CLIENTS_CLI_BATCH_POOL_H
#define MX_CLIENTS_CLI_BATCH_POOL_H

#include "clients/cli/batch/plan.h"
#include "clients/cli/exit.h"

/* Puts each run's job in `jobs`, which has a NULL for each at first. Returns success if all were
 * performed. It stops early, and says why, when `interrupt` becomes readable or a run fails in a
 * way that every other would too. */
mx_exit mx_pool_run(const mx_plan *plan, int interrupt, GPtrArray *jobs);

#endif
