/* Jobs and events as clients get them, read on the store thread. They come in small batches, so
 * that a slow client costs little memory however large its reply is. */
#ifndef MX_SERVER_STORE_VIEWS_H
#define MX_SERVER_STORE_VIEWS_H

#include "server/store/db.h"
#include "server/store/folder.h"

#include <glib.h>

typedef enum { MX_RECORD_MISSING, MX_RECORD_OPEN, MX_RECORD_FINISHED } mx_record_state;

/* Counted, and never changed once it is made. Its bytes are those of `text`, with `length` bytes
 * from `place` in the job's file of results put in at `split`. */
typedef struct {
    GString *text;
    size_t split;
    int64_t place, length;
    mx_record_state state; /* of the job */
    bool more;             /* it stopped early */
    int64_t after, last;   /* it has the events between these ids */
} mx_batch;

mx_batch *mx_batch_ref(mx_batch *batch);
void mx_batch_unref(mx_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_batch, mx_batch_unref)

size_t mx_batch_size(const mx_batch *batch);
/* Copies some bytes from `at`, which is below its size, and returns how many, or -1. `results` is
 * the job's file, if the batch has a `length`. */
ssize_t mx_batch_copy(const mx_batch *batch, int results, size_t at, char *buffer, size_t room);

/* Where the next batch starts. Zeros are the beginning. */
typedef struct {
    int64_t last;     /* of events, the id after which to go on */
    int64_t position; /* of a job, its place in the queue */
    int part;
    bool has_items;
} mx_cursor;

/* Returns a new batch, and advances the cursor. */
typedef mx_batch *mx_view(mx_db *db, const char *id, mx_cursor *cursor);

/* Whole Server-Sent Events. */
mx_view mx_view_events;
/* The job's JSON, with its results and warnings. */
mx_view mx_view_job;

/* A new batch with the last event of a finished job. */
mx_batch *mx_view_farewell(mx_db *db, const char *id);

typedef struct {
    char id[MX_ID_LENGTH + 1];
    bool is_queued;
    char *summary; /* without its position */
} mx_page_row;

/* A new array of mx_page_row, newest first, from below the place `*before`, which becomes the place
 * for the next page, or 0 if this is the last. `owner` is NULL for everybody. */
GArray *mx_view_page(mx_db *db, const char *owner, int64_t *before, int64_t limit);

#endif
