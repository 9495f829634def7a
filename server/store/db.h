/* A SQLite connection for one thread at a time. Its first error sticks until the transaction
 * ends, and makes later statements do nothing, so that callers need not check each step. */
#ifndef MX_SERVER_STORE_DB_H
#define MX_SERVER_STORE_DB_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct mx_db mx_db;
typedef struct sqlite3_stmt mx_db_rows;

/* Opens or creates the database, and runs those of `migrations` (which ends with NULL) that it has
 * not had: their count is its schema version. On failure returns NULL and a new `*problem`. */
mx_db *mx_db_open(const char *path, const char *const *migrations, json_t **problem);
void mx_db_close(mx_db *db);

/* Every commit survives a crash of the daemon. A durable one survives a loss of power too. */
void mx_db_begin(mx_db *db, bool durable);
/* Commits and returns NULL, or rolls back and returns a new problem. */
json_t *mx_db_end(mx_db *db);
/* Makes the transaction fail. Takes `problem`. */
void mx_db_fail(mx_db *db, json_t *problem);

/* `sql` must be a literal. `types` has a letter for each argument: s for text, which may be NULL
 * and must outlive the rows, and i for int64_t. The rows belong to `db`. */
mx_db_rows *mx_db_select(mx_db *db, const char *sql, const char *types, ...);
bool mx_db_next(mx_db *db, mx_db_rows *rows);
/* Valid until the next row. */
const char *mx_db_text(mx_db_rows *rows, int column);
int64_t mx_db_integer(mx_db_rows *rows, int column);

/* The integer in the first column of the next row, or 0 if there is none. */
int64_t mx_db_number(mx_db *db, mx_db_rows *rows);

/* Runs a statement to its end, and returns how many rows it changed. */
int64_t mx_db_change(mx_db *db, const char *sql, const char *types, ...);

#endif
