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
     * Returns false if the event breaks the protocol, which counts as a crash. `whole` is NULL
     * unless the event was skimmed, and then its full text, without the member "event". */
    bool (*on_event)(json_t *event, const char *whole, void *context);
    void *context;
    bool skims; /* large results go through mx_skim */
} mx_child;

typedef enum {
    MX_CHILD_EXITED, /* by itself, with status 0 */
    MX_CHILD_CANCELLED,
    MX_CHILD_TIMEOUT,
    MX_CHILD_MEMORY,
    MX_CHILD_CRASHED,
    MX_CHILD_NOT_STARTED,
} mx_child_cause;

/* Of all the engine's processes together. */
typedef struct {
    double cpu_seconds;
    int64_t peak_bytes;
} mx_usage;

typedef struct {
    mx_child_cause cause;
    mx_usage usage;
    char detail[256]; /* the same in prose */
} mx_child_end;

/* Blocks until the engine, found beside this program, and all of its workers are gone. Several
 * threads may call it at once. It makes this process the reaper of its orphaned descendants. */
mx_child_end mx_child_run(const mx_child *child);

#endif
