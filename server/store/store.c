#include "server/store/store.h"

#include "proto/wire.h"
#include "server/log.h"

#include <glib.h>

typedef struct {
    const mx_store_action *action; /* NULL ends the thread */
    void *context;
    json_t *problem;
    GAsyncQueue *caller; /* where a blocked thread waits for it, or NULL */
} errand;

struct mx_store {
    mx_db *db;
    const mx_folder *folder;
    GThread *thread;
    GAsyncQueue *posted, *finished;
    gint pending;
    uv_async_t wake;
};

static json_t *transact(mx_db *db, const errand *next)
{
    mx_db_begin(db, next->action->durable);
    next->action->work(db, next->context);
    return mx_db_end(db);
}

static void carry_out(mx_store *store, errand *next)
{
    next->problem = transact(store->db, next);
    if (next->action->is_urgent && mx_wire_integer(next->problem, "status") == 507 &&
        mx_folder_spend_reserve(store->folder)) {
        json_decref(next->problem);
        next->problem = transact(store->db, next);
    }
    if (next->problem)
        mx_log("error", json_pack("{s:s}", "detail", mx_wire_text(next->problem, "detail")));
    else if (next->action->committed)
        next->action->committed(next->context);
}

static void *serve(void *context)
{
    mx_store *store = context;
    errand *next = NULL;
    while ((next = g_async_queue_pop(store->posted))->action) {
        if (next->action->work)
            carry_out(store, next);
        if (next->caller) {
            g_autoptr(GAsyncQueue) caller = g_async_queue_ref(next->caller);
            g_async_queue_push(caller, next);
        } else {
            g_async_queue_push(store->finished, next);
            uv_async_send(&store->wake);
        }
    }
    g_free(next);
    return NULL;
}

static void report_finished(uv_async_t *wake)
{
    mx_store *store = wake->data;
    for (errand *next; (next = g_async_queue_try_pop(store->finished));) {
        next->action->done(next->problem, next->context);
        json_decref(next->problem);
        g_free(next);
        g_atomic_int_add(&store->pending, -1);
    }
}

mx_store *mx_store_new(uv_loop_t *loop, mx_db *db, const mx_folder *folder)
{
    mx_store *store = g_new0(mx_store, 1);
    store->db = db;
    store->folder = folder;
    store->posted = g_async_queue_new();
    store->finished = g_async_queue_new();
    uv_async_init(loop, &store->wake, report_finished);
    store->wake.data = store;
    store->thread = g_thread_new("store", serve, store);
    return store;
}

void mx_store_post(mx_store *store, const mx_store_action *action, void *context)
{
    errand *next = g_new(errand, 1);
    *next = (errand){.action = action, .context = context};
    g_atomic_int_inc(&store->pending);
    g_async_queue_push(store->posted, next);
}

json_t *mx_store_call(mx_store *store, void (*work)(mx_db *db, void *context), void *context)
{
    g_autoptr(GAsyncQueue) caller = g_async_queue_new();
    const mx_store_action action = {.work = work};
    errand next = {.action = &action, .context = context, .caller = caller};
    g_async_queue_push(store->posted, &next);
    g_async_queue_pop(caller);
    return next.problem;
}

bool mx_store_is_idle(mx_store *store)
{
    return g_atomic_int_get(&store->pending) == 0;
}

static void release(uv_handle_t *wake)
{
    g_free(wake->data);
}

void mx_store_free(mx_store *store)
{
    if (!store)
        return;
    g_async_queue_push(store->posted, g_new0(errand, 1));
    g_thread_join(store->thread);
    g_async_queue_unref(store->posted);
    g_async_queue_unref(store->finished);
    uv_close((uv_handle_t *)&store->wake, release);
}
