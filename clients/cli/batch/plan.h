/* A batch: each of its files, run with each of its engines. */
#ifndef MX_CLIENTS_CLI_BATCH_PLAN_H
#define MX_CLIENTS_CLI_BATCH_PLAN_H

#include "clients/cli/batch/journal.h"
#include "clients/cli/connection.h"

/* Borrows everything. */
typedef struct {
    const char *folder;
    const GPtrArray *files; /* relative to the folder */
    const GPtrArray *engines;
    GHashTable *expected; /* as mx_expected_read gives it; or NULL */
    json_t *options;      /* the texts of those that were given, but for the engine */
    const mx_connection *connection;
    const char *checker; /* as for mx_journal_key_of */
    mx_journal *journal; /* may be NULL, unless one of the next two is set */
    bool resumes, reruns_unknown;
    unsigned jobs; /* at once */
} mx_plan;

/* Runs are numbered by file, and within a file by engine. */
static inline guint mx_plan_run_count(const mx_plan *plan)
{
    return plan->files->len * plan->engines->len;
}

#endif
