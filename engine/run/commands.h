/* The commands of moxid-engine. Each emits its events and returns the exit status. */
#ifndef MX_RUN_COMMANDS_H
#define MX_RUN_COMMANDS_H

#include "engine/model/flat.h"
#include "engine/read/claim.h"
#include "proto/options.h"

/* Borrows everything. */
typedef struct {
    const mx_options *options;
    int64_t started;    /* by g_get_monotonic_time */
    mx_task *task;      /* NULL for describe */
    GPtrArray *queries; /* of mx_query: those that the options select */

    /* For render, verify and convert. Each is NULL unless it was given. */
    const char *to, *result, *verbosity;
    const char *semantics; /* in place of the evidence's own */
    const GString *evidence;

    const mx_sexp *fields; /* for step: the JSON object that the task came in */
} mx_request;

int mx_command_describe(const mx_request *request);
int mx_command_validate(const mx_request *request);
int mx_command_check(const mx_request *request);
int mx_command_render(const mx_request *request);
int mx_command_verify(const mx_request *request);
int mx_command_convert(const mx_request *request);
int mx_command_bounds(const mx_request *request);
int mx_command_step(const mx_request *request);

/* Reads a request for a step into `fields`, which lives in `arena`, and leaves its task in `body`.
 * Returns 0, or the exit status after an `error`. */
int mx_step_unwrap(mx_arena *arena, GString *body, mx_sexp *fields);

/* Reads the request's evidence, for a listener that needs only its functions and their context.
 * Returns 0, or the exit status after an `error`. */
int mx_request_read_claims(const mx_request *request, mx_claim_listener listener);

bool mx_request_has_bands(const mx_request *request);
/* Whether the options' bands fit each selected query. Returns 0, or the exit status after an
 * `error`. */
int mx_request_check_bands(const mx_request *request);

/* The flat system of one of the selected queries, under the semantics and the checked bands that
 * the options ask for. The caller frees it. */
mx_flat *mx_request_flatten(const mx_request *request, guint index);
/* The same with the bands read, but not applied. */
mx_flat *mx_request_flatten_with_bands(const mx_request *request, guint index);

/* A new {index, system, query}, with `ltl`, `deadlock` and `given` where they apply. */
json_t *mx_query_to_json(const mx_request *request, guint index);

#endif
