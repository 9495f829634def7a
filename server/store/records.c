#include "server/store/records.h"

#include "server/store/schema.h"

#define TIME_FORMAT "'%Y-%m-%dT%H:%M:%fZ'"
#define NOW "strftime(" TIME_FORMAT ")"
#define LAST_EVENT_ID "(SELECT ifnull(max(id), 0) FROM events WHERE job = " MX_SQL_SERIAL_OF_ID ")"
#define PAGES_WORTH_RETURNING 256

static void announce(mx_db *db, const char *id, const char *kind, int64_t position)
{
    mx_db_change(db,
                 "INSERT INTO events (job, id, kind, data) SELECT serial, " LAST_EVENT_ID
                 " + 1, ?3, " MX_SQL_SUMMARY " FROM jobs WHERE id = ?1",
                 "sis", id, position, kind);
}

void mx_records_add(mx_db *db, const mx_new_record *job)
{
    mx_db_change(db,
                 "INSERT INTO jobs (id, owner, options, queries, cache_key, status, created)"
                 " VALUES (?1, ?2, ?3, ?4, ?5, 'queued', " NOW ")",
                 "sssss", job->id, job->owner, job->options, job->queries, job->cache_key);
    announce(db, job->id, "queued", job->position);
}

void mx_records_start(mx_db *db, const char *id, int64_t began)
{
    mx_db_change(db,
                 "UPDATE jobs SET status = 'running', attempts = attempts + 1,"
                 " started = strftime(" TIME_FORMAT
                 ", ?2 / 1000 / 1000.0, 'unixepoch') WHERE id = ?1",
                 "si", id, began);
    announce(db, id, "started", 0);
}

void mx_records_interrupt(mx_db *db, const char *id, bool has_failed)
{
    if (mx_db_change(db,
                     "UPDATE jobs SET status = 'queued', started = NULL, attempts = attempts - ?2"
                     " WHERE id = ?1 AND status = 'running'",
                     "si", id, (int64_t)!has_failed))
        announce(db, id, "queued", 1);
}

void mx_records_finish(mx_db *db, const char *id, const mx_ending *ending)
{
    mx_db_change(db,
                 "UPDATE jobs SET status = ?2, error = ?3, usage = ?4, finished = " NOW ","
                 " versions = ifnull(?5, versions),"
                 " build = iif(?2 = 'done' AND json_array_length(queries) = (SELECT count(*)"
                 "  FROM events WHERE job = serial AND result IS NOT NULL AND decided), ?6, NULL)"
                 " WHERE id = ?1",
                 "ssssss", id, ending->status, ending->error, ending->usage, ending->versions,
                 ending->build);
    announce(db, id, "done", 0);
}

void mx_records_add_event(mx_db *db, const char *id, const mx_event_record *event)
{
    mx_db_change(db,
                 "INSERT INTO events (job, id, kind, result, decided, data, place, length)"
                 " SELECT serial, " LAST_EVENT_ID " + 1, ?2, nullif(?3, -1), ?4, ifnull(?5, ''),"
                 " iif(?5 IS NULL, ?6, NULL), iif(?5 IS NULL, ?7, NULL)"
                 " FROM jobs WHERE id = ?1 ON CONFLICT DO NOTHING",
                 "ssiisii", id, event->kind, event->result, (int64_t)event->is_decided, event->data,
                 event->place, event->length);
}

int64_t mx_records_last_event(mx_db *db, const char *id)
{
    return mx_db_number(db, mx_db_select(db, "SELECT " LAST_EVENT_ID, "s", id));
}

char *mx_records_find_twin(mx_db *db, const char *id, const char *build, bool *has_file)
{
    mx_db_rows *rows = mx_db_select(
        db,
        "SELECT id, EXISTS (SELECT 1 FROM events WHERE job = twin.serial AND result IS NOT NULL"
        "                   AND place IS NOT NULL)"
        " FROM jobs AS twin INDEXED BY cache WHERE build = ?2"
        " AND cache_key = (SELECT cache_key FROM jobs WHERE id = ?1)"
        " AND owner = (SELECT owner FROM jobs WHERE id = ?1) ORDER BY serial DESC LIMIT 1",
        "ss", id, build);
    if (!mx_db_next(db, rows))
        return NULL;
    *has_file = mx_db_integer(rows, 1);
    return g_strdup(mx_db_text(rows, 0));
}

void mx_records_copy_results(mx_db *db, const char *id, const char *twin)
{
    mx_db_change(db,
                 "UPDATE jobs SET cached = 1, versions = (SELECT versions FROM jobs WHERE id = ?2)"
                 " WHERE id = ?1",
                 "ss", id, twin);
    mx_records_start(db, id, g_get_real_time());
    mx_db_change(
        db,
        "INSERT INTO events (job, id, kind, result, decided, data, place, length)"
        " SELECT " MX_SQL_SERIAL_OF_ID ", ?3 + row_number() OVER (ORDER BY id), kind, result,"
        " decided, data, place, length FROM events"
        " WHERE job = (SELECT serial FROM jobs WHERE id = ?2) AND kind IN ('result', 'warning')",
        "ssi", id, twin, mx_records_last_event(db, id));
}

void mx_records_recover(mx_db *db, mx_records_visitor *visit, void *context)
{
    /* Reading comes first, since it works even on a full disk. */
    mx_db_rows *rows = mx_db_select(db,
                                    "SELECT id, owner, attempts FROM jobs INDEXED BY open_jobs"
                                    " WHERE finished IS NULL ORDER BY serial",
                                    "");
    while (mx_db_next(db, rows))
        visit(mx_db_text(rows, 0), g_intern_string(mx_db_text(rows, 1)), mx_db_integer(rows, 2),
              context);

    /* SQLite makes all the changes before it returns the first row. */
    rows = mx_db_select(db,
                        "UPDATE jobs INDEXED BY open_jobs SET status = 'queued', started = NULL"
                        " WHERE finished IS NULL AND status = 'running' RETURNING id",
                        "");
    for (int64_t position = 1; mx_db_next(db, rows); position++)
        announce(db, mx_db_text(rows, 0), "queued", position);
}

const char *mx_records_owner(mx_db *db, const char *id)
{
    mx_db_rows *rows = mx_db_select(db, "SELECT owner FROM jobs WHERE id = ?1", "s", id);
    return mx_db_next(db, rows) ? g_intern_string(mx_db_text(rows, 0)) : NULL;
}

void mx_records_read(mx_db *db, const char *id, char **options, char **queries)
{
    mx_db_rows *rows = mx_db_select(db, "SELECT options, queries FROM jobs WHERE id = ?1", "s", id);
    if (!mx_db_next(db, rows))
        return;
    *options = g_strdup(mx_db_text(rows, 0));
    *queries = g_strdup(mx_db_text(rows, 1));
}

void mx_records_find_expired(mx_db *db, int64_t seconds, int64_t most, GPtrArray *ids)
{
    mx_db_rows *rows = mx_db_select(db,
                                    "SELECT id FROM jobs WHERE finished < strftime(" TIME_FORMAT
                                    ", 'now', -?1 || ' seconds') ORDER BY finished LIMIT ?2",
                                    "ii", seconds, most);
    while (mx_db_next(db, rows))
        g_ptr_array_add(ids, g_strdup(mx_db_text(rows, 0)));
}

void mx_records_remove(mx_db *db, const char *id)
{
    mx_db_change(db, "DELETE FROM jobs WHERE id = ?1", "s", id);
}

void mx_records_shrink(mx_db *db)
{
    if (mx_db_number(db, mx_db_select(db, "PRAGMA freelist_count", "")) > PAGES_WORTH_RETURNING)
        mx_db_change(db, "PRAGMA incremental_vacuum(1024)", "");
}
