/* The daemon's settings. One table declares them for flags, the settings file and help. */
#ifndef MX_SERVER_SETTINGS_H
#define MX_SERVER_SETTINGS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Owns its strings, which are NULL where a setting has no value. See settings.c for meanings. */
typedef struct {
    char *listen, *data, *lessons, *solvers;
    int64_t workers, express_slots;
    double express_seconds;

    char *nats, *nats_credentials, *nats_ca, *nats_cert, *nats_key, *cluster, *worker_name;
    int64_t worker_timeout;

    bool allow_anonymous;
    char *public_url, *allow_origin, *tls_cert, *tls_key;

    int64_t max_queued, max_running, max_cores, max_memory, max_attempts;
    double max_timeout;

    int64_t max_connections, idle_timeout, min_free;
    double retention_days; /* 0 for none */
} mx_settings;

#define MX_SETTINGS_LIST_SEPARATORS " \t,;"

typedef enum { MX_ROLE_DAEMON = 1, MX_ROLE_WORKER = 2, MX_ROLE_TOKEN = 4 } mx_role;

/* What is particular to one of the program's commands. */
typedef struct {
    const char *operands, *summary, *epilogue; /* for --help */
    const GOptionEntry *flags;
    mx_role role; /* which of the settings it has flags for */
} mx_command_line;

/* Takes the flags out of `*words`, reads the file that --config names, and lets flags override it.
 * Returns NULL or a new problem; either way the caller clears `settings`. Exits after --help. */
json_t *mx_settings_read(mx_settings *settings, const mx_command_line *command, char ***words);
void mx_settings_clear(mx_settings *settings);

#endif
