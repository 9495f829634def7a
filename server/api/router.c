#include "server/api/router.h"

#include "proto/problem.h"
#include "proto/protocol.h"
#include "proto/wire.h"
#include "server/api/guard.h"
#include "server/api/quota.h"
#include "server/log.h"

#include <string.h>

#define LOGGED_PATH_BYTES 200
/* What nginx logs for a client that left before its reply. */
#define STATUS_CLIENT_LEFT 499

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
    if (!g_hash_table_insert(request->parameters, g_strdup(name), g_strdup(value)) &&
        !mx_option_may_repeat(name))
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

static bool is_unanswered(const mx_request *request)
{
    return mx_exchange_status(request->exchange) == 0;
}

static void *open_request(mx_exchange *exchange, const char *method, const char *path,
                          void *services)
{
    mx_request *request = mx_request_new(services, exchange);
    request->method = g_strndup(method, LOGGED_PATH_BYTES);
    request->path = g_strndup(path, LOGGED_PATH_BYTES);
    if (!mx_guard_site(request) || !find_route(request, method, path) || !mx_guard_token(request))
        return request;

    const mx_route *route = request->route;
    if (!route->is_page)
        mx_exchange_each_parameter(exchange, check_parameter, request);
    if (request->id && !mx_folder_is_id(request->id))
        mx_request_refuse_missing_job(request);
    if (route->takes_task)
        mx_quota_apply(request);
    if (route->screen && is_unanswered(request))
        route->screen(request);
    if (route->takes_task && is_unanswered(request))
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

static void handle_request(void *request)
{
    mx_guard_job(request);
}

static void record(const mx_request *request)
{
    unsigned status =
        is_unanswered(request) ? STATUS_CLIENT_LEFT : mx_exchange_status(request->exchange);
    const char *user = request->user.name;
    gint64 microseconds = g_get_monotonic_time() - request->opened;
    mx_log("request",
           json_pack("{s:s, s:s?, s:o, s:o, s:i, s:f, s:s?}", "client",
                     mx_peer_address(mx_exchange_peer(request->exchange)), "user",
                     user && *user ? user : NULL, "method", mx_wire_string(request->method), "path",
                     mx_wire_string(request->path), "status", (int)status, "ms",
                     (double)microseconds / 1000, "job",
                     request->id && mx_folder_is_id(request->id) ? request->id : NULL));
    const mx_route *route = request->route;
    g_autofree char *code = g_strdup_printf("%u", status);
    mx_metrics_add(request->services->metrics, MX_METRIC_REQUESTS, 1,
                   route ? route->method : "other", route ? route->path : "other", code);
}

static void close_request(void *context)
{
    mx_request *request = context;
    record(request);
    mx_guard_forget(request);
    request->exchange = NULL;
    if (request->on_close)
        request->on_close(request->close_context);
    mx_request_unref(request);
}

const mx_http_handler mx_router = {
    .open = open_request,
    .body = take_body,
    .ready = handle_request,
    .close = close_request,
};
