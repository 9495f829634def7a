/* The two ways to use the engine: a short call that has one answer, and a check that has events.
 * Both block, and both take `input` and `cancel` as mx_child does. */
#ifndef MX_PROTO_CALL_H
#define MX_PROTO_CALL_H

#include "proto/child.h"

#include <glib.h>

/* A short call's limits. The option `memory` can raise the second. */
#define MX_SHORT_CALL_SECONDS 60
#define MX_SHORT_CALL_MEMORY 4096

typedef enum { MX_CALL_DONE, MX_CALL_FAILED, MX_CALL_CANCELLED } mx_call_status;

/* "done", "failed" or "cancelled": the status of a job whose check ended so. */
const char *mx_call_status_name(mx_call_status status);

/* Runs a command such as describe or validate. `*reply` becomes the engine's answer if done, and
 * otherwise a problem; the caller releases it. `options` may be NULL. */
mx_call_status mx_call_ask(const char *command, const mx_options *options, int input, int cancel,
                           json_t **reply);

/* A short call with more to say, as render, verify and convert have. Borrows everything. */
typedef struct {
    const char *command;
    const mx_options *options;
    const GPtrArray *flags; /* of texts such as "--to=vcd"; or NULL */
    int input, cancel;
    GBytes *evidence; /* or NULL */
    double seconds;   /* 0 for MX_SHORT_CALL_SECONDS */
    int64_t memory;   /* 0 for MX_SHORT_CALL_MEMORY */
} mx_call_question;

/* As mx_call_ask. */
mx_call_status mx_call_put(const mx_call_question *question, json_t **reply);

/* Gets a "progress", "warning", "explain" or "result". It may keep `data` with json_incref. */
typedef void mx_call_listener(const char *kind, json_t *data, void *context);

/* For a caller that passes events on unread. `text` is all of the data, but of a large result
 * `outside` has only what mx_skim gives. It borrows both. */
typedef void mx_call_text_listener(const char *kind, const json_t *outside, const char *text,
                                   void *context);

typedef struct {
    const mx_options *options;
    int input, cancel;
    json_t *queries; /* as validate listed them */
    mx_call_listener *listener;
    mx_call_text_listener *text_listener; /* in place of `listener` */
    void *context;
    mx_usage *usage; /* gets what the check used, unless NULL */
} mx_call_job;

/* Checks a task. If done, the listener has had one result for each query: `unknown` where the
 * engine was stopped or crashed first. If failed, `*problem` says why; the caller releases it. */
mx_call_status mx_call_check(const mx_call_job *job, json_t **problem);

#endif
