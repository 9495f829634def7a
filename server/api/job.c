#include "server/api/job.h"

#include "proto/problem.h"
#include "server/store/records.h"

#include <errno.h>

#define DEFAULT_PAGE_SIZE 50
#define LARGEST_PAGE_SIZE 1000

/* One visit to the store for a request, and what it brings back. */
typedef struct lookup {
    mx_request *request;
    void (*work)(mx_db *db, struct lookup *lookup); /* only if the request's job, if any, exists */
    void (*reply)(struct lookup *lookup);
    unsigned status;
    int64_t before, limit;
    mx_watcher watcher;
    mx_record_state state;
    GString *json;
} lookup;

static void lookup_free(lookup *visit)
{
    if (visit->json)
        g_string_free(visit->json, TRUE);
    mx_request_unref(visit->request);
    g_free(visit);
}

static void look_up(mx_db *db, void *context)
{
    lookup *visit = context;
    visit->state = visit->request->id ? mx_records_state(db, visit->request->id) : MX_RECORD_OPEN;
    if (visit->state != MX_RECORD_MISSING && visit->work)
        visit->work(db, visit);
}

static void looked_up(json_t *problem, void *context)
{
    lookup *visit = context;
    if (problem)
        mx_request_refuse(visit->request, json_incref(problem));
    else if (visit->state == MX_RECORD_MISSING)
        mx_request_refuse_missing_job(visit->request);
    else
        visit->reply(visit);
    lookup_free(visit);
}

static lookup *lookup_new(mx_request *request, lookup plan)
{
    plan.request = mx_request_ref(request);
    plan.json = g_string_new(NULL);
    return g_memdup2(&plan, sizeof plan);
}

static void post(lookup *visit)
{
    static const mx_store_action action = {.work = look_up, .done = looked_up};
    mx_store_post(visit->request->services->store, &action, visit);
}

static void post_if_ended(void *context)
{
    lookup *visit = context;
    if (visit->watcher.job)
        return;
    visit->request->on_close = NULL;
    post(visit);
}

static void post_when_ended(lookup *visit)
{
    visit->watcher = (mx_watcher){.changed = post_if_ended, .context = visit};
    mx_jobs_watch(visit->request->services->jobs, visit->request->id, &visit->watcher);
    post_if_ended(visit);
}

static void stop_waiting(void *context)
{
    lookup *visit = context;
    mx_jobs_unwatch(&visit->watcher);
    lookup_free(visit);
}

static void reply_with_json(lookup *visit)
{
    mx_request_reply_text(visit->request, visit->status, g_steal_pointer(&visit->json));
}

static void read_page(mx_db *db, lookup *visit)
{
    g_string_append(visit->json, "{\"jobs\":");
    int64_t next =
        mx_records_write_page(db, visit->request->user.is_admin ? NULL : visit->request->user.name,
                              visit->before, visit->limit, visit->json);
    if (next)
        g_string_append_printf(visit->json,
                               ",\"next\":\"/v1/jobs?limit=%" G_GINT64_FORMAT
                               "&before=%" G_GINT64_FORMAT "\"}",
                               visit->limit, next);
    else
        g_string_append(visit->json, ",\"next\":null}");
}

void mx_job_list(mx_request *request)
{
    lookup plan = {.work = read_page,
                   .reply = reply_with_json,
                   .status = 200,
                   .before = INT64_MAX,
                   .limit = DEFAULT_PAGE_SIZE};
    const char *limit = g_hash_table_lookup(request->parameters, "limit");
    const char *before = g_hash_table_lookup(request->parameters, "before");
    if (mx_request_integer(request, "limit", limit, 1, LARGEST_PAGE_SIZE, &plan.limit) &&
        mx_request_integer(request, "before", before, 1, INT64_MAX, &plan.before))
        post(lookup_new(request, plan));
}

static void read_job(mx_db *db, lookup *visit)
{
    mx_records_write_job(db, visit->request->id, visit->json);
}

void mx_job_get(mx_request *request)
{
    post(lookup_new(request, (lookup){.work = read_job, .reply = reply_with_json, .status = 200}));
}

void mx_job_reply_accepted(mx_request *request)
{
    post(lookup_new(request, (lookup){.work = read_job, .reply = reply_with_json, .status = 202}));
}

static void reply_if_finished(lookup *visit)
{
    if (visit->state == MX_RECORD_FINISHED)
        reply_with_json(visit);
    else
        mx_request_refuse(visit->request,
                          mx_problem_new(500,
                                         "the end of job %s could not be stored; it runs again "
                                         "when the daemon next starts",
                                         visit->request->id));
}

void mx_job_reply_when_finished(mx_request *request)
{
    lookup *visit =
        lookup_new(request, (lookup){.work = read_job, .reply = reply_if_finished, .status = 200});
    request->on_close = stop_waiting;
    request->close_context = visit;
    post_when_ended(visit);
}

void mx_job_cancel(mx_request *request)
{
    mx_jobs_cancel(request->services->jobs, request->id);
    mx_job_reply_when_finished(request);
}

static void reply_with_task(lookup *visit)
{
    mx_request *request = visit->request;
    if (!request->exchange)
        return;
    int task = mx_folder_open_task(request->services->folder, request->id);
    if (task < 0)
        mx_request_refuse(request, mx_problem_of_errno(errno, "open the stored task"));
    else
        mx_exchange_reply_file(request->exchange, 200, "text/plain; charset=utf-8", task);
}

void mx_job_get_task(mx_request *request)
{
    post(lookup_new(request, (lookup){.reply = reply_with_task}));
}

static void remove_records(mx_db *db, lookup *visit)
{
    mx_records_remove(db, visit->request->id);
}

/* The task goes only once the job's removal is committed. */
static void remove_task(lookup *visit)
{
    mx_request *request = visit->request;
    mx_folder_remove_task(request->services->folder, request->id);
    if (request->exchange)
        mx_exchange_reply(request->exchange, 204, NULL, g_steal_pointer(&visit->json));
}

void mx_job_delete(mx_request *request)
{
    mx_jobs_cancel(request->services->jobs, request->id);
    post_when_ended(lookup_new(request, (lookup){.work = remove_records, .reply = remove_task}));
}
