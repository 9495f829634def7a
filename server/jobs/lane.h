/* A fair queue in front of a fixed share of libuv's pool. libuv's own queue cannot be reordered,
 * nor keep threads free for short work. Everything but `run` happens on the loop thread. */
#ifndef MX_SERVER_JOBS_LANE_H
#define MX_SERVER_JOBS_LANE_H

#include "server/jobs/rota.h"

#include <uv.h>

typedef struct mx_lane mx_lane;

/* The caller sets the first four fields and zeroes the rest, and keeps it until `done`. */
typedef struct {
    /* On a pool thread. `cancel` becomes readable when it should stop. */
    void (*run)(int cancel, void *context);
    /* Exactly once. `ran` is false if the work was cancelled while it waited. */
    void (*done)(bool ran, void *context);
    void *context;
    const char *user; /* interned */

    mx_lane *lane;             /* while it waits or runs */
    struct mx_lane_slot *slot; /* while it runs */
    mx_ticket ticket;
} mx_work;

/* The pool must have a thread for each slot of each lane. Returns NULL with errno set if there are
 * not enough descriptors. The last `spare` free slots go only to users who have none. */
mx_lane *mx_lane_new(uv_loop_t *loop, unsigned slots, unsigned spare);
/* Nothing may be waiting or running. */
void mx_lane_free(mx_lane *lane);

/* A closed lane cancels the work at once. */
void mx_lane_push(mx_lane *lane, mx_work *work);

/* Does nothing to work that is done, or was never pushed. */
void mx_lane_cancel(mx_work *work);

/* Cancels all work, now and to come. */
void mx_lane_close(mx_lane *lane);

bool mx_lane_is_idle(const mx_lane *lane);

#endif
