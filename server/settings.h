/* The daemon's settings. One table declares them for flags, the settings file and help. */
#ifndef MX_SERVER_SETTINGS_H
#define MX_SERVER_SETTINGS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Owns its strings, which are NULL where a setting has no value. See settings.c for meanings. */
typedef struct {
    char *listen, *data, *lessons;
    int64_t workers, express_slots;
    double express_seconds;

    bool allow_anonymous;
    char *public_url, *allow_origin, *tls_cert, *tls_key;

    int64_t max_queued, max_running, max_cores, max_memory, max_attempts;
    double max_timeout;

    int64_t max_connections, idle_timeout, min_free;
    double retention_days; /* 0 for none */
} mx_settings;

#define MX_SETTINGS_LIST_SEPARATORS " \t,;"

/* What is particular to one of the program's commands. */
typedef struct {
    const char *operands, *summary, *epilogue; /* for --help */
    const GOptionEntry *flags;
    bool serves; /* it has a flag for each setting, and not only for `data` */
} mx_command_line;

/* Takes the flags out of `*words`, reads the file that --config names, and lets flags override it.
 * Returns NULL or a new problem; either way the caller clears `settings`. Exits after --help. */
json_t *mx_settings_read(mx_settings *settings, const mx_command_line *command, char ***words);
void mx_settings_clear(mx_settings *settings);

#endif
