/* Who runs when. Workers take users' jobs in turn. A job that finds no free worker also gets one
 * short try in an express slot, without losing its place. The try is an ordinary run with the job's
 * own limits, which is cut short, so it becomes the real run if a worker comes free meanwhile.
 * Everything but `run` happens on the loop thread. */
#ifndef MX_SERVER_JOBS_SCHEDULE_H
#define MX_SERVER_JOBS_SCHEDULE_H

#include "server/jobs/lane.h"
#include "server/metrics.h"
#include "server/settings.h"

typedef struct mx_schedule mx_schedule;

/* Each gets the turn's `context`. */
typedef struct {
    /* On a pool thread. `cancel` becomes readable when it should stop. False if it did so. */
    bool (*run)(int cancel, void *context);
    /* The run that is starting, going on or just over is the real one. At most once. */
    void (*confirmed)(void *context);
    /* A try was cut short, and whatever it found is to be forgotten. */
    void (*discarded)(void *context);
    /* The turn is over, whether it ran or not. Exactly once. */
    void (*ended)(void *context);
} mx_runner;

/* The caller sets the first three fields and zeroes the rest, and keeps it until `ended`. */
typedef struct {
    const char *user; /* interned */
    void *context;
    bool may_try;

    mx_schedule *schedule; /* until it ends */
    mx_ticket for_worker, for_try;
    mx_work work;
    gint64 began; /* when its last run did, on the monotonic clock */
    bool has_worker, is_trying, is_cut, is_withdrawn, ran_to_end;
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

/* How many turns have a worker, and how many of a user's, or of all for NULL, wait for one. */
unsigned mx_schedule_working(const mx_schedule *schedule);
unsigned mx_schedule_waiting(const mx_schedule *schedule, const char *user);
/* 1 is next, and 0 does not wait. For a NULL `turn`, where a new one would be. */
unsigned mx_schedule_position(mx_schedule *schedule, const char *user, const mx_turn *turn);

#endif
