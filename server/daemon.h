/* Puts the daemon's parts together, runs them, and takes them apart. */
#ifndef MX_SERVER_DAEMON_H
#define MX_SERVER_DAEMON_H

#include <jansson.h>

/* libuv's pool has at most 1,024 threads, and short calls need some. */
#define MX_MOST_WORKERS 1000

typedef struct {
    const char *listen;  /* HOST:PORT */
    const char *data;    /* a folder */
    const char *lessons; /* a folder, or NULL */
    unsigned workers;    /* jobs at once */
} mx_settings;

/* Serves until SIGTERM or SIGINT and returns NULL, or returns a new problem if it cannot start.
 * Once per process: it sizes libuv's pool. */
json_t *mx_daemon_run(const mx_settings *settings);

#endif
