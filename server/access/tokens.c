#include "server/access/tokens.h"

#include "proto/problem.h"

#include <errno.h>
#include <unistd.h>

/* Too many to guess, so a fast hash without salt is enough. */
#define RANDOM_BYTES 24
#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ')"

/* Rows are never removed: that would open the daemon to everybody again. */
static const char *const migrations[] = {
    "CREATE TABLE tokens ("
    "  number INTEGER PRIMARY KEY,"
    "  hash TEXT NOT NULL UNIQUE,"
    "  name TEXT NOT NULL,"
    "  admin INTEGER NOT NULL,"
    "  created TEXT NOT NULL,"
    "  revoked TEXT);"
    "CREATE INDEX names ON tokens (name);",
    NULL,
};

mx_db *mx_tokens_open(const char *folder, json_t **problem)
{
    g_autofree char *path = g_build_filename(folder, "tokens.sqlite", NULL);
    return mx_db_open(path, migrations, problem);
}

static char *hash_of(const char *token)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
}

static bool any_exists(mx_db *db)
{
    return mx_db_next(db, mx_db_select(db, "SELECT 1 FROM tokens LIMIT 1", ""));
}

json_t *mx_tokens_identify(mx_db *db, const char *token, mx_user *user)
{
    g_autofree char *hash = token ? hash_of(token) : NULL;
    mx_user found = {.name = g_intern_static_string("")};
    mx_db_begin(db, false);
    mx_db_rows *rows =
        mx_db_select(db, "SELECT name, admin, revoked FROM tokens WHERE hash = ?1", "s", hash);
    bool is_known = mx_db_next(db, rows);
    if (is_known && mx_db_text(rows, 2))
        mx_db_fail(db, mx_problem_new(401, "the token has been revoked"));
    else if (is_known)
        found = (mx_user){g_intern_string(mx_db_text(rows, 0)), mx_db_integer(rows, 1)};
    else if (any_exists(db))
        mx_db_fail(db, mx_problem_new(401, "%s",
                                      token ? "the token is not one of this daemon's"
                                            : "this daemon needs a token, sent as "
                                              "Authorization: Bearer TOKEN"));
    json_t *problem = mx_db_end(db);
    if (!problem)
        *user = found;
    return problem;
}

bool mx_tokens_are_in_use(mx_db *db)
{
    mx_db_begin(db, false);
    bool in_use = any_exists(db);
    json_decref(mx_db_end(db));
    return in_use;
}

int64_t mx_tokens_edition(mx_db *db)
{
    mx_db_begin(db, false);
    int64_t edition = mx_db_number(db, mx_db_select(db, "PRAGMA data_version", ""));
    json_decref(mx_db_end(db));
    return edition;
}

char *mx_tokens_create(mx_db *db, const char *name, bool is_admin)
{
    unsigned char noise[RANDOM_BYTES] = {0};
    if (getentropy(noise, sizeof noise) != 0)
        mx_db_fail(db, mx_problem_of_errno(errno, "make a token"));
    GString *token = g_string_new("moxid_");
    for (size_t i = 0; i < sizeof noise; i++)
        g_string_append_printf(token, "%02x", noise[i]);
    g_autofree char *hash = hash_of(token->str);
    mx_db_change(db, "INSERT INTO tokens (hash, name, admin, created) VALUES (?1, ?2, ?3, " NOW ")",
                 "ssi", hash, name, (int64_t)is_admin);
    return g_string_free(token, FALSE);
}

int64_t mx_tokens_count(mx_db *db, const char *name)
{
    return mx_db_number(
        db, mx_db_select(db, "SELECT count(*) FROM tokens WHERE name = ?1 AND revoked IS NULL", "s",
                         name));
}

bool mx_tokens_revoke(mx_db *db, const char *name, int64_t number)
{
    return mx_db_change(db,
                        "UPDATE tokens SET revoked = ifnull(revoked, " NOW ")"
                        " WHERE name = ?1 OR (?1 IS NULL AND number = ?2)",
                        "si", name, number) > 0;
}

void mx_tokens_list(mx_db *db, GString *table)
{
    static const char layout[] = "%-4s  %-5s  %-20s  %-20s  %s\n";
    g_string_append_printf(table, layout, "ID", "ROLE", "CREATED", "REVOKED", "NAME");
    mx_db_rows *rows = mx_db_select(db,
                                    "SELECT number, iif(admin, 'admin', 'user'), created,"
                                    " ifnull(revoked, '-'), name FROM tokens ORDER BY number",
                                    "");
    while (mx_db_next(db, rows))
        g_string_append_printf(table, layout, mx_db_text(rows, 0), mx_db_text(rows, 1),
                               mx_db_text(rows, 2), mx_db_text(rows, 3), mx_db_text(rows, 4));
}
