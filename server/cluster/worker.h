/* The command moxid worker, which runs a daemon's jobs on this machine. */
#ifndef MX_SERVER_CLUSTER_WORKER_H
#define MX_SERVER_CLUSTER_WORKER_H

#include <jansson.h>

/* Runs until SIGTERM or SIGINT. Returns NULL or a new problem. */
json_t *mx_worker_command(char ***words);

#endif
