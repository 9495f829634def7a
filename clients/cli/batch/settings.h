/* The command line of moxi batch. */
#ifndef MX_CLIENTS_CLI_BATCH_SETTINGS_H
#define MX_CLIENTS_CLI_BATCH_SETTINGS_H

#include "clients/cli/connection.h"

#include <jansson.h>

/* Owns everything. A flag that was not given is NULL. */
typedef struct {
    GStrv folders;      /* exactly one */
    GPtrArray *engines; /* at least one, each once */
    GStrv patterns;
    char *expected, *journal, *csv, *junit;
    gboolean is_only_listed, resumes, reruns_unknown;
    int jobs;
    json_t *options;
    mx_connection connection;
} mx_batch_settings;

/* On bad usage it prints the cause and returns false. Either way the caller clears `settings`. */
bool mx_batch_settings_parse(mx_batch_settings *settings, char **words);
void mx_batch_settings_clear(mx_batch_settings *settings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_batch_settings, mx_batch_settings_clear)

#endif
