#include "clients/cli/check.h"

#include "clients/cli/flags.h"
#include "clients/cli/input.h"
#include "clients/cli/interrupt.h"
#include "clients/cli/local.h"
#include "clients/cli/print.h"
#include "clients/cli/remote.h"
#include "clients/cli/save.h"
#include "proto/wire.h"

#include <unistd.h>

typedef struct {
    mx_connection connection;
    gboolean as_json;
    json_t *options;
    mx_save_plan save;
} check_settings;

static void run_job(const check_settings *settings, int task, int interrupt, mx_report *report)
{
    g_autofree char *name = g_path_get_basename(report->file);
    json_auto_t *options = json_pack("{s:o}", "name", mx_wire_string(name));
    json_object_update(options, settings->options);
    mx_remote remote = {&settings->connection, report, interrupt};
    if (!settings->connection.server)
        mx_local_check(task, options, interrupt, report);
    else if (mx_remote_submit(&remote, task, options, false))
        mx_remote_follow(&remote);
}

static mx_exit check_file(const check_settings *settings, const char *file)
{
    mx_report report;
    mx_report_init(&report, file);
    report.display = settings->as_json ? MX_SHOW_PROGRESS : MX_SHOW_STEPS;
    int task = -1;
    json_t *problem = mx_input_open(file, &task);

    int interrupt = mx_interrupt_hold();
    if (problem)
        mx_report_end(&report, "failed", problem);
    else
        run_job(settings, task, interrupt, &report);
    mx_print_report(&report, settings->as_json);
    mx_interrupt_release(interrupt);

    mx_exit code = mx_report_exit(&report);
    if (!problem) {
        code = mx_exit_worse(
            code, mx_save_evidence(&settings->save, settings->connection.server, task, &report));
        close(task);
    }
    mx_report_clear(&report);
    return code;
}

mx_exit mx_check_command(char **words)
{
    check_settings settings = {.options = json_object()};
    g_auto(GStrv) files = NULL;
    const GOptionEntry own[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &settings.as_json, "Print each job as a line of JSON",
         NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "FILE..."},
    };
    g_autoptr(GArray) flags = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(flags, own, G_N_ELEMENTS(own));
    mx_connection_add_flags(&settings.connection, MX_SERVER_OPTIONAL | MX_SERVER_AWAITED, flags);
    mx_save_add_flags(&settings.save, flags);
    const char *summary = "Checks each query of each task; - is standard input.\n\n"
                          "Exits with the first that applies: 4 failure, 2 bad input or usage,\n"
                          "1 reachable, 3 unknown, 0 unreachable.";

    mx_exit code = MX_EXIT_SUCCESS;
    bool is_parsed = mx_flags_parse(summary, &g_array_index(flags, GOptionEntry, 0), NULL,
                                    settings.options, words) &&
                     mx_connection_settle(&settings.connection);
    const char *complaint =
        files ? mx_save_complaint(&settings.save, g_strv_length(files)) : "no file to check";
    if (!is_parsed) {
        code = MX_EXIT_BAD_INPUT;
    } else if (complaint) {
        mx_flags_complain(complaint);
        code = MX_EXIT_BAD_INPUT;
    } else {
        for (char **file = files; *file; file++)
            code = mx_exit_worse(code, check_file(&settings, *file));
    }
    mx_save_plan_clear(&settings.save);
    mx_connection_clear(&settings.connection);
    json_decref(settings.options);
    return code;
}
