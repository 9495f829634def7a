/* The tables of jobs and events, and every statement about them. These functions run on the store
 * thread. JSON goes in and out as text, so that a large result is never parsed again. */
#ifndef MX_SERVER_STORE_RECORDS_H
#define MX_SERVER_STORE_RECORDS_H

#include "server/store/db.h"

#include <glib.h>
#include <jansson.h>

extern const char *const mx_records_migrations[];

/* Each change of status also adds its event. `error` is a problem, or NULL. */
void mx_records_add(mx_db *db, const char *id, const char *owner, const char *options,
                    const char *queries);
void mx_records_start(mx_db *db, const char *id);
void mx_records_finish(mx_db *db, const char *id, const char *status, const char *error);

/* `result` is the index of the query that the event answers, or -1. A job that runs again keeps
 * its earlier results and warnings, and their repeats are dropped. */
void mx_records_add_event(mx_db *db, const char *id, const char *kind, int64_t result,
                          const char *data);

/* Marks interrupted jobs as queued, then visits all queued jobs, oldest first. */
typedef void mx_records_visitor(const char *id, const char *options, const char *queries,
                                void *context);
void mx_records_recover(mx_db *db, mx_records_visitor *visit, void *context);

typedef enum { MX_RECORD_MISSING, MX_RECORD_OPEN, MX_RECORD_FINISHED } mx_record_state;

mx_record_state mx_records_state(mx_db *db, const char *id);

/* Interned, or NULL if there is no such job. */
const char *mx_records_owner(mx_db *db, const char *id);

void mx_records_remove(mx_db *db, const char *id);

/* A job's options as a new object, or NULL if there is no such job. */
json_t *mx_records_options(mx_db *db, const char *id);

/* Appends a job with its results and warnings. */
void mx_records_write_job(mx_db *db, const char *id, GString *json);

/* Appends an array of summaries, newest first, from below the place `before`. Returns the place
 * for the next page, or 0 if this is the last. */
int64_t mx_records_write_page(mx_db *db, const char *owner, int64_t before, int64_t limit,
                              GString *json);

/* Appends the events after `*last` as Server-Sent Events, and advances `*last`. Returns true if it
 * stopped early, because the text had grown long. */
bool mx_records_write_events(mx_db *db, const char *id, int64_t *last, GString *text);

#endif
