/* Who runs when. Workers take users' jobs in turn. A job that finds no free worker also gets one
 * short try in an express slot, without losing its place. The try is an ordinary run with the job's
 * own limits, which is cut short, so on this machine it becomes the real run if a worker comes free
 * meanwhile. Slots here are filled before those of other machines. For the loop thread. */
#ifndef MX_SERVER_JOBS_SCHEDULE_H
#define MX_SERVER_JOBS_SCHEDULE_H

#include "server/jobs/lane.h"
#include "server/jobs/run.h"
#include "server/metrics.h"
#include "server/settings.h"

typedef struct mx_schedule mx_schedule;

/* Each gets the turn's `context`. */
typedef struct {
    /* The run that is starting, going on or just over is the real one. At most once. */
    void (*confirmed)(void *context);
    /* A try was cut short, and whatever it found is to be forgotten. */
    void (*discarded)(void *context);
    /* The turn is over, whether it ran or not. Exactly once. */
    void (*ended)(void *context);
} mx_runner;

typedef enum { MX_HERE, MX_ELSEWHERE, MX_PLACE_COUNT } mx_place;

/* The caller sets the first five fields and zeroes the rest, and keeps it until `ended`. */
typedef struct {
    const char *user; /* interned */
    mx_run *run;
    void *context;
    bool may_try;
    bool goes_first; /* among its user's */

    mx_schedule *schedule; /* until it ends */
    mx_ticket for_worker, for_try;
    mx_place worker_place, try_place;
    mx_work work;
    struct mx_lease *lease; /* in place of `work`, while it is elsewhere */
    gint64 began;           /* when its run did, on the monotonic clock; 0 while that is on offer */
    bool has_worker, is_trying, is_cut, is_withdrawn;
} mx_turn;

/* Borrows its arguments, and starts paused. NULL with errno set if descriptors are lacking. */
mx_schedule *mx_schedule_new(uv_loop_t *loop, const mx_settings *settings, const mx_runner *runner,
                             mx_metrics *metrics);
/* Every turn must have ended. Its memory is released when the loop next runs. */
void mx_schedule_free(mx_schedule *schedule);

/* While it is paused, nothing starts. */
void mx_schedule_pause(mx_schedule *schedule, bool is_paused);

void mx_schedule_add(mx_schedule *schedule, mx_turn *turn);
/* Ends it: at once if it only waits. Does nothing if it has ended. */
void mx_schedule_withdraw(mx_turn *turn);

/* How many turns have a worker in a place, and how many of a user's, or of all for NULL, wait. */
unsigned mx_schedule_working(const mx_schedule *schedule, mx_place place);
unsigned mx_schedule_waiting(const mx_schedule *schedule, const char *user);
/* 1 is next, and 0 does not wait. For a NULL `turn`, where a new one would be. */
unsigned mx_schedule_position(mx_schedule *schedule, const char *user, const mx_turn *turn);

/* The other machines. Neither function may call back into the schedule before it returns. */
typedef struct {
    unsigned slots, express_slots;
    struct mx_lease *(*offer)(mx_turn *turn, void *context);
    void (*stop)(struct mx_lease *lease);
    void *context;
} mx_elsewhere;

/* Call it again whenever the numbers change. */
void mx_schedule_extend(mx_schedule *schedule, const mx_elsewhere *elsewhere);
/* A machine has begun the run that was offered. */
void mx_schedule_taken(mx_turn *turn);
/* Once for each offer. Unless its run came to an end, that has the status MX_CALL_CANCELLED. */
void mx_schedule_returned(mx_turn *turn);

#endif
