/* One run of a stored job, and the outbox in which its events wait to be stored. */
#ifndef MX_SERVER_JOBS_RUN_H
#define MX_SERVER_JOBS_RUN_H

#include "proto/call.h"
#include "server/store/records.h"
#include "server/store/store.h"

typedef struct {
    mx_event_record record; /* its kind is interned, and it owns its data */
    /* For the metrics, interned; "" where they do not apply: */
    const char *verdict, *engine, *warning;
} mx_run_event;

/* The caller sets the first five fields. */
typedef struct {
    mx_store *store;
    const mx_folder *folder;
    const char *id;
    /* On the thread that adds it, when an event has come into the empty outbox. */
    void (*has_events)(void *context);
    void *context;

    /* These belong to whoever carries the run out, until it returns. */
    mx_call_status status;
    json_t *problem; /* why it failed */
    mx_usage usage;
    gint64 began, next_progress;
    const char *worker, *versions; /* of another machine, interned; or NULL */
    bool is_lost;                  /* with that machine */

    GMutex lock;
    GPtrArray *outbox; /* of mx_run_event; or NULL */
} mx_run;

void mx_run_init(mx_run *run);
void mx_run_clear(mx_run *run);

/* On a pool thread: reads a stored job's options, and its queries as a new array unless `queries`
 * is NULL. Returns NULL or a new problem. */
json_t *mx_run_load(mx_store *store, const char *id, mx_options *options, json_t **queries);

/* Before each run, of which there can be several. */
void mx_run_begin(mx_run *run);
/* Runs it on this machine, and blocks. `cancel` becomes readable when it should stop. */
void mx_run_check(mx_run *run, int cancel);
/* Puts an event in the outbox of the run that is its context. It may wait for the disk. */
mx_call_text_listener mx_run_add_event;
/* On the store thread, in place of a run: makes every query unknown. */
void mx_run_give_up(mx_run *run, mx_db *db, int64_t attempts);

/* Empties the outbox. Returns its events, which the caller releases, or NULL for none. */
GPtrArray *mx_run_take_events(mx_run *run);
/* Takes events that could not be stored, and puts them back in front, except for progress. */
void mx_run_return_events(mx_run *run, GPtrArray *events);

#endif
