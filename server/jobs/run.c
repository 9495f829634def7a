#include "server/jobs/run.h"

#include "proto/problem.h"
#include "proto/tally.h"
#include "proto/wire.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* A larger result goes to a file, so that it holds up neither the store thread nor a slow client's
 * memory. */
#define LARGEST_STORED_RESULT 65536
/* Progress is kept once in this fraction of the time so far, or a month's would be gigabytes. */
#define PROGRESS_RESOLUTION 300

static void event_free(void *value)
{
    mx_run_event *event = value;
    g_free((char *)event->record.data);
    g_free(event);
}

void mx_run_init(mx_run *run)
{
    g_mutex_init(&run->lock);
    run->status = MX_CALL_CANCELLED;
}

void mx_run_clear(mx_run *run)
{
    g_mutex_clear(&run->lock);
    g_clear_pointer(&run->outbox, g_ptr_array_unref);
    json_decref(run->problem);
}

GPtrArray *mx_run_take_events(mx_run *run)
{
    g_mutex_lock(&run->lock);
    GPtrArray *events = g_steal_pointer(&run->outbox);
    g_mutex_unlock(&run->lock);
    return events;
}

void mx_run_return_events(mx_run *run, GPtrArray *events)
{
    for (guint i = events->len; i-- > 0;) {
        if (g_str_equal(((mx_run_event *)events->pdata[i])->record.kind, "progress"))
            g_ptr_array_remove_index(events, i);
    }
    g_mutex_lock(&run->lock);
    if (run->outbox)
        g_ptr_array_extend_and_steal(events, run->outbox);
    run->outbox = events;
    g_mutex_unlock(&run->lock);
}

static bool progress_is_due(mx_run *run)
{
    gint64 now = g_get_monotonic_time();
    if (now < run->next_progress)
        return false;
    run->next_progress = now + (now - run->began) / PROGRESS_RESOLUTION;
    return true;
}

static void describe_result(mx_run *run, mx_run_event *event, const json_t *outside,
                            const char *text)
{
    event->record.result = mx_wire_integer(outside, "index");
    event->verdict = g_intern_string(mx_wire_text(outside, "verdict"));
    event->record.is_decided = !g_str_equal(event->verdict, "unknown") &&
                               json_is_true(json_object_get(outside, "checked"));
    if (event->record.is_decided)
        event->engine = g_intern_string(mx_wire_text(outside, "engine"));
    event->record.length = (int64_t)strlen(text);
    if (event->record.length > LARGEST_STORED_RESULT)
        event->record.place = mx_folder_append_result(run->folder, run->id, text);
}

void mx_run_add_event(const char *kind, const json_t *outside, const char *text, void *context)
{
    mx_run *run = context;
    if (g_str_equal(kind, "progress") && !progress_is_due(run))
        return;
    mx_run_event event = {.record = {.kind = g_intern_string(kind), .result = -1, .place = -1},
                          .verdict = "",
                          .engine = "",
                          .warning = ""};
    if (g_str_equal(kind, "result"))
        describe_result(run, &event, outside, text);
    if (g_str_equal(kind, "warning"))
        event.warning = g_intern_string(mx_wire_text(outside, "kind"));
    if (event.record.place < 0)
        event.record.data = g_strdup(text);

    g_mutex_lock(&run->lock);
    bool was_empty = !run->outbox;
    if (was_empty)
        run->outbox = g_ptr_array_new_with_free_func(event_free);
    g_ptr_array_add(run->outbox, g_memdup2(&event, sizeof event));
    g_mutex_unlock(&run->lock);
    if (was_empty)
        run->has_events(run->context);
}

void mx_run_give_up(mx_run *run, mx_db *db, int64_t attempts)
{
    g_autofree char *options = NULL, *listed = NULL;
    mx_records_read(db, run->id, &options, &listed);
    json_auto_t *queries = json_loads(listed, 0, NULL);
    mx_run_begin(run);
    if (!queries) {
        run->status = MX_CALL_FAILED;
        run->problem = mx_problem_new(500, "cannot read the stored job");
        return;
    }
    g_autofree char *detail =
        g_strdup_printf("the daemon or a worker died %" G_GINT64_FORMAT
                        " times while it ran this job, so it is not tried again",
                        attempts);
    mx_tally *tally = mx_tally_new(queries);
    json_auto_t *results = mx_tally_missing(tally, "crashed", detail);
    mx_tally_free(tally);
    for (size_t i = 0; i < json_array_size(results); i++) {
        g_autofree char *text = mx_wire_dump(json_array_get(results, i));
        mx_run_add_event("result", json_array_get(results, i), text, run);
    }
    run->status = MX_CALL_DONE;
}

static void check_task(mx_run *run, const mx_options *options, json_t *queries, int cancel)
{
    int task = mx_folder_open_task(run->folder, run->id);
    if (task < 0) {
        run->problem = mx_problem_of_errno(errno, "open the stored task");
        return;
    }
    run->status = mx_call_check(&(mx_call_job){.options = options,
                                               .input = task,
                                               .cancel = cancel,
                                               .queries = queries,
                                               .text_listener = mx_run_add_event,
                                               .context = run,
                                               .usage = &run->usage},
                                &run->problem);
    close(task);
}

typedef struct {
    const char *id;
    char *options, *queries;
} stored_job;

static void read_job(mx_db *db, void *context)
{
    stored_job *stored = context;
    mx_records_read(db, stored->id, &stored->options, &stored->queries);
}

json_t *mx_run_load(mx_store *store, const char *id, mx_options *options, json_t **queries)
{
    stored_job stored = {.id = id};
    json_t *problem = mx_store_call(store, read_job, &stored);
    json_auto_t *values = json_loads(stored.options, 0, NULL);
    if (queries)
        *queries = json_loads(stored.queries, 0, NULL);
    g_free(stored.options);
    g_free(stored.queries);
    g_autofree char *complaint = NULL;
    if (!problem && !values)
        return mx_problem_new(404, "the job has been deleted");
    if (!problem && !mx_options_from_json(options, values, &complaint))
        return mx_problem_new(500, "the job's stored options do not hold: %s", complaint);
    return problem;
}

void mx_run_begin(mx_run *run)
{
    run->status = MX_CALL_CANCELLED;
    run->usage = (mx_usage){0};
    run->began = g_get_monotonic_time();
    run->worker = run->versions = NULL;
    run->is_lost = false;
}

void mx_run_check(mx_run *run, int cancel)
{
    run->status = MX_CALL_FAILED;
    mx_options options;
    mx_options_init(&options);
    json_auto_t *queries = NULL;
    run->problem = mx_run_load(run->store, run->id, &options, &queries);
    if (!run->problem)
        check_task(run, &options, queries, cancel);
    mx_options_clear(&options);
}
