/* Users' names, and class lists of them. These functions return NULL or a new problem. */
#ifndef MX_SERVER_ACCESS_ROSTER_H
#define MX_SERVER_ACCESS_ROSTER_H

#include <glib.h>
#include <jansson.h>

/* Appends `text` to `names` as a new string: trimmed, and in Unicode's composed form. */
json_t *mx_roster_add(GPtrArray *names, const char *text);

/* Appends the names in a file, or in standard input for "-". It has a name on each line, or is CSV
 * whose header has a column called name, username, login or email. No name may come twice. */
json_t *mx_roster_read(GPtrArray *names, const char *path);

#endif
