/* Which files make up a batch. */
#ifndef MX_CLIENTS_CLI_BATCH_TASKS_H
#define MX_CLIENTS_CLI_BATCH_TASKS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Borrows everything. */
typedef struct {
    const char *folder;
    GHashTable *listed;    /* its keys are tasks whatever their names end in; or NULL */
    bool is_only_listed;   /* the folder is not searched for more */
    char *const *patterns; /* a task must match one of them; or NULL */
} mx_task_search;

/* Returns a new, sorted array of paths relative to the folder, at least one; or NULL with a new
 * `*problem`. */
GPtrArray *mx_tasks_find(const mx_task_search *search, json_t **problem);

#endif
