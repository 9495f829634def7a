#include "server/api/submit.h"

#include "proto/problem.h"
#include "server/api/ask.h"
#include "server/api/feed.h"
#include "server/api/job.h"

#include <string.h>

/* Nothing tells when a job will end, and asking again costs little. */
#define RETRY_AFTER_SECONDS "5"

static const char *wait_parameter(const mx_request *request)
{
    const char *wait = g_hash_table_lookup(request->parameters, "wait");
    return wait ? wait : "false";
}

/* False if it has refused the request. */
static bool is_within_quota(mx_request *request)
{
    json_t *problem = mx_jobs_check_quota(request->services->jobs, request->user.name);
    if (!problem)
        return true;
    mx_exchange_add_header(request->exchange, "Retry-After", RETRY_AFTER_SECONDS);
    mx_request_refuse(request, problem);
    return false;
}

void mx_submit_screen(mx_request *request)
{
    const char *wait = wait_parameter(request);
    json_t *problem =
        g_str_equal(wait, "true") || g_str_equal(wait, "false")
            ? mx_folder_check_room(request->services->folder)
            : mx_problem_of_option("wait", "option 'wait' takes true or false, not '%.64s'", wait);
    if (problem)
        mx_request_refuse(request, problem);
    else
        is_within_quota(request);
}

static void reply_to_submission(mx_request *request)
{
    g_autofree char *location =
        g_strconcat(mx_site_base(request->services->site), "/v1/jobs/", request->id, NULL);
    mx_exchange_add_header(request->exchange, "Location", location);
    const char *accept = mx_exchange_header(request->exchange, "Accept");
    if (accept && strcasestr(accept, MX_EVENT_STREAM_TYPE))
        mx_feed_events(request, 0);
    else if (g_str_equal(wait_parameter(request), "true"))
        mx_job_reply_when_finished(request);
    else
        mx_feed_job(request, 202);
}

static void job_accepted(json_t *problem, void *context)
{
    mx_request *request = context;
    if (!problem)
        request->id = g_strdup(request->upload->id);
    g_clear_pointer(&request->upload, mx_upload_free);
    if (problem)
        mx_request_refuse(request, json_incref(problem));
    else if (request->exchange)
        reply_to_submission(request);
    mx_request_unref(request);
}

static void queue_job(mx_request *request, const char *queries, const char *digest)
{
    /* Others may have come in while this one was sent and read. */
    if (!is_within_quota(request)) {
        mx_folder_remove_job(request->services->folder, request->upload->id);
        return;
    }
    mx_jobs_submit(request->services->jobs, &(mx_submission){.id = request->upload->id,
                                                             .owner = request->user.name,
                                                             .options = &request->options,
                                                             .queries = queries,
                                                             .digest = digest,
                                                             .accepted = job_accepted,
                                                             .context = mx_request_ref(request)});
}

void mx_submit_job(mx_request *request)
{
    static const mx_question question = {"validate", .kept = queue_job};
    mx_ask_engine(request, &question);
}

void mx_submit_validate(mx_request *request)
{
    static const mx_question question = {.command = "validate"};
    mx_ask_engine(request, &question);
}

void mx_submit_step(mx_request *request)
{
    static const mx_question question = {.command = "step"};
    mx_ask_engine(request, &question);
}

void mx_submit_convert(mx_request *request)
{
    static const mx_question question = {"convert", .flags = {"to"}, .gives_document = true};
    mx_ask_engine(request, &question);
}
