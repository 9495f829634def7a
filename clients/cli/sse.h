/* Reads Server-Sent Events, as the daemon writes them, from text that arrives in pieces. */
#ifndef MX_CLIENTS_CLI_SSE_H
#define MX_CLIENTS_CLI_SSE_H

#include "proto/call.h"

#include <glib.h>

/* The caller sets the first two fields and zeroes the rest. One reader serves one connection. */
typedef struct {
    mx_call_listener *listener;
    void *context;

    int64_t last_id; /* of the last whole event */
    bool finished;   /* `done` has come */
    size_t searched; /* how much of the text is known to hold no end of an event */
} mx_sse;

/* Hands each whole event in `text` to the listener, and removes it. `context` is an mx_sse. */
void mx_sse_read(GString *text, void *context);

#endif
