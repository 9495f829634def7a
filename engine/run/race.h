/* Engines side by side on one query, until the first checked answer. When they outnumber the cores
 * they take turns, paused and resumed by signals. */
#ifndef MX_RUN_RACE_H
#define MX_RUN_RACE_H

#include "engine/run/attempt.h"
#include "engine/run/portfolio.h"

/* Borrows everything. Times are those of g_get_monotonic_time. */
typedef struct {
    mx_attempt attempt;     /* what all entrants share; the race fills in the rest */
    const GArray *entrants; /* of mx_entrant */
    unsigned cores;
    size_t memory; /* the job's, in bytes */
    int64_t deadline;
    int64_t *next_progress; /* when the job may next report progress */
    /* Gets, and releases, the fields of a `progress` event. */
    void (*on_progress)(void *listener, json_t *progress);
    void (*on_warning)(void *listener, const char *kind, const char *message);
    void (*on_deed)(void *listener, const char *engine, json_t *deed);
    void *listener;
} mx_race;

/* A new result: an attempt's with its `engine`, or an `unknown` with `safe_depth`. Sets
 * `*was_cut_short` if an engine was still at work at the deadline. */
json_t *mx_race_run(const mx_race *race, bool *was_cut_short);

#endif
