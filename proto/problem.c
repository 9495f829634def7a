#include "proto/problem.h"

#include "proto/protocol.h"
#include "proto/wire.h"

#include <errno.h>

static const char *title_of(int status)
{
    static const struct {
        int status;
        const char *title;
    } titles[] = {
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {413, "Content Too Large"},
        {422, "Unprocessable Content"},
        {429, "Too Many Requests"},
        {503, "Service Unavailable"},
        {507, "Insufficient Storage"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (titles[i].status == status)
            return titles[i].title;
    }
    return "Internal Server Error";
}

G_GNUC_PRINTF(2, 0) static json_t *compose(int status, const char *format, va_list arguments)
{
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    return json_pack("{s:s, s:s, s:i, s:o}", "type", "about:blank", "title", title_of(status),
                     "status", status, "detail", mx_wire_string(detail));
}

json_t *mx_problem_new(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *problem = compose(status, format, arguments);
    va_end(arguments);
    return problem;
}

json_t *mx_problem_of_option(const char *option, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *problem = compose(400, format, arguments);
    va_end(arguments);
    json_object_set_new(problem, "option", mx_wire_string(option));
    return problem;
}

json_t *mx_problem_of_errno(int code, const char *action)
{
    int status = code == ENOSPC || code == EDQUOT ? 507 : 500;
    return mx_problem_new(status, "cannot %s: %s", action, g_strerror(code));
}

json_t *mx_problem_too_large(void)
{
    return mx_problem_new(413, "the task is larger than the limit of %u MiB",
                          MX_MAX_TASK_BYTES >> 20);
}

json_t *mx_problem_of_event(json_t *event)
{
    int64_t status = mx_wire_integer(event, "status");
    json_t *problem = mx_problem_new(status >= 400 && status <= 599 ? (int)status : 500, "%s",
                                     mx_wire_text(event, "detail"));
    json_object_update_missing(problem, event);
    json_object_del(problem, "event");
    return problem;
}
