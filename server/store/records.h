/* What happens to a job in the database. These functions run on the store thread. JSON goes in and
 * out as text, so that a result is never parsed again. Each change of status adds its event. */
#ifndef MX_SERVER_STORE_RECORDS_H
#define MX_SERVER_STORE_RECORDS_H

#include "server/store/db.h"

#include <glib.h>

typedef struct {
    const char *id, *owner, *options, *queries;
    const char *cache_key; /* or NULL */
    int64_t position;
} mx_new_record;

void mx_records_add(mx_db *db, const mx_new_record *job);
/* `began` is in microseconds since 1970. Counts as an attempt. */
void mx_records_start(mx_db *db, const char *id, int64_t began);
/* Marks a running job as queued. Unless its run `has_failed`, that was no attempt. */
void mx_records_interrupt(mx_db *db, const char *id, bool has_failed);

typedef struct {
    const char *status;
    const char *error; /* a problem, or NULL */
    const char *usage;
    const char *versions; /* NULL keeps those that came with cached results */
    const char *build;    /* of the engine: the cache reuses a job for no other */
} mx_ending;

void mx_records_finish(mx_db *db, const char *id, const mx_ending *ending);

typedef struct {
    const char *kind;
    int64_t result; /* the index of the query that it answers, or -1 */
    bool is_decided;
    const char *data; /* or NULL, and then these say where it is in the file of results: */
    int64_t place, length;
} mx_event_record;

/* A job that runs again keeps its earlier results and warnings, and their repeats are dropped. */
void mx_records_add_event(mx_db *db, const char *id, const mx_event_record *event);
/* 0 if there is none. */
int64_t mx_records_last_event(mx_db *db, const char *id);

/* The id, as a new string, of the same owner's newest job with the same key as `id` that this
 * build decided completely; or NULL. `*has_file` says whether it has a file of results. */
char *mx_records_find_twin(mx_db *db, const char *id, const char *build, bool *has_file);
/* Starts the job, marked as cached, and gives it the results, warnings and versions of `twin`. */
void mx_records_copy_results(mx_db *db, const char *id, const char *twin);

/* Visits the open jobs, oldest first, and marks those that were running as queued. `owner` is
 * interned. */
typedef void mx_records_visitor(const char *id, const char *owner, int64_t attempts, void *context);
void mx_records_recover(mx_db *db, mx_records_visitor *visit, void *context);

/* Interned, or NULL if there is no such job. */
const char *mx_records_owner(mx_db *db, const char *id);
/* Sets new strings, unless there is no such job. */
void mx_records_read(mx_db *db, const char *id, char **options, char **queries);

/* Appends, as new strings, the ids of up to `most` jobs that finished more than `seconds` ago. */
void mx_records_find_expired(mx_db *db, int64_t seconds, int64_t most, GPtrArray *ids);
void mx_records_remove(mx_db *db, const char *id);
/* Gives some of the room that removals have left back to the disk. */
void mx_records_shrink(mx_db *db);

#endif
