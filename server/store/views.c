#include "server/store/views.h"

#include "server/store/records.h"
#include "server/store/schema.h"

#include <string.h>
#include <unistd.h>

#define BATCH_BYTES 65536
#define DATA "data, place, length"

static mx_batch *batch_new(mx_db *db, const char *id)
{
    mx_batch *batch = g_atomic_rc_box_new0(mx_batch);
    batch->text = g_string_new(NULL);
    mx_db_rows *rows = mx_db_select(db, "SELECT finished IS NULL FROM jobs WHERE id = ?1", "s", id);
    if (mx_db_next(db, rows))
        batch->state = mx_db_integer(rows, 0) ? MX_RECORD_OPEN : MX_RECORD_FINISHED;
    return batch;
}

mx_batch *mx_batch_ref(mx_batch *batch)
{
    return g_atomic_rc_box_acquire(batch);
}

static void batch_clear(void *batch)
{
    g_string_free(((mx_batch *)batch)->text, TRUE);
}

void mx_batch_unref(mx_batch *batch)
{
    if (batch)
        g_atomic_rc_box_release_full(batch, batch_clear);
}

size_t mx_batch_size(const mx_batch *batch)
{
    return batch->text->len + (size_t)batch->length;
}

ssize_t mx_batch_copy(const mx_batch *batch, int results, size_t at, char *buffer, size_t room)
{
    size_t rest = batch->split + (size_t)batch->length;
    if (at >= batch->split && at < rest) {
        ssize_t count =
            pread(results, buffer, MIN(room, rest - at), batch->place + (off_t)(at - batch->split));
        return count > 0 ? count : -1;
    }
    size_t start = at < rest ? at : at - (size_t)batch->length;
    size_t count = MIN(room, (at < rest ? batch->split : batch->text->len) - start);
    memcpy(buffer, batch->text->str + start, count);
    return (ssize_t)count;
}

/* The row starts with DATA. */
static void append_data(mx_batch *batch, mx_db_rows *row)
{
    g_string_append(batch->text, mx_db_text(row, 0));
    if (mx_db_integer(row, 2) > 0) {
        batch->split = batch->text->len;
        batch->place = mx_db_integer(row, 1);
        batch->length = mx_db_integer(row, 2);
    }
    batch->more = batch->length > 0 || batch->text->len >= BATCH_BYTES;
}

mx_batch *mx_view_events(mx_db *db, const char *id, mx_cursor *cursor)
{
    mx_batch *batch = batch_new(db, id);
    batch->after = cursor->last;
    mx_db_rows *rows =
        mx_db_select(db,
                     "SELECT " DATA ", id, kind FROM events WHERE job = " MX_SQL_SERIAL_OF_ID
                     " AND id > ?2 ORDER BY id",
                     "si", id, cursor->last);
    while (!batch->more && mx_db_next(db, rows)) {
        cursor->last = mx_db_integer(rows, 3);
        g_string_append_printf(batch->text,
                               "id: %" G_GINT64_FORMAT "\nevent: %s\ndata: ", cursor->last,
                               mx_db_text(rows, 4));
        append_data(batch, rows);
        g_string_append(batch->text, "\n\n");
    }
    batch->last = cursor->last;
    return batch;
}

mx_batch *mx_view_farewell(mx_db *db, const char *id)
{
    return mx_view_events(db, id, &(mx_cursor){.last = mx_records_last_event(db, id) - 1});
}

enum { SUMMARY, RESULTS, WARNINGS };

/* Each row has DATA and its key. Returns false if the batch filled up first. */
static bool append_items(mx_db *db, mx_db_rows *rows, mx_cursor *cursor, mx_batch *batch)
{
    while (!batch->more && mx_db_next(db, rows)) {
        g_string_append(batch->text, cursor->has_items ? "," : "");
        append_data(batch, rows);
        cursor->last = mx_db_integer(rows, 3);
        cursor->has_items = true;
    }
    return !batch->more;
}

static void open_part(mx_cursor *cursor, mx_batch *batch, int part, const char *text)
{
    *cursor = (mx_cursor){.part = part, .last = -1};
    g_string_append(batch->text, text);
}

mx_batch *mx_view_job(mx_db *db, const char *id, mx_cursor *cursor)
{
    mx_batch *batch = batch_new(db, id);
    if (cursor->part == SUMMARY) {
        mx_db_rows *rows = mx_db_select(db, "SELECT " MX_SQL_SUMMARY " FROM jobs WHERE id = ?1",
                                        "si", id, cursor->position);
        if (!mx_db_next(db, rows))
            return batch;
        const char *summary = mx_db_text(rows, 0);
        g_string_append_len(batch->text, summary, (gssize)strlen(summary) - 1);
        open_part(cursor, batch, RESULTS, ",\"results\":[");
    }
    if (cursor->part == RESULTS) {
        mx_db_rows *rows =
            mx_db_select(db,
                         "SELECT " DATA ", result FROM events WHERE job = " MX_SQL_SERIAL_OF_ID
                         " AND result > ?2 ORDER BY result",
                         "si", id, cursor->last);
        if (!append_items(db, rows, cursor, batch))
            return batch;
        open_part(cursor, batch, WARNINGS, "],\"warnings\":[");
    }
    mx_db_rows *rows = mx_db_select(
        db,
        "SELECT " DATA ", id FROM events INDEXED BY warnings WHERE job = " MX_SQL_SERIAL_OF_ID
        " AND kind = 'warning' AND id > ?2 ORDER BY id",
        "si", id, cursor->last);
    if (append_items(db, rows, cursor, batch))
        g_string_append(batch->text, "]}\n");
    return batch;
}

static void clear_row(void *row)
{
    g_free(((mx_page_row *)row)->summary);
}

#define PAGE                                                                                       \
    "SELECT serial, id, status = 'queued', json_object(" MX_SQL_SUMMARY_FIELDS ") FROM jobs"

GArray *mx_view_page(mx_db *db, const char *owner, int64_t *before, int64_t limit)
{
    mx_db_rows *rows =
        owner ? mx_db_select(db, PAGE " WHERE owner = ?2 AND serial < ?1 ORDER BY serial DESC",
                             "is", *before, owner)
              : mx_db_select(db, PAGE " WHERE serial < ?1 ORDER BY serial DESC", "i", *before);
    GArray *page = g_array_new(FALSE, FALSE, sizeof(mx_page_row));
    g_array_set_clear_func(page, clear_row);
    while (page->len < limit && mx_db_next(db, rows)) {
        mx_page_row row = {.is_queued = mx_db_integer(rows, 2),
                           .summary = g_strdup(mx_db_text(rows, 3))};
        g_strlcpy(row.id, mx_db_text(rows, 1), sizeof row.id);
        g_array_append_val(page, row);
        *before = mx_db_integer(rows, 0);
    }
    if (page->len < limit || !mx_db_next(db, rows))
        *before = 0;
    return page;
}
