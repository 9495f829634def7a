/* The engine's output: one JSON object per line. */
#ifndef MX_RUN_EVENTS_H
#define MX_RUN_EVENTS_H

#include "engine/read/task.h"

#include <jansson.h>

enum { MX_EXIT_REFUSED = 2 };

/* Writes `line` to a descriptor and releases it. Ends the process if nobody reads. */
void mx_send(int descriptor, json_t *line);

/* Writes an event to standard output, and releases `fields`. */
void mx_emit(const char *event, json_t *fields);

#define MX_PLAIN_TEXT "text/plain; charset=utf-8"

/* Emits a `document`, and returns the exit status. */
int mx_emit_document(const char *media_type, const GString *text);

/* A new {line, column}. */
json_t *mx_place_to_json(const char *source, const mx_fault *fault);

/* These emit an `error` and return MX_EXIT_REFUSED. */
int mx_refuse_option(const char *option, const char *format, ...) G_GNUC_PRINTF(2, 3);
int mx_refuse_source(const char *source, const mx_fault *fault);
int mx_refuse_evidence(const char *source, const mx_fault *fault);
/* For evidence that a job does not have. */
int mx_refuse_absent(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
