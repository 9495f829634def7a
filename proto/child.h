/* Runs moxid-engine as a child process, within limits that are enforced from outside it: a solver
 * can ignore an interrupt, abort, or take all the memory there is. */
#ifndef MX_PROTO_CHILD_H
#define MX_PROTO_CHILD_H

#include "proto/options.h"

#include <glib.h>

#define MX_MAX_EVENT_BYTES (512U << 20)

typedef struct {
    const char *command;
    const mx_options *options; /* or NULL */
    int input;                 /* a file, which the engine reads from its start; or -1 */
    int cancel;                /* a descriptor that becomes readable to cancel; or -1 */
    const GPtrArray *flags;    /* more words for its command line, or NULL */
    GBytes *evidence;          /* or NULL */
    double seconds;
    int64_t memory; /* MiB */
    /* Gets each event, on the calling thread; it may change it, and keep it with json_incref.
     * Returns false if the event breaks the protocol, which counts as a crash. */
    bool (*on_event)(json_t *event, void *context);
    void *context;
} mx_child;

typedef enum {
    MX_CHILD_EXITED, /* by itself, with status 0 */
    MX_CHILD_CANCELLED,
    MX_CHILD_TIMEOUT,
    MX_CHILD_MEMORY,
    MX_CHILD_CRASHED,
    MX_CHILD_NOT_STARTED,
} mx_child_cause;

typedef struct {
    mx_child_cause cause;
    char detail[256]; /* the same in prose */
} mx_child_end;

/* Blocks until the engine, found beside this program, and all of its workers are gone. Several
 * threads may call it at once. It makes this process the reaper of its orphaned descendants. */
mx_child_end mx_child_run(const mx_child *child);

#endif
