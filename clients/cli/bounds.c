#include "clients/cli/bounds.h"

#include "clients/cli/document.h"
#include "clients/cli/flags.h"
#include "clients/cli/input.h"
#include "clients/cli/print.h"
#include "clients/cli/terminal.h"
#include "proto/wire.h"

#include <string.h>
#include <unistd.h>

/* With both ends, as --interval takes it. */
static void print_variable(const json_t *variable)
{
    const char *name = mx_wire_text(variable, "name"), *bar = strpbrk(name, ":, ") ? "|" : "";
    const char *low = mx_wire_text(variable, "low"), *high = mx_wire_text(variable, "high");
    if (*high && !*low && g_str_has_prefix(mx_wire_text(variable, "sort"), "(_ BitVec"))
        low = "0";
    if (*low && *high)
        mx_terminal_line(stdout, "  %s%s%s:%s..%s", bar, name, bar, low, high);
    else if (*low || *high)
        mx_terminal_line(stdout, "  %s%s%s %s %s%s", bar, name, bar, *low ? ">=" : "<=", low, high);
    else
        mx_terminal_line(stdout, "  %s%s%s: no bound found", bar, name, bar);
}

static void print_query(const char *file, const json_t *query)
{
    const json_t *variables = json_object_get(query, "variables");
    mx_terminal_line(stdout, "%s: %s: %s: %s", file, mx_wire_text(query, "system"),
                     mx_wire_text(query, "query"),
                     json_is_true(json_object_get(query, "checked")) ? "checked" : "not checked");
    if (json_is_true(json_object_get(query, "has_no_state"))) {
        mx_terminal_line(stdout, "  there is no initial state, so any bounds hold");
        return;
    }
    if (json_array_size(variables) == 0)
        mx_terminal_line(stdout, "  no bounds");
    for (size_t i = 0; i < json_array_size(variables); i++)
        print_variable(json_array_get(variables, i));
}

static mx_exit bound_file(const char *file, json_t *options, bool as_json)
{
    int task = -1;
    json_auto_t *reply = mx_input_open(file, &task);
    if (reply)
        return mx_print_problem(file, reply);
    bool is_answered = mx_document_ask("bounds", options, NULL, task, NULL, &reply);
    close(task);
    if (!is_answered)
        return mx_print_problem(file, reply);
    const json_t *queries = json_object_get(reply, "queries");
    mx_exit code = MX_EXIT_SUCCESS;
    for (size_t i = 0; i < json_array_size(queries); i++) {
        if (!as_json)
            print_query(file, json_array_get(queries, i));
        if (!json_is_true(json_object_get(json_array_get(queries, i), "checked")))
            code = MX_EXIT_UNKNOWN;
    }
    if (as_json)
        mx_print_json(reply);
    return code;
}

mx_exit mx_bounds_command(char **words)
{
    gboolean as_json = FALSE;
    g_auto(GStrv) files = NULL;
    json_auto_t *options = json_object();
    const GOptionEntry flags[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the bounds as a line of JSON", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    const char *summary =
        "Prints the bounds that interval analysis proves for each numeric variable, under\n"
        "each query's assumptions; - is standard input.\n\n"
        "Exits with the first that applies: 4 failure, 2 bad input or usage,\n"
        "3 the check of the bounds did not finish, 0 otherwise.";
    if (!mx_flags_parse(summary, flags,
                        (const char *[]){"timeout", "query", "memory", "format", NULL}, options,
                        words))
        return MX_EXIT_BAD_INPUT;
    if (!files || files[1]) {
        mx_flags_complain("expected one file");
        return MX_EXIT_BAD_INPUT;
    }
    return bound_file(files[0], options, as_json);
}
