#include "server/store/upkeep.h"

#include "server/log.h"
#include "server/store/records.h"

/* Few enough that requests hardly wait for a sweep. */
#define JOBS_PER_SWEEP 200
#define SECONDS_PER_DAY 86400

typedef struct {
    mx_upkeep *upkeep;
    GPtrArray *ids;
    void (*done)(json_t *problem, void *context); /* or NULL */
    void *context;
} removal;

static removal *removal_new(mx_upkeep *upkeep)
{
    removal *doomed = g_new(removal, 1);
    *doomed = (removal){.upkeep = upkeep, .ids = g_ptr_array_new_with_free_func(g_free)};
    return doomed;
}

static void remove_records(mx_db *db, void *context)
{
    const removal *doomed = context;
    for (guint i = 0; i < doomed->ids->len; i++) {
        mx_folder_mark(doomed->upkeep->folder, doomed->ids->pdata[i]);
        mx_records_remove(db, doomed->ids->pdata[i]);
    }
}

static void remove_files(void *context)
{
    const removal *doomed = context;
    for (guint i = 0; i < doomed->ids->len; i++)
        mx_folder_remove_job(doomed->upkeep->folder, doomed->ids->pdata[i]);
}

static void removed(json_t *problem, void *context)
{
    removal *doomed = context;
    if (doomed->done)
        doomed->done(problem, doomed->context);
    g_ptr_array_unref(doomed->ids);
    g_free(doomed);
}

void mx_upkeep_delete(mx_upkeep *upkeep, const char *id,
                      void (*done)(json_t *problem, void *context), void *context)
{
    static const mx_store_action action = {.work = remove_records,
                                           .committed = remove_files,
                                           .done = removed,
                                           .durable = true,
                                           .is_urgent = true};
    removal *doomed = removal_new(upkeep);
    g_ptr_array_add(doomed->ids, g_strdup(id));
    doomed->done = done;
    doomed->context = context;
    mx_store_post(upkeep->store, &action, doomed);
}

static void find_litter(mx_db *db, void *context)
{
    const removal *doomed = context;
    g_autoptr(GPtrArray) marked = mx_folder_list_marked(doomed->upkeep->folder);
    for (guint i = 0; i < marked->len; i++) {
        if (mx_records_owner(db, marked->pdata[i]))
            mx_folder_unmark(doomed->upkeep->folder, marked->pdata[i]);
        else
            g_ptr_array_add(doomed->ids, g_strdup(marked->pdata[i]));
    }
}

void mx_upkeep_tidy(mx_upkeep *upkeep)
{
    static const mx_store_action action = {
        .work = find_litter, .committed = remove_files, .done = removed};
    mx_store_post(upkeep->store, &action, removal_new(upkeep));
}

static void remove_expired(mx_db *db, void *context)
{
    const removal *doomed = context;
    g_ptr_array_set_size(doomed->ids, 0);
    mx_records_find_expired(db, (int64_t)(doomed->upkeep->retention_days * SECONDS_PER_DAY),
                            JOBS_PER_SWEEP, doomed->ids);
    remove_records(db, context);
}

static void report_expired(json_t *problem, void *context)
{
    const removal *doomed = context;
    if (!problem && doomed->ids->len > 0)
        mx_log("expired", json_pack("{s:i}", "jobs", (int)doomed->ids->len));
    removed(problem, context);
}

static void reclaim(mx_db *db, void *upkeep)
{
    mx_records_shrink(db);
    mx_folder_restore_reserve(((mx_upkeep *)upkeep)->folder);
}

static void reclaimed(G_GNUC_UNUSED json_t *problem, void *upkeep)
{
    ((mx_upkeep *)upkeep)->is_busy = false;
}

void mx_upkeep_sweep(mx_upkeep *upkeep)
{
    static const mx_store_action expire = {.work = remove_expired,
                                           .committed = remove_files,
                                           .done = report_expired,
                                           .durable = true,
                                           .is_urgent = true};
    static const mx_store_action shrink = {.work = reclaim, .done = reclaimed};
    if (upkeep->is_busy)
        return;
    upkeep->is_busy = true;
    if (upkeep->retention_days > 0)
        mx_store_post(upkeep->store, &expire, removal_new(upkeep));
    mx_store_post(upkeep->store, &shrink, upkeep);
}
