#include "clients/cli/print.h"

#include "clients/cli/abstraction.h"
#include "clients/cli/terminal.h"
#include "clients/cli/trace.h"
#include "proto/wire.h"

static void print_exhaustion(const json_t *certificate)
{
    g_autofree char *states =
        mx_terminal_count(json_number_value(json_object_get(certificate, "states")), "state");
    mx_terminal_line(stdout, "  exhaustive: %s, closed under the transitions", states);
}

static void print_invariant(const json_t *certificate)
{
    mx_terminal_line(stdout, "  invariant: %s", mx_wire_text(certificate, "invariant"));
    mx_terminal_line(
        stdout, "  inductive with k = %" G_GINT64_FORMAT "%s", mx_wire_integer(certificate, "k"),
        json_is_true(json_object_get(certificate, "simple_path")) ? ", on simple paths" : "");
}

static void print_certificate(const json_t *certificate)
{
    if (mx_wire_is(certificate, "kind", "exhaustive"))
        print_exhaustion(certificate);
    else
        print_invariant(certificate);
    size_t moves = json_array_size(json_object_get(certificate, "moves"));
    if (moves)
        mx_terminal_line(stdout, "  moves that between them give each state a successor: %zu",
                         moves);
    int64_t rounds = mx_wire_integer(certificate, "rounds");
    if (rounds > 0)
        mx_terminal_line(stdout,
                         "  no run completes round %" G_GINT64_FORMAT " of the fairness conditions",
                         rounds);
}

static void print_unknown(const char *heading, const json_t *result)
{
    mx_terminal_line(stdout, "%s (%s)", heading, mx_wire_text(result, "reason"));
    mx_abstraction_print_assumed(result);
    if (*mx_wire_text(result, "detail"))
        mx_terminal_line(stdout, "  %s", mx_wire_text(result, "detail"));
    int64_t safe_depth = mx_wire_integer(result, "safe_depth");
    if (safe_depth >= 0)
        mx_terminal_line(stdout, "  safe up to depth %" G_GINT64_FORMAT, safe_depth);
    json_t *induction = json_object_get(result, "failed_induction");
    if (induction) {
        mx_terminal_line(stdout,
                         "  failed induction with k = %" G_GINT64_FORMAT " (NOT A REAL RUN)",
                         mx_wire_integer(induction, "k"));
        mx_terminal_line(stdout, "  %s", mx_wire_text(induction, "note"));
        mx_trace_table_print(stdout, induction, mx_terminal_columns(stdout));
    }
}

char *mx_print_outcome(const json_t *result)
{
    const char *formula = mx_wire_text(result, "ltl"), *verdict = mx_wire_text(result, "verdict");
    const char *given = *verdict ? mx_wire_text(result, "given") : "";
    bool is_reachable = g_str_equal(verdict, "reachable");
    bool is_decided = is_reachable || g_str_equal(verdict, "unreachable");
    if (is_decided && *formula)
        verdict = is_reachable ? "violated" : "holds";
    else if (is_decided && json_object_get(result, "deadlock"))
        verdict = is_reachable ? "found" : "none";
    /* A property of the task has a name that its author knows. */
    bool is_named = !*formula || g_str_has_prefix(mx_wire_text(result, "query"), "ltl-property");
    return g_strdup_printf("%s: %s: %s%s%s", mx_wire_text(result, "system"),
                           is_named ? mx_wire_text(result, "query") : formula,
                           *verdict ? verdict : "not answered", *given ? " given " : "", given);
}

static void print_result(const char *file, const json_t *result, bool is_cached)
{
    g_autofree char *outcome = mx_print_outcome(result);
    g_autofree char *heading = g_strdup_printf("%s: %s", file, outcome);
    if (mx_wire_is(result, "verdict", "unknown")) {
        print_unknown(heading, result);
        mx_abstraction_print(result);
        return;
    }
    mx_terminal_line(stdout, "%s (%s, %.2f s, %s%s)", heading, mx_wire_text(result, "engine"),
                     json_number_value(json_object_get(result, "seconds")),
                     json_is_true(json_object_get(result, "checked")) ? "checked" : "not checked",
                     is_cached ? ", cached" : "");
    mx_abstraction_print_assumed(result);
    if (json_object_get(result, "trace"))
        mx_trace_table_print(stdout, json_object_get(result, "trace"), mx_terminal_columns(stdout));
    if (json_object_get(result, "certificate"))
        print_certificate(json_object_get(result, "certificate"));
    mx_abstraction_print(result);
}

void mx_print_warning(const char *file, const json_t *warning)
{
    const char *query = mx_wire_text(warning, "query");
    mx_terminal_line(stderr, "%s: warning: %s%s%s", file, query, *query ? ": " : "",
                     mx_wire_text(warning, "message"));
}

char *mx_print_place(const char *file, const json_t *object)
{
    int64_t line = mx_wire_integer(object, "line");
    return line > 0 ? g_strdup_printf("%s:%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, file, line,
                                      mx_wire_integer(object, "column"))
                    : g_strdup(file);
}

mx_exit mx_print_problem(const char *file, const json_t *problem)
{
    g_autofree char *place = mx_print_place(file, problem);
    mx_terminal_line(stderr, "%s: %s", place, mx_wire_text(problem, "detail"));
    return mx_exit_of_problem(problem);
}

void mx_print_json(const json_t *value)
{
    json_dumpf(value, stdout, MX_WIRE_STYLE | JSON_ENSURE_ASCII);
    putchar('\n');
}

void mx_print_report(const mx_report *report, bool as_json)
{
    mx_terminal_status("");
    if (as_json) {
        json_auto_t *job = mx_report_job(report);
        mx_print_json(job);
    } else {
        for (size_t i = 0; i < json_array_size(report->results); i++)
            print_result(report->file, json_array_get(report->results, i),
                         json_is_true(json_object_get(report->summary, "cached")));
    }
    fflush(stdout);

    for (size_t i = 0; i < json_array_size(report->warnings); i++)
        mx_print_warning(report->file, json_array_get(report->warnings, i));
    g_autofree char *status = mx_report_status(report->summary);
    const json_t *problem = json_object_get(report->summary, "error");
    if (json_is_object(problem))
        mx_print_problem(report->file, problem);
    else if (*status && !mx_wire_is(report->summary, "status", "done"))
        mx_terminal_line(stderr, "%s: %s", report->file, status);
}
