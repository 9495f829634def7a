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

/* These emit an `error` and return MX_EXIT_REFUSED. */
int mx_refuse_option(const char *option, const char *format, ...) G_GNUC_PRINTF(2, 3);
int mx_refuse_source(const char *source, const mx_fault *fault);

#endif
