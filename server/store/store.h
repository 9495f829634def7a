/* The one thread that uses the database. Work is done, and reported, in the order it was posted,
 * so whatever is posted after a change sees that change. */
#ifndef MX_SERVER_STORE_STORE_H
#define MX_SERVER_STORE_STORE_H

#include "server/store/db.h"
#include "server/store/folder.h"

#include <uv.h>

typedef struct mx_store mx_store;

typedef struct {
    /* On the store thread, as one transaction. NULL only waits for what was posted earlier. */
    void (*work)(mx_db *db, void *context);
    /* Then there too, if it was committed. Optional. */
    void (*committed)(void *context);
    /* Then on the loop thread. It borrows `problem`, which is NULL if the work was committed. */
    void (*done)(json_t *problem, void *context);
    bool durable; /* see mx_db_begin */
    /* On a full disk it spends the folder's reserve, and `work` runs again. */
    bool is_urgent;
} mx_store_action;

/* Borrows its arguments. Nothing else may use `db` until the store is freed. */
mx_store *mx_store_new(uv_loop_t *loop, mx_db *db, const mx_folder *folder);

/* Whether all that was posted has been reported. */
bool mx_store_is_idle(mx_store *store);

/* The store must be idle. Its memory is released when the loop next runs. */
void mx_store_free(mx_store *store);

/* From any thread. `action` must be static. */
void mx_store_post(mx_store *store, const mx_store_action *action, void *context);

/* For pool threads: waits for `work` to be done. Returns NULL or a new problem. */
json_t *mx_store_call(mx_store *store, void (*work)(mx_db *db, void *context), void *context);

#endif
