/* The one thread that uses the database. Work is done, and reported, in the order it was posted,
 * so whatever is posted after a change sees that change. */
#ifndef MX_SERVER_STORE_STORE_H
#define MX_SERVER_STORE_STORE_H

#include "server/store/db.h"

#include <uv.h>

typedef struct mx_store mx_store;

typedef struct {
    /* On the store thread, as one transaction. NULL only waits for what was posted earlier. */
    void (*work)(mx_db *db, void *context);
    /* Then on the loop thread. It borrows `problem`, which is NULL if the work was committed. */
    void (*done)(json_t *problem, void *context);
    bool durable; /* see mx_db_begin */
} mx_store_action;

/* Borrows `db`, which nothing else may use until the store is freed. */
mx_store *mx_store_new(uv_loop_t *loop, mx_db *db);

/* Whether all that was posted has been reported. */
bool mx_store_is_idle(mx_store *store);

/* The store must be idle. Its memory is released when the loop next runs. */
void mx_store_free(mx_store *store);

/* From any thread. `action` must be static. */
void mx_store_post(mx_store *store, const mx_store_action *action, void *context);

#endif
