/* A test's own nats-server on loopback, and its workers. */
#ifndef MX_TESTS_API_SUPPORT_CLUSTER_H
#define MX_TESTS_API_SUPPORT_CLUSTER_H

#include "tests/api/support/server.h"

/* Declares a suite whose tests start what they need. A daemon must stop cleanly. */
#define MX_CLUSTER_SUITE(name)                                                                     \
    TestSuite(name, .init = mx_scratch_open, .fini = mx_server_tear_down,                          \
              .timeout = 2 * MX_TEST_SECONDS)

/* A later start takes the same port. */
void mx_broker_start(const char *const *flags);
void mx_broker_kill(void);
/* HOST:PORT */
const char *mx_broker_address(void);

/* Starts a daemon that only coordinates, and counts a worker as lost after 3 s. */
void mx_coordinator_start(const char *const *flags);

/* Starts a worker with one slot and no express slot, unless `flags` say otherwise. */
mx_program *mx_worker_launch(const char *program, const char *name, const char *const *flags);
/* The same, and waits until it has joined. */
mx_program *mx_worker_start(const char *name, const char *const *flags);
/* Sends a signal and waits for the end, which must be clean unless the signal is SIGKILL. */
void mx_worker_stop(mx_program *worker, int signal_number);

/* Its row in /v1/workers, or NULL. */
json_t *mx_worker_row(const char *name);

#endif
