#include "clients/cli/report.h"

#include "clients/cli/terminal.h"
#include "proto/wire.h"

void mx_report_init(mx_report *report, const char *file)
{
    *report = (mx_report){file,         json_object(), json_array(),
                          json_array(), json_array(),  MX_SHOW_PROGRESS};
}

void mx_report_clear(mx_report *report)
{
    json_decref(report->summary);
    json_decref(report->results);
    json_decref(report->warnings);
    json_decref(report->explanations);
}

static void add_in_query_order(json_t *results, json_t *result)
{
    int64_t index = mx_wire_integer(result, "index");
    size_t place = json_array_size(results);
    while (place > 0 && mx_wire_integer(json_array_get(results, place - 1), "index") > index)
        place--;
    json_array_insert(results, place, result);
}

char *mx_report_status(const json_t *job)
{
    int64_t position = mx_wire_integer(job, "position");
    if (mx_wire_is(job, "status", "queued") && position > 0)
        return g_strdup_printf("queued, position %" G_GINT64_FORMAT, position);
    return g_strconcat(mx_wire_text(job, "status"),
                       json_is_true(json_object_get(job, "cached")) ? ", cached" : "", NULL);
}

void mx_report_show(const mx_report *report, const char *text)
{
    if (report->display == MX_SHOW_NOTHING)
        return;
    g_autofree char *line = g_strdup_printf("%s: %s", report->file, text);
    mx_terminal_status(line);
}

char *mx_report_progress(const json_t *progress)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: %s at depth %" G_GINT64_FORMAT, mx_wire_text(progress, "query"),
                    mx_wire_text(progress, "engine"), mx_wire_integer(progress, "depth"));
    if (*mx_wire_text(progress, "stage"))
        g_string_append_printf(text, " (%s stage)", mx_wire_text(progress, "stage"));
    static const char *const figures[][2] = {{"states", ""}, {"states_per_second", "/s"}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const json_t *figure = json_object_get(progress, figures[i][0]);
        if (!json_is_number(figure))
            continue;
        g_autofree char *count = mx_terminal_count(json_number_value(figure), "state");
        g_string_append_printf(text, ", %s%s", count, figures[i][1]);
    }
    return g_string_free(text, FALSE);
}

static void show_progress(const mx_report *report, const json_t *progress)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autofree char *status =
        progress ? mx_report_progress(progress) : mx_report_status(report->summary);
    int64_t queries = mx_wire_integer(report->summary, "queries");
    if (queries > 1 && !mx_wire_is(report->summary, "status", "queued"))
        g_string_printf(line,
                        "%zu of %" G_GINT64_FORMAT " answered: ", json_array_size(report->results),
                        queries);
    g_string_append(line, status);
    mx_report_show(report, line->str);
}

static void take_explanation(mx_report *report, json_t *step)
{
    json_array_append(report->explanations, step);
    if (report->display != MX_SHOW_STEPS)
        return;
    const char *message = mx_wire_text(step, "message");
    const char *formula = mx_wire_text(step, json_object_get(step, "cube") ? "cube" : "lemma");
    mx_terminal_status("");
    mx_terminal_line(stdout, "[%s, %s] %s", mx_wire_text(step, "query"),
                     mx_wire_text(step, "engine"), message);
    if (!strstr(message, formula))
        mx_terminal_line(stdout, "  %s", formula);
    fflush(stdout);
}

void mx_report_event(const char *kind, json_t *data, void *context)
{
    mx_report *report = context;
    if (g_str_equal(kind, "result"))
        add_in_query_order(report->results, data);
    else if (g_str_equal(kind, "warning"))
        json_array_append(report->warnings, data);
    else if (g_str_equal(kind, "explain"))
        take_explanation(report, data);
    else if (g_strv_contains((const char *[]){"queued", "started", "done", NULL}, kind))
        json_object_update(report->summary, data);
    show_progress(report, g_str_equal(kind, "progress") ? data : NULL);
}

void mx_report_adopt(mx_report *report, json_t *job)
{
    json_object_update(report->summary, job);
    json_array_extend(report->results, json_object_get(job, "results"));
    json_array_extend(report->warnings, json_object_get(job, "warnings"));
}

void mx_report_end(mx_report *report, const char *status, json_t *problem)
{
    json_object_update_new(report->summary,
                           json_pack("{s:s, s:o?}", "status", status, "error", problem));
}

json_t *mx_report_job(const mx_report *report)
{
    json_t *job = json_pack("{s:o}", "file", mx_wire_string(report->file));
    json_object_update_missing(job, report->summary);
    json_object_set(job, "results", report->results);
    json_object_set(job, "warnings", report->warnings);
    if (json_array_size(report->explanations))
        json_object_set(job, "explanations", report->explanations);
    return job;
}

static mx_exit exit_of_status(const mx_report *report)
{
    if (g_strv_contains((const char *[]){"queued", "running", "cancelled", NULL},
                        mx_wire_text(report->summary, "status")))
        return MX_EXIT_UNKNOWN;
    /* Success says that nothing is reachable, so it takes a result for every query. */
    int64_t answered = (int64_t)json_array_size(report->results);
    if (mx_wire_is(report->summary, "status", "done"))
        return answered == mx_wire_integer(report->summary, "queries") ? MX_EXIT_SUCCESS
                                                                       : MX_EXIT_FAILURE;
    return mx_exit_of_problem(json_object_get(report->summary, "error"));
}

mx_exit mx_report_exit(const mx_report *report)
{
    mx_exit code = exit_of_status(report);
    for (size_t i = 0; i < json_array_size(report->results); i++) {
        const json_t *result = json_array_get(report->results, i);
        if (mx_wire_is(result, "verdict", "reachable"))
            code = mx_exit_worse(code, MX_EXIT_REACHABLE);
        else if (!mx_wire_is(result, "verdict", "unreachable"))
            code = mx_exit_worse(code, MX_EXIT_UNKNOWN);
    }
    return code;
}
