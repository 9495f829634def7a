/* Tokens, kept as SHA-256 hashes in a database of their own: `moxid token` writes it while the
 * daemon runs, and the daemon reads it at each request without waiting for the store of jobs. */
#ifndef MX_SERVER_ACCESS_TOKENS_H
#define MX_SERVER_ACCESS_TOKENS_H

#include "server/store/db.h"

#include <glib.h>

typedef struct {
    const char *name; /* interned; "" for everybody, until a token is made */
    bool is_admin;
} mx_user;

/* As mx_db_open, in a data folder. */
mx_db *mx_tokens_open(const char *folder, json_t **problem);

/* These three are transactions of their own. */

/* Finds who holds `token`, which may be NULL. Returns NULL, or a new problem: a 401 if tokens are
 * in use and this is not a valid one. */
json_t *mx_tokens_identify(mx_db *db, const char *token, mx_user *user);
/* Whether a token was ever made. */
bool mx_tokens_are_in_use(mx_db *db);
/* A number that changes when another process changes the tokens. */
int64_t mx_tokens_edition(mx_db *db);

/* The rest run in the caller's transaction. */

/* Returns a new token, which the caller releases with g_free. It cannot be had again. */
char *mx_tokens_create(mx_db *db, const char *name, bool is_admin);
/* How many valid tokens a user has. */
int64_t mx_tokens_count(mx_db *db, const char *name);
/* Revokes the tokens of `name`, or if that is NULL the one numbered `number`. False for none. */
bool mx_tokens_revoke(mx_db *db, const char *name, int64_t number);
/* Appends a table for people to read. */
void mx_tokens_list(mx_db *db, GString *table);

#endif
