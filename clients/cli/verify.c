#include "clients/cli/verify.h"

#include "clients/cli/abstraction.h"
#include "clients/cli/document.h"
#include "clients/cli/flags.h"
#include "clients/cli/input.h"
#include "clients/cli/print.h"
#include "clients/cli/terminal.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <unistd.h>

static void print_finding(const char *task, const json_t *finding)
{
    g_autofree char *place = mx_print_place(task, finding);
    g_autofree char *outcome = mx_print_outcome(finding);
    g_autoptr(GString) line = g_string_new("");
    g_autofree char *proviso = mx_abstraction_proviso(finding);
    g_string_printf(line, "%s: %s%s", place, outcome, proviso);
    if (mx_wire_is(finding, "semantics", "strict"))
        g_string_append(line, " under strict semantics");
    for (const char **key = (const char *[]){"finding", "detail", NULL}; *key; key++)
        if (*mx_wire_text(finding, *key))
            g_string_append_printf(line, ": %s", mx_wire_text(finding, *key));
    if (mx_wire_is(finding, "finding", "valid") && mx_wire_integer(finding, "left_out") > 0)
        g_string_append_printf(line, " (values filled in: %" G_GINT64_FORMAT ")",
                               mx_wire_integer(finding, "left_out"));
    mx_terminal_line(stdout, "%s", line->str);
}

static mx_exit report_findings(const char *task, const json_t *reply, bool as_json)
{
    const json_t *findings = json_object_get(reply, "findings");
    mx_exit code = MX_EXIT_SUCCESS;
    bool has_valid = false;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (!as_json)
            print_finding(task, finding);
        has_valid = has_valid || mx_wire_is(finding, "finding", "valid");
        if (mx_wire_is(finding, "finding", "invalid"))
            code = mx_exit_worse(code, MX_EXIT_INVALID);
        if (mx_wire_is(finding, "finding", "unchecked"))
            code = mx_exit_worse(code, MX_EXIT_UNKNOWN);
    }
    if (as_json)
        mx_print_json(reply);
    /* Success must mean that something was shown. */
    return mx_exit_worse(code, has_valid ? MX_EXIT_SUCCESS : MX_EXIT_UNKNOWN);
}

/* Returns NULL or a new problem. */
static json_t *load(const char *path, GBytes **content)
{
    int file = -1;
    json_t *problem = mx_input_open(path, &file);
    if (problem)
        return problem;
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, FALSE, &error);
    close(file);
    if (!mapped)
        return mx_problem_new(400, "%s", error->message);
    *content = g_mapped_file_get_bytes(mapped);
    return NULL;
}

static mx_exit verify_files(const char *task_path, const char *witness_path, json_t *options,
                            bool as_json)
{
    g_autoptr(GBytes) witness = NULL;
    json_auto_t *reply = load(witness_path, &witness);
    if (reply)
        return mx_print_problem(witness_path, reply);
    int task = -1;
    reply = mx_input_open(task_path, &task);
    if (reply)
        return mx_print_problem(task_path, reply);
    bool is_answered = mx_document_ask("verify", options, NULL, task, witness, &reply);
    close(task);
    if (is_answered)
        return report_findings(task_path, reply, as_json);
    mx_exit code =
        mx_print_problem(mx_wire_is(reply, "in", "evidence") ? witness_path : task_path, reply);
    /* A check that ran out of time or memory says nothing against the input. */
    return mx_wire_integer(reply, "status") == 413 ? MX_EXIT_UNKNOWN : code;
}

mx_exit mx_verify_command(char **words)
{
    gboolean as_json = FALSE;
    g_auto(GStrv) files = NULL;
    json_auto_t *options = json_object();
    const GOptionEntry flags[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the findings as a line of JSON", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "TASK WITNESS"},
        G_OPTION_ENTRY_NULL,
    };
    const char *summary =
        "Checks the evidence in a check-system-response or a job's JSON, without searching.\n"
        "One of the two files may be - for standard input. Without --semantics, the\n"
        "witness's own counts.\n\n"
        "Exits with the first that applies: 4 failure, 2 bad input or usage,\n"
        "1 invalid, 3 unchecked or nothing to check, 0 valid.";
    if (!mx_flags_parse(summary, flags,
                        (const char *[]){"timeout", "query", "memory", "format", "check_with",
                                         "semantics", "ltl", "deadlock", NULL},
                        options, words))
        return MX_EXIT_BAD_INPUT;
    if (!files || g_strv_length(files) != 2) {
        mx_flags_complain("expected a task and a witness");
        return MX_EXIT_BAD_INPUT;
    }
    if (g_str_equal(files[0], "-") && g_str_equal(files[1], "-")) {
        mx_flags_complain("only one of the two files can be standard input");
        return MX_EXIT_BAD_INPUT;
    }
    return verify_files(files[0], files[1], options, as_json);
}
