#include "server/store/records.h"

#include <string.h>

#define EVENT_BATCH_BYTES 65536

/* Append only: a database's schema version is the number of these that it has had. */
const char *const mx_records_migrations[] = {
    "CREATE TABLE jobs ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  id TEXT NOT NULL UNIQUE,"
    "  status TEXT NOT NULL,"
    "  options TEXT NOT NULL,"
    "  queries TEXT NOT NULL,"
    "  created TEXT NOT NULL,"
    "  started TEXT,"
    "  finished TEXT,"
    "  error TEXT);"
    "CREATE INDEX open_jobs ON jobs (serial) WHERE finished IS NULL;"
    "CREATE TABLE events ("
    "  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,"
    "  id INTEGER NOT NULL,"
    "  kind TEXT NOT NULL,"
    "  result INTEGER,"
    "  data TEXT NOT NULL,"
    "  PRIMARY KEY (job, id));"
    "CREATE UNIQUE INDEX results ON events (job, result) WHERE result IS NOT NULL;"
    "CREATE UNIQUE INDEX warnings ON events (job, data) WHERE kind = 'warning';",
    "ALTER TABLE jobs ADD COLUMN owner TEXT NOT NULL DEFAULT '';"
    "CREATE INDEX owners ON jobs (owner, serial);",
    NULL,
};

#define NOW "strftime('%Y-%m-%dT%H:%M:%fZ')"
#define SERIAL_OF_ID "(SELECT serial FROM jobs WHERE id = ?1)"
#define NEXT_EVENT_ID "(SELECT ifnull(max(id), 0) + 1 FROM events WHERE job = jobs.serial)"
#define SUMMARY                                                                                    \
    "json_object('id', id, 'status', status, 'name', options ->> 'name',"                          \
    " 'options', json(options), 'queries', json_array_length(queries), 'created', created,"        \
    " 'started', started, 'finished', finished, 'error', json(error),"                             \
    " 'owner', nullif(owner, ''))"

static void announce(mx_db *db, const char *id, const char *kind)
{
    mx_db_change(db,
                 "INSERT INTO events SELECT serial, " NEXT_EVENT_ID ", ?2, NULL, " SUMMARY
                 " FROM jobs WHERE id = ?1",
                 "ss", id, kind);
}

void mx_records_add(mx_db *db, const char *id, const char *owner, const char *options,
                    const char *queries)
{
    mx_db_change(db,
                 "INSERT INTO jobs (id, status, options, queries, created, owner)"
                 " VALUES (?1, 'queued', ?2, ?3, " NOW ", ?4)",
                 "ssss", id, options, queries, owner);
    announce(db, id, "queued");
}

void mx_records_start(mx_db *db, const char *id)
{
    mx_db_change(db, "UPDATE jobs SET status = 'running', started = " NOW " WHERE id = ?1", "s",
                 id);
    announce(db, id, "started");
}

void mx_records_finish(mx_db *db, const char *id, const char *status, const char *error)
{
    mx_db_change(db, "UPDATE jobs SET status = ?2, error = ?3, finished = " NOW " WHERE id = ?1",
                 "sss", id, status, error);
    announce(db, id, "done");
}

void mx_records_add_event(mx_db *db, const char *id, const char *kind, int64_t result,
                          const char *data)
{
    mx_db_change(db,
                 "INSERT INTO events SELECT serial, " NEXT_EVENT_ID ", ?2, nullif(?3, -1), ?4"
                 " FROM jobs WHERE id = ?1 ON CONFLICT DO NOTHING",
                 "ssis", id, kind, result, data);
}

void mx_records_recover(mx_db *db, mx_records_visitor *visit, void *context)
{
    /* SQLite makes all the changes before it returns the first row. */
    mx_db_rows *rows = mx_db_select(db,
                                    "UPDATE jobs SET status = 'queued', started = NULL"
                                    " WHERE finished IS NULL AND status = 'running' RETURNING id",
                                    "");
    while (mx_db_next(db, rows))
        announce(db, mx_db_text(rows, 0), "queued");

    rows = mx_db_select(
        db, "SELECT id, options, queries FROM jobs WHERE finished IS NULL ORDER BY serial", "");
    while (mx_db_next(db, rows))
        visit(mx_db_text(rows, 0), mx_db_text(rows, 1), mx_db_text(rows, 2), context);
}

mx_record_state mx_records_state(mx_db *db, const char *id)
{
    mx_db_rows *rows = mx_db_select(db, "SELECT finished IS NULL FROM jobs WHERE id = ?1", "s", id);
    if (!mx_db_next(db, rows))
        return MX_RECORD_MISSING;
    return mx_db_integer(rows, 0) ? MX_RECORD_OPEN : MX_RECORD_FINISHED;
}

const char *mx_records_owner(mx_db *db, const char *id)
{
    mx_db_rows *rows = mx_db_select(db, "SELECT owner FROM jobs WHERE id = ?1", "s", id);
    return mx_db_next(db, rows) ? g_intern_string(mx_db_text(rows, 0)) : NULL;
}

void mx_records_remove(mx_db *db, const char *id)
{
    mx_db_change(db, "DELETE FROM jobs WHERE id = ?1", "s", id);
}

json_t *mx_records_options(mx_db *db, const char *id)
{
    mx_db_rows *rows = mx_db_select(db, "SELECT options FROM jobs WHERE id = ?1", "s", id);
    return mx_db_next(db, rows) ? json_loads(mx_db_text(rows, 0), 0, NULL) : NULL;
}

static void write_member(mx_db *db, const char *key, mx_db_rows *items, GString *json)
{
    g_string_append_printf(json, ",\"%s\":[", key);
    for (const char *separator = ""; mx_db_next(db, items); separator = ",")
        g_string_append(g_string_append(json, separator), mx_db_text(items, 0));
    g_string_append_c(json, ']');
}

void mx_records_write_job(mx_db *db, const char *id, GString *json)
{
    mx_db_rows *rows = mx_db_select(db, "SELECT " SUMMARY " FROM jobs WHERE id = ?1", "s", id);
    if (!mx_db_next(db, rows))
        return;
    const char *summary = mx_db_text(rows, 0);
    g_string_append_len(json, summary, (gssize)strlen(summary) - 1);

    rows = mx_db_select(db,
                        "SELECT data FROM events WHERE job = " SERIAL_OF_ID
                        " AND result IS NOT NULL ORDER BY result",
                        "s", id);
    write_member(db, "results", rows, json);
    rows = mx_db_select(db,
                        "SELECT data FROM events INDEXED BY warnings WHERE job = " SERIAL_OF_ID
                        " AND kind = 'warning' ORDER BY id",
                        "s", id);
    write_member(db, "warnings", rows, json);
    g_string_append_c(json, '}');
}

int64_t mx_records_write_page(mx_db *db, const char *owner, int64_t before, int64_t limit,
                              GString *json)
{
    mx_db_rows *rows = mx_db_select(
        db,
        "SELECT serial, " SUMMARY
        " FROM jobs WHERE serial < ?1 AND owner = ifnull(?2, owner) ORDER BY serial DESC",
        "is", before, owner);
    g_string_append_c(json, '[');
    int64_t count = 0;
    for (; count < limit && mx_db_next(db, rows); count++) {
        before = mx_db_integer(rows, 0);
        g_string_append(g_string_append(json, count ? "," : ""), mx_db_text(rows, 1));
    }
    g_string_append_c(json, ']');
    return count == limit && mx_db_next(db, rows) ? before : 0;
}

bool mx_records_write_events(mx_db *db, const char *id, int64_t *last, GString *text)
{
    mx_db_rows *rows = mx_db_select(db,
                                    "SELECT id, kind, data FROM events WHERE job = " SERIAL_OF_ID
                                    " AND id > ?2 ORDER BY id",
                                    "si", id, *last);
    while (mx_db_next(db, rows)) {
        *last = mx_db_integer(rows, 0);
        g_string_append_printf(text, "id: %" G_GINT64_FORMAT "\nevent: %s\ndata: ", *last,
                               mx_db_text(rows, 1));
        g_string_append(g_string_append(text, mx_db_text(rows, 2)), "\n\n");
        if (text->len >= EVENT_BATCH_BYTES)
            return true;
    }
    return false;
}
