#include "server/api/job.h"

#include "proto/problem.h"
#include "server/api/ask.h"
#include "server/api/feed.h"

#include <errno.h>
#include <string.h>

#define DEFAULT_PAGE_SIZE 50
#define LARGEST_PAGE_SIZE 1000

typedef struct {
    mx_request *request;
    int64_t before, limit;
    GArray *rows;
} page;

static void read_page(mx_db *db, void *context)
{
    page *asked = context;
    const mx_user *user = &asked->request->user;
    asked->rows =
        mx_view_page(db, user->is_admin ? NULL : user->name, &asked->before, asked->limit);
}

static GString *write_page(const page *asked)
{
    GString *json = g_string_new("{\"jobs\":[");
    for (guint i = 0; i < asked->rows->len; i++) {
        const mx_page_row *row = &g_array_index(asked->rows, mx_page_row, i);
        g_string_append(json, i ? "," : "");
        g_string_append_len(json, row->summary, (gssize)strlen(row->summary) - 1);
        unsigned position =
            row->is_queued ? mx_jobs_position(asked->request->services->jobs, row->id) : 0;
        if (row->is_queued)
            g_string_append_printf(json, ",\"position\":%u}", MAX(position, 1));
        else
            g_string_append(json, ",\"position\":null}");
    }
    if (asked->before)
        g_string_append_printf(
            json, "],\"next\":\"/v1/jobs?limit=%" G_GINT64_FORMAT "&before=%" G_GINT64_FORMAT "\"}",
            asked->limit, asked->before);
    else
        g_string_append(json, "],\"next\":null}");
    return json;
}

static void reply_with_page(json_t *problem, void *context)
{
    page *asked = context;
    if (problem)
        mx_request_refuse(asked->request, json_incref(problem));
    else
        mx_request_reply_text(asked->request, 200, write_page(asked));
    g_array_unref(asked->rows);
    mx_request_unref(asked->request);
    g_free(asked);
}

void mx_job_list(mx_request *request)
{
    static const mx_store_action action = {.work = read_page, .done = reply_with_page};
    page asked = {.before = INT64_MAX, .limit = DEFAULT_PAGE_SIZE};
    const char *limit = g_hash_table_lookup(request->parameters, "limit");
    const char *before = g_hash_table_lookup(request->parameters, "before");
    if (!mx_request_integer(request, "limit", limit, 1, LARGEST_PAGE_SIZE, &asked.limit) ||
        !mx_request_integer(request, "before", before, 1, INT64_MAX, &asked.before))
        return;
    asked.request = mx_request_ref(request);
    mx_store_post(request->services->store, &action, g_memdup2(&asked, sizeof asked));
}

void mx_job_get(mx_request *request)
{
    mx_feed_job(request, 200);
}

void mx_job_get_events(mx_request *request)
{
    int64_t last = 0;
    const char *text = mx_exchange_header(request->exchange, "Last-Event-ID");
    if (mx_request_integer(request, "Last-Event-ID", text, 0, INT64_MAX, &last))
        mx_feed_events(request, last);
}

void mx_job_get_task(mx_request *request)
{
    int task = mx_folder_open_task(request->services->folder, request->id);
    if (task < 0)
        mx_request_refuse(request, mx_problem_of_errno(errno, "open the stored task"));
    else
        mx_exchange_reply_file(request->exchange, 200, "text/plain; charset=utf-8", task);
}

void mx_job_get_evidence(mx_request *request)
{
    static const mx_question question = {"render", .flags = {"to", "result", "verbosity"},
                                         .gives_document = true};
    if (!g_hash_table_contains(request->parameters, "to"))
        g_hash_table_insert(request->parameters, g_strdup("to"),
                            g_strdup(strrchr(request->route->path, '/') + 1));
    mx_ask_engine(request, &question);
}

typedef struct {
    mx_request *request;
    void (*then)(mx_request *request);
    mx_watcher watcher;
} waiter;

static void waiter_free(void *context)
{
    waiter *self = context;
    self->request->on_close = NULL;
    mx_jobs_unwatch(&self->watcher);
    mx_request_unref(self->request);
    g_free(self);
}

static void proceed_if_ended(const mx_news *news, void *context)
{
    waiter *self = context;
    if (self->watcher.job && !news->problem)
        return;
    mx_request *request = mx_request_ref(self->request);
    void (*then)(mx_request *) = self->then;
    waiter_free(self);
    if (news->problem)
        mx_request_refuse(request, json_incref(news->problem));
    else
        then(request);
    mx_request_unref(request);
}

/* Calls `then` once the job is not live. With `needs_client`, never after the client has gone. */
static void await_end(mx_request *request, void (*then)(mx_request *request), bool needs_client)
{
    waiter *self = g_new(waiter, 1);
    *self = (waiter){mx_request_ref(request), then, {.changed = proceed_if_ended, .context = self}};
    request->on_close = needs_client ? waiter_free : NULL;
    request->close_context = self;
    mx_jobs_watch(request->services->jobs, request->id, &self->watcher);
    proceed_if_ended(&(mx_news){0}, self);
}

void mx_job_reply_when_finished(mx_request *request)
{
    await_end(request, mx_job_get, true);
}

void mx_job_cancel(mx_request *request)
{
    mx_jobs_cancel(request->services->jobs, request->id);
    mx_job_reply_when_finished(request);
}

static void reply_to_deletion(json_t *problem, void *context)
{
    mx_request *request = context;
    if (problem)
        mx_request_refuse(request, json_incref(problem));
    else if (request->exchange)
        mx_exchange_reply(request->exchange, 204, NULL, g_string_new(NULL));
    mx_request_unref(request);
}

static void remove_job(mx_request *request)
{
    mx_upkeep_delete(&request->services->upkeep, request->id, reply_to_deletion,
                     mx_request_ref(request));
}

void mx_job_delete(mx_request *request)
{
    mx_jobs_cancel(request->services->jobs, request->id);
    await_end(request, remove_job, false);
}
