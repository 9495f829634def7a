#include "clients/cli/save.h"

#include "clients/cli/document.h"
#include "clients/cli/fetch.h"
#include "clients/cli/terminal.h"
#include "proto/wire.h"

#include <string.h>

static const struct {
    const char *flag, *route;
    const char *name; /* the engine's; the route takes it as `to` unless it is the route's own */
    const char *summary;
    bool has_verbosity;
} forms[MX_FORM_COUNT] = {
    {"witness", "witness", "witness", "Write the results as a check-system-response", true},
    {"vcd", "vcd", "vcd", "Write the first trace as a waveform", false},
    {"certificate", "certificate", "certificate",
     "Write the first certificate as an SMT-LIB script", false},
    {"btor2-witness", "witness", "btor2", "Write the first trace of a Btor2 task as its witness",
     false},
    {"aiger-witness", "witness", "aiger", "Write the first trace of an AIGER task as its witness",
     false},
};

void mx_save_add_flags(mx_save_plan *plan, GArray *flags)
{
    for (size_t i = 0; i < MX_FORM_COUNT; i++) {
        GOptionEntry flag = {forms[i].flag,    0,     0, G_OPTION_ARG_FILENAME, &plan->files[i],
                             forms[i].summary, "FILE"};
        g_array_append_val(flags, flag);
    }
    const GOptionEntry more[] = {
        {"result", 0, 0, G_OPTION_ARG_FILENAME, &plan->result,
         "Write the evidence of this result only, counted from 0", "INDEX"},
        {"compact", 0, 0, G_OPTION_ARG_NONE, &plan->is_compact,
         "In the witness, list only the values that change", NULL},
    };
    g_array_append_vals(flags, more, G_N_ELEMENTS(more));
}

void mx_save_plan_clear(mx_save_plan *plan)
{
    for (size_t i = 0; i < MX_FORM_COUNT; i++)
        g_free(plan->files[i]);
    g_free(plan->result);
}

const char *mx_save_complaint(const mx_save_plan *plan, guint file_count)
{
    bool saves = false, has_verbosity = false;
    for (size_t i = 0; i < MX_FORM_COUNT; i++) {
        saves = saves || plan->files[i];
        has_verbosity = has_verbosity || (plan->files[i] && forms[i].has_verbosity);
    }
    if (plan->is_compact && !has_verbosity)
        return "--compact needs --witness";
    if (plan->result && !saves)
        return "--result needs a file to write, such as --witness, --vcd or --certificate";
    if (plan->result && !g_ascii_string_to_signed(plan->result, 10, 0, INT32_MAX, NULL, NULL))
        return "--result takes a result's index, counted from 0";
    return saves && file_count > 1 ? "evidence is written for one task at a time" : NULL;
}

static void keep_body(GString *body, void *text)
{
    g_string_append_len(text, body->str, (gssize)body->len);
    g_string_truncate(body, 0);
}

/* Both renderers take `settings`, an object of texts, and return NULL or a new problem. */
static json_t *render_remotely(const char *server, const mx_report *report, const char *form,
                               json_t *settings, GString *text)
{
    g_autofree char *id = g_uri_escape_string(mx_wire_text(report->summary, "id"), NULL, FALSE);
    g_autofree char *route = g_strdup_printf("/v1/jobs/%s/%s", id, form);
    g_autofree char *path = mx_fetch_path(route, settings);
    json_t *problem = NULL;
    mx_fetch_run(&(mx_fetch){server, "GET", path, .body = -1, .interrupt = -1, .on_data = keep_body,
                             .context = text},
                 &problem);
    return problem;
}

static json_t *render_here(int task, const mx_report *report, json_t *settings, GString *text)
{
    json_auto_t *job = mx_report_job(report);
    char *dump = mx_wire_dump(job);
    g_autoptr(GBytes) evidence = g_bytes_new_take(dump, strlen(dump));
    json_auto_t *reply = NULL;
    if (!mx_document_ask("render", json_object_get(job, "options"), settings, task, evidence,
                         &reply))
        return json_incref(reply);
    g_autoptr(GString) content = mx_wire_document(reply);
    keep_body(content, text);
    return NULL;
}

static mx_exit save_form(const mx_save_plan *plan, size_t form, const char *server, int task,
                         const mx_report *report)
{
    json_auto_t *settings =
        json_pack("{s:s*, s:s*}", "result", plan->result, "verbosity",
                  plan->is_compact && forms[form].has_verbosity ? "compact" : NULL);
    if (!server || !g_str_equal(forms[form].name, forms[form].route))
        json_object_set_new(settings, "to", json_string(forms[form].name));
    g_autoptr(GString) text = g_string_new("");
    json_auto_t *problem = server
                               ? render_remotely(server, report, forms[form].route, settings, text)
                               : render_here(task, report, settings, text);
    if (!problem)
        return mx_document_write(plan->files[form], text);
    bool is_absent = mx_wire_integer(problem, "status") == 404;
    mx_terminal_line(stderr, "%s: %snot written: %s", plan->files[form],
                     is_absent ? "warning: " : "", mx_wire_text(problem, "detail"));
    if (mx_wire_integer(problem, "status") == 400)
        return MX_EXIT_BAD_INPUT;
    return is_absent ? MX_EXIT_SUCCESS : MX_EXIT_FAILURE;
}

mx_exit mx_save_evidence(const mx_save_plan *plan, const char *server, int task,
                         const mx_report *report)
{
    mx_exit code = MX_EXIT_SUCCESS;
    for (size_t i = 0; i < MX_FORM_COUNT; i++)
        if (plan->files[i] && !mx_wire_is(report->summary, "status", "failed"))
            code = mx_exit_worse(code, save_form(plan, i, server, task, report));
    return code;
}
