#include "server/api/request.h"

#include "proto/problem.h"
#include "proto/protocol.h"
#include "proto/wire.h"

#include <string.h>

mx_request *mx_request_ref(mx_request *request)
{
    return g_rc_box_acquire(request);
}

static void clear_request(void *context)
{
    mx_request *request = context;
    g_free(request->id);
    g_free(request->file);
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

/* `*part` becomes a new string if the pattern has a hole. */
static bool path_matches(const char *pattern, const char *path, char **part)
{
    const char *hole = strchr(pattern, '{');
    if (!hole)
        return g_str_equal(pattern, path);
    size_t start = (size_t)(hole - pattern);
    if (strncmp(pattern, path, start) != 0)
        return false;
    size_t length = strcspn(path + start, "/");
    if (!g_str_equal(strchr(hole, '}') + 1, path + start + length))
        return false;
    *part = g_strndup(path + start, length);
    return true;
}

static bool find_route(mx_request *request, const char *method, const char *path)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const mx_route *route = mx_routes; route->path; route++) {
        g_autofree char *part = NULL;
        if (!path_matches(route->path, path, &part))
            continue;
        if (g_str_equal(route->method, g_str_equal(method, "HEAD") ? "GET" : method)) {
            request->route = route;
            *(strstr(route->path, "{id}") ? &request->id : &request->file) = g_steal_pointer(&part);
            return true;
        }
        g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", route->method);
    }
    if (allowed->len == 0) {
        mx_request_refuse(
            request, mx_problem_new(404, "there is no route %.200s; see /v1/openapi.yaml", path));
    } else {
        mx_exchange_add_header(request->exchange, "Allow", allowed->str);
        mx_request_refuse(
            request, mx_problem_new(405, "%.200s takes %s, not %.20s", path, allowed->str, method));
    }
    return false;
}

/* Returns NULL, or a new complaint. */
static char *take_parameter(mx_request *request, const char *name, const char *value)
{
    if (!g_hash_table_insert(request->parameters, g_strdup(name), g_strdup(value)))
        return g_strdup_printf("option '%s' is given twice", name);
    if (g_strv_contains(request->route->parameters, name))
        return NULL;
    if (!request->route->takes_task)
        return g_strdup_printf("unknown option '%.64s'", name);
    char *complaint = NULL;
    mx_options_set(&request->options, name, value, &complaint);
    return complaint;
}

static bool check_parameter(const char *name, const char *value, void *context)
{
    g_autofree char *complaint = take_parameter(context, name, value);
    if (complaint)
        mx_request_refuse(context, mx_problem_of_option(name, "%s", complaint));
    return !complaint;
}

static void start_upload(mx_request *request)
{
    const char *length = mx_exchange_header(request->exchange, "Content-Length");
    json_t *problem = length && g_ascii_strtoull(length, NULL, 10) > MX_MAX_TASK_BYTES
                          ? mx_problem_too_large()
                          : mx_upload_new(request->services->folder, &request->upload);
    if (problem)
        mx_request_refuse(request, problem);
}

static void *open_request(mx_exchange *exchange, const char *method, const char *path,
                          void *services)
{
    mx_request *request = g_rc_box_new0(mx_request);
    request->services = services;
    request->exchange = exchange;
    request->parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    mx_options_init(&request->options);
    if (!find_route(request, method, path))
        return request;

    if (!request->route->is_page)
        mx_exchange_each_parameter(exchange, check_parameter, request);
    if (request->id && !mx_folder_is_id(request->id))
        mx_request_refuse_missing_job(request);
    if (request->route->takes_task)
        start_upload(request);
    return request;
}

static void take_body(void *context, const char *bytes, size_t length)
{
    mx_request *request = context;
    request->received += length;
    json_t *problem = NULL;
    if (!request->upload)
        problem = mx_problem_new(400, "%s %s takes no body", request->route->method,
                                 request->route->path);
    else if (request->received > MX_MAX_TASK_BYTES)
        problem = mx_problem_too_large();
    else
        problem = mx_upload_write(request->upload, bytes, length);
    if (problem) {
        g_clear_pointer(&request->upload, mx_upload_free);
        mx_request_refuse(request, problem);
    }
}

static void handle_request(void *context)
{
    mx_request *request = context;
    request->route->handle(request);
}

static void close_request(void *context)
{
    mx_request *request = context;
    request->exchange = NULL;
    if (request->on_close)
        request->on_close(request->close_context);
    mx_request_unref(request);
}

const mx_http_handler mx_request_handler = {
    .open = open_request,
    .body = take_body,
    .ready = handle_request,
    .close = close_request,
};
