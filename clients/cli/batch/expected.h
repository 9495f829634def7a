/* The table of expected verdicts. See docs/cli.md for its form. */
#ifndef MX_CLIENTS_CLI_BATCH_EXPECTED_H
#define MX_CLIENTS_CLI_BATCH_EXPECTED_H

#include <glib.h>
#include <jansson.h>

typedef struct {
    char *query;         /* NULL for the queries that no other row names */
    const char *verdict; /* reachable, unreachable, open or error */
    unsigned line;
} mx_expectation;

/* Reads the table at `path`, whose files must all be in `folder`. Returns a new map from each file,
 * relative to `folder`, to a GArray of its mx_expectation; or NULL with a new `*problem`. */
GHashTable *mx_expected_read(const char *path, const char *folder, json_t **problem);

#endif
