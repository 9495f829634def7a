#include "server/api/request.h"

#include "proto/problem.h"
#include "proto/wire.h"

mx_request *mx_request_new(mx_services *services, mx_exchange *exchange)
{
    mx_request *request = g_rc_box_new0(mx_request);
    request->services = services;
    request->exchange = exchange;
    request->opened = g_get_monotonic_time();
    request->parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    mx_options_init(&request->options);
    return request;
}

mx_request *mx_request_ref(mx_request *request)
{
    return g_rc_box_acquire(request);
}

static void clear_request(void *context)
{
    mx_request *request = context;
    g_free(request->id);
    g_free(request->file);
    g_free(request->method);
    g_free(request->path);
    g_hash_table_destroy(request->parameters);
    mx_options_clear(&request->options);
    mx_upload_free(request->upload);
}

void mx_request_unref(mx_request *request)
{
    g_rc_box_release_full(request, clear_request);
}

void mx_request_reply_text(mx_request *request, unsigned status, GString *json)
{
    if (request->exchange)
        mx_exchange_reply(request->exchange, status, "application/json",
                          g_string_append(json, "\n"));
    else
        g_string_free(json, TRUE);
}

void mx_request_reply(mx_request *request, json_t *json)
{
    g_autofree char *text = mx_wire_dump(json);
    mx_request_reply_text(request, 200, g_string_new(text));
    json_decref(json);
}

void mx_request_refuse(mx_request *request, json_t *problem)
{
    if (request->exchange)
        mx_exchange_refuse(request->exchange, problem);
    else
        json_decref(problem);
}

void mx_request_refuse_missing_job(mx_request *request)
{
    mx_request_refuse(request, mx_problem_new(404, "there is no job '%.64s'", request->id));
}

bool mx_request_integer(mx_request *request, const char *name, const char *text, int64_t least,
                        int64_t most, int64_t *value)
{
    if (!text || g_ascii_string_to_signed(text, 10, least, most, value, NULL))
        return true;
    mx_request_refuse(request,
                      mx_problem_of_option(name,
                                           "'%s' takes a whole number from %" G_GINT64_FORMAT
                                           " to %" G_GINT64_FORMAT ", not '%.64s'",
                                           name, least, most, text));
    return false;
}
