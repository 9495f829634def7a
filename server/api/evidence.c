#include "server/api/evidence.h"

#include "proto/problem.h"
#include "server/api/ask.h"
#include "server/store/records.h"

#include <string.h>

typedef struct {
    mx_request *request;
    GString *job;    /* empty if there is none */
    json_t *options; /* the job's, which say how to read its task */
} stored_job;

static void read_job(mx_db *db, void *context)
{
    stored_job *stored = context;
    mx_records_write_job(db, stored->request->id, stored->job);
    stored->options = mx_records_options(db, stored->request->id);
}

static void render(json_t *problem, void *context)
{
    static const mx_question question = {"render", .flags = {"to", "result", "verbosity"},
                                         .answered = mx_ask_reply_with_document};
    stored_job *stored = context;
    mx_request *request = stored->request;
    g_autoptr(GBytes) job = g_string_free_to_bytes(stored->job);
    g_autofree char *complaint = NULL;
    if (problem)
        mx_request_refuse(request, json_incref(problem));
    else if (!stored->options)
        mx_request_refuse_missing_job(request);
    else if (!mx_options_from_json(&request->options, stored->options, &complaint))
        mx_request_refuse(request, mx_problem_new(500, "the job's stored %s", complaint));
    else if (request->exchange)
        mx_ask_about_job(request, &question, job);
    json_decref(stored->options);
    mx_request_unref(request);
    g_free(stored);
}

void mx_evidence_get(mx_request *request)
{
    static const mx_store_action action = {.work = read_job, .done = render};
    if (!g_hash_table_contains(request->parameters, "to"))
        g_hash_table_insert(request->parameters, g_strdup("to"),
                            g_strdup(strrchr(request->route->path, '/') + 1));
    stored_job stored = {mx_request_ref(request), g_string_new(NULL), NULL};
    mx_store_post(request->services->store, &action, g_memdup2(&stored, sizeof stored));
}
