#include "server/api/quota.h"

#include "proto/problem.h"
#include "proto/wire.h"

/* 0 for none. */
static double limit_on(const mx_settings *settings, const char *option)
{
    return g_str_equal(option, "timeout")  ? settings->max_timeout
           : g_str_equal(option, "cores")  ? (double)settings->max_cores
           : g_str_equal(option, "memory") ? (double)settings->max_memory
                                           : 0;
}

void mx_quota_apply(mx_request *request)
{
    for (const mx_option *option = mx_option_table; option->name; option++) {
        double limit = limit_on(request->services->settings, option->name);
        g_autofree char *value = limit > 0 ? mx_options_get(&request->options, option) : NULL;
        if (!value || g_ascii_strtod(value, NULL) <= limit)
            continue;
        g_autofree char *most = g_strdup_printf("%.15g", limit);
        if (g_hash_table_contains(request->parameters, option->name))
            mx_request_refuse(
                request, mx_problem_of_option(option->name,
                                              "option '%s' is at most %s on this daemon, not %s",
                                              option->name, most, value));
        else
            g_free(mx_option_read(option, &request->options, most));
    }
}

json_t *mx_quota_describe_options(const mx_settings *settings)
{
    json_t *rows = mx_options_describe();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        double limit = limit_on(settings, mx_wire_text(row, "name"));
        if (limit == 0)
            continue;
        json_object_set_new(row, "maximum", json_real(limit));
        const json_t *initial = json_object_get(row, "default");
        if (json_number_value(initial) > limit)
            json_object_set_new(row, "default",
                                json_is_integer(initial) ? json_integer((json_int_t)limit)
                                                         : json_real(limit));
    }
    return rows;
}
