#include "server/store/db.h"

#include "proto/problem.h"
#include "proto/wire.h"

#include <errno.h>
#include <sqlite3.h>

/* How long to wait for another process, such as a backup, that holds a lock. */
#define BUSY_MILLISECONDS 5000

struct mx_db {
    sqlite3 *connection;
    GHashTable *statements; /* by the address of their text */
    json_t *problem;
    bool is_durable;
};

void mx_db_fail(mx_db *db, json_t *problem)
{
    if (db->problem)
        json_decref(problem);
    else
        db->problem = problem;
}

static bool succeeded(mx_db *db, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return true;
    int cause =
        code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(db->connection) : 0;
    if (code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT)
        mx_db_fail(db, mx_problem_new(507, "cannot use the database: the disk is full"));
    else
        mx_db_fail(
            db, mx_problem_new(500, "cannot use the database: %s", sqlite3_errmsg(db->connection)));
    return false;
}

static void execute(mx_db *db, const char *script)
{
    if (!db->problem)
        succeeded(db, sqlite3_exec(db->connection, script, NULL, NULL, NULL));
}

static mx_db_rows *prepare(mx_db *db, const char *sql, const char *types, va_list arguments)
{
    if (db->problem)
        return NULL;
    sqlite3_stmt *statement = g_hash_table_lookup(db->statements, sql);
    if (!statement) {
        if (!succeeded(db, sqlite3_prepare_v2(db->connection, sql, -1, &statement, NULL)))
            return NULL;
        g_hash_table_insert(db->statements, (void *)sql, statement);
    }
    sqlite3_reset(statement);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i')
            succeeded(db, sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t)));
        else
            succeeded(db, sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1,
                                            SQLITE_STATIC));
    }
    return statement;
}

mx_db_rows *mx_db_select(mx_db *db, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    mx_db_rows *rows = prepare(db, sql, types, arguments);
    va_end(arguments);
    return rows;
}

bool mx_db_next(mx_db *db, mx_db_rows *rows)
{
    if (db->problem)
        return false;
    int code = sqlite3_step(rows);
    return succeeded(db, code) && code == SQLITE_ROW;
}

const char *mx_db_text(mx_db_rows *rows, int column)
{
    return (const char *)sqlite3_column_text(rows, column);
}

int64_t mx_db_integer(mx_db_rows *rows, int column)
{
    return sqlite3_column_int64(rows, column);
}

int64_t mx_db_number(mx_db *db, mx_db_rows *rows)
{
    int64_t number = mx_db_next(db, rows) ? mx_db_integer(rows, 0) : 0;
    sqlite3_reset(rows);
    return number;
}

int64_t mx_db_change(mx_db *db, const char *sql, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    mx_db_rows *rows = prepare(db, sql, types, arguments);
    va_end(arguments);
    while (mx_db_next(db, rows))
        continue;
    return db->problem ? 0 : sqlite3_changes(db->connection);
}

void mx_db_begin(mx_db *db, bool durable)
{
    if (durable != db->is_durable)
        execute(db, durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    db->is_durable = durable;
    /* A reader that turns writer cannot wait for another process's lock. */
    mx_db_change(db, durable ? "BEGIN IMMEDIATE" : "BEGIN", "");
}

json_t *mx_db_end(mx_db *db)
{
    /* Rows that were not read to their end would pin the write-ahead log. */
    for (sqlite3_stmt *open = NULL; (open = sqlite3_next_stmt(db->connection, open));)
        sqlite3_reset(open);
    mx_db_change(db, "COMMIT", "");
    if (!sqlite3_get_autocommit(db->connection))
        sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    return g_steal_pointer(&db->problem);
}

static json_t *migrate(mx_db *db, const char *const *migrations)
{
    mx_db_begin(db, true);
    int version = (int)mx_db_number(db, mx_db_select(db, "PRAGMA user_version", ""));
    int latest = (int)g_strv_length((char **)migrations);
    if (version < 0 || version > latest)
        mx_db_fail(db, mx_problem_new(500,
                                      "the database has schema version %d, but this moxid "
                                      "knows versions up to %d",
                                      version, latest));
    for (; !db->problem && version < latest; version++) {
        g_autofree char *stamp = g_strdup_printf("PRAGMA user_version = %d", version + 1);
        execute(db, migrations[version]);
        execute(db, stamp);
    }
    return mx_db_end(db);
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

mx_db *mx_db_open(const char *path, const char *const *migrations, json_t **problem)
{
    mx_db *db = g_new0(mx_db, 1);
    db->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    succeeded(db, sqlite3_open(path, &db->connection));
    sqlite3_busy_timeout(db->connection, BUSY_MILLISECONDS);
    /* Overwriting deleted pages would need room on a full disk. */
    execute(db, "PRAGMA secure_delete = FAST; PRAGMA foreign_keys = ON;"
                "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608");
    /* This can only be chosen for a new database, and choosing it again is a write. */
    if (mx_db_number(db, mx_db_select(db, "PRAGMA page_count", "")) == 0)
        execute(db, "PRAGMA auto_vacuum = INCREMENTAL");
    execute(db, "PRAGMA journal_mode = WAL");
    json_auto_t *cause = db->problem ? g_steal_pointer(&db->problem) : migrate(db, migrations);
    *problem = cause ? mx_problem_new(500, "%s: %s", path, mx_wire_text(cause, "detail")) : NULL;
    if (cause)
        g_clear_pointer(&db, mx_db_close);
    return db;
}

void mx_db_close(mx_db *db)
{
    if (!db)
        return;
    g_hash_table_destroy(db->statements);
    sqlite3_close(db->connection);
    g_free(db);
}
