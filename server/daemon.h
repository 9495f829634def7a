/* Puts the daemon's parts together, runs them, and takes them apart. */
#ifndef MX_SERVER_DAEMON_H
#define MX_SERVER_DAEMON_H

#include "server/settings.h"

/* Serves until SIGTERM or SIGINT and returns NULL, or returns a new problem if it cannot start.
 * Once per process: it sizes libuv's pool. */
json_t *mx_daemon_run(const mx_settings *settings);

#endif
