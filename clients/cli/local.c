#include "clients/cli/local.h"

#include "proto/call.h"

#include <glib.h>

static void run_job(int task, const mx_options *options, int interrupt, mx_report *report)
{
    json_auto_t *outline = NULL;
    mx_call_status status = mx_call_ask("validate", options, task, interrupt, &outline);
    json_t *problem = status == MX_CALL_FAILED ? json_incref(outline) : NULL;
    if (status == MX_CALL_DONE) {
        json_t *queries = json_object_get(outline, "queries");
        json_auto_t *summary = json_pack("{s:s, s:s?, s:o, s:I}", "status", "running", "name",
                                         options->name, "options", mx_options_to_json(options),
                                         "queries", (json_int_t)json_array_size(queries));
        mx_report_event("started", summary, report);
        status = mx_call_check(&(mx_call_job){.options = options,
                                              .input = task,
                                              .cancel = interrupt,
                                              .queries = queries,
                                              .listener = mx_report_event,
                                              .context = report},
                               &problem);
    }
    mx_report_end(report, mx_call_status_name(status), problem);
}

void mx_local_check(int task, json_t *options, int interrupt, mx_report *report)
{
    mx_options values;
    mx_options_init(&values);
    g_autofree char *complaint = NULL;
    bool valid = mx_options_from_json(&values, options, &complaint);
    g_assert(valid);
    run_job(task, &values, interrupt, report);
    mx_options_clear(&values);
}
