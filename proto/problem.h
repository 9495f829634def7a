/* Errors, as RFC 9457 problem documents: {type, title, status, detail, ...}. Every function
 * returns a new object, which the caller releases with json_decref. */
#ifndef MX_PROTO_PROBLEM_H
#define MX_PROTO_PROBLEM_H

#include <glib.h>
#include <jansson.h>

/* `status` is an HTTP status; the rest makes the detail. */
json_t *mx_problem_new(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A 400 that names the option or parameter at fault. */
json_t *mx_problem_of_option(const char *option, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "cannot ACTION: CAUSE", as a 507 if the disk is full and a 500 otherwise. */
json_t *mx_problem_of_errno(int code, const char *action);

/* The 413 for a task of more than MX_MAX_TASK_BYTES. */
json_t *mx_problem_too_large(void);

/* From the engine's `error` event, keeping its position and option. */
json_t *mx_problem_of_event(json_t *event);

#endif
