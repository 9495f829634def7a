/* Removing what is not wanted: deleted and expired jobs, and what a crash left behind. A job's
 * files go only once its removal is committed. For the loop thread. */
#ifndef MX_SERVER_STORE_UPKEEP_H
#define MX_SERVER_STORE_UPKEEP_H

#include "server/store/store.h"

/* The caller sets the first three fields, zeroes the rest, and keeps it until the store is idle. */
typedef struct {
    mx_store *store;
    const mx_folder *folder;
    double retention_days; /* 0 for none */
    bool is_busy;
} mx_upkeep;

/* Removes the files of jobs that a crash left half added or half deleted. Before any upload. */
void mx_upkeep_tidy(mx_upkeep *upkeep);

/* Removes some expired jobs, shrinks the database, and restores the reserve. Call it often. */
void mx_upkeep_sweep(mx_upkeep *upkeep);

/* Removes a job that is not live. `done` borrows a problem, or gets NULL. */
void mx_upkeep_delete(mx_upkeep *upkeep, const char *id,
                      void (*done)(json_t *problem, void *context), void *context);

#endif
