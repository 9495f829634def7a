#include "server/api/submit.h"

#include "proto/problem.h"
#include "server/api/ask.h"
#include "server/api/events.h"
#include "server/api/job.h"

#include <string.h>

static const char *wait_parameter(const mx_request *request)
{
    const char *wait = g_hash_table_lookup(request->parameters, "wait");
    return wait ? wait : "false";
}

static void reply_to_submission(mx_request *request)
{
    g_autofree char *location =
        g_strconcat(mx_site_base(request->services->site), "/v1/jobs/", request->id, NULL);
    mx_exchange_add_header(request->exchange, "Location", location);
    const char *accept = mx_exchange_header(request->exchange, "Accept");
    if (accept && strcasestr(accept, MX_EVENT_STREAM_TYPE))
        mx_events_stream(request, 0);
    else if (g_str_equal(wait_parameter(request), "true"))
        mx_job_reply_when_finished(request);
    else
        mx_job_reply_accepted(request);
}

static void job_accepted(json_t *problem, void *context)
{
    mx_request *request = context;
    if (problem)
        mx_request_refuse(request, json_incref(problem));
    else if (request->exchange)
        reply_to_submission(request);
    mx_request_unref(request);
}

static void queue_job(mx_request *request, json_t *outline)
{
    request->id = g_strdup(request->upload->id);
    g_clear_pointer(&request->upload, mx_upload_free);
    mx_jobs_submit(request->services->jobs, request->id, request->user.name, &request->options,
                   json_object_get(outline, "queries"), job_accepted, mx_request_ref(request));
}

void mx_submit_job(mx_request *request)
{
    static const mx_question question = {"validate", .keeps_task = true, .answered = queue_job};
    const char *wait = wait_parameter(request);
    if (g_str_equal(wait, "true") || g_str_equal(wait, "false"))
        mx_ask_engine(request, &question);
    else
        mx_request_refuse(
            request,
            mx_problem_of_option("wait", "option 'wait' takes true or false, not '%.64s'", wait));
}

static void reply_with_answer(mx_request *request, json_t *answer)
{
    mx_request_reply(request, json_incref(answer));
}

void mx_submit_validate(mx_request *request)
{
    static const mx_question question = {"validate", .answered = reply_with_answer};
    mx_ask_engine(request, &question);
}

void mx_submit_step(mx_request *request)
{
    static const mx_question question = {"step", .answered = reply_with_answer};
    mx_ask_engine(request, &question);
}

void mx_submit_convert(mx_request *request)
{
    static const mx_question question = {"convert", .flags = {"to"},
                                         .answered = mx_ask_reply_with_document};
    mx_ask_engine(request, &question);
}
