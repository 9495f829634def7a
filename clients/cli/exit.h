/* The program's exit codes. */
#ifndef MX_CLIENTS_CLI_EXIT_H
#define MX_CLIENTS_CLI_EXIT_H

#include <jansson.h>

typedef enum {
    MX_EXIT_SUCCESS = 0, /* for a check: every query is unreachable */
    MX_EXIT_REACHABLE = 1,
    MX_EXIT_INVALID = 1, /* of evidence */
    MX_EXIT_WRONG = 1,   /* of a verdict in a batch */
    MX_EXIT_BAD_INPUT = 2,
    MX_EXIT_UNKNOWN = 3,
    MX_EXIT_FAILURE = 4,
} mx_exit;

/* The first that applies of: failure, bad input, reachable, unknown, success. */
mx_exit mx_exit_worse(mx_exit one, mx_exit other);

/* Bad input or failure, by the status of a problem. */
mx_exit mx_exit_of_problem(const json_t *problem);

#endif
