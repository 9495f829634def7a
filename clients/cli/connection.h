/* Which daemon a command talks to, and how, from its flags and the environment. */
#ifndef MX_CLIENTS_CLI_CONNECTION_H
#define MX_CLIENTS_CLI_CONNECTION_H

#include <glib.h>
#include <stdbool.h>

typedef enum {
    MX_SERVER_OPTIONAL = 1, /* the command can also run on this machine */
    MX_SERVER_AWAITED = 2,  /* it waits for jobs, and so must outlast a broken connection */
} mx_connection_use;

/* Starts as all zeros. Owns its strings. */
typedef struct {
    char *server; /* NULL to run here */
    char *token, *ca_file;
    int retry_seconds; /* for how long a daemon that is out of reach is tried again */
    gboolean is_local;
    unsigned uses;
} mx_connection;

/* Appends the flags that fill `connection` to `flags`, an array of GOptionEntry. `uses` is a set of
 * mx_connection_use. */
void mx_connection_add_flags(mx_connection *connection, unsigned uses, GArray *flags);

/* After the flags are parsed: takes what they left open from the environment, and sets up access
 * for all requests. On bad usage it prints the cause and returns false. */
bool mx_connection_settle(mx_connection *connection);

void mx_connection_clear(mx_connection *connection);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_connection, mx_connection_clear)

#endif
