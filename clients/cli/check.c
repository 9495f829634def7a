#include "clients/cli/check.h"

#include "clients/cli/flags.h"
#include "clients/cli/input.h"
#include "clients/cli/local.h"
#include "clients/cli/print.h"
#include "clients/cli/remote.h"
#include "clients/cli/save.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <errno.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

typedef struct {
    char *server; /* NULL to run here */
    gboolean as_json;
    json_t *options;
    mx_save_plan save;
} check_settings;

static void run_job(const check_settings *settings, const sigset_t *signals, int task,
                    mx_report *report)
{
    int interrupt = signalfd(-1, signals, SFD_CLOEXEC);
    if (interrupt < 0) {
        mx_report_end(report, "failed", mx_problem_of_errno(errno, "watch for Ctrl-C"));
        return;
    }
    g_autofree char *name = g_path_get_basename(report->file);
    json_auto_t *options = json_pack("{s:o}", "name", mx_wire_string(name));
    json_object_update(options, settings->options);
    if (settings->server)
        mx_remote_check(settings->server, task, options, interrupt, report);
    else
        mx_local_check(task, options, interrupt, report);
    close(interrupt);
}

static mx_exit check_file(const check_settings *settings, const char *file)
{
    mx_report report;
    mx_report_init(&report, file);
    int task = -1;
    json_t *problem = mx_input_open(file, &task);

    /* A signal stays pending while the job is cancelled and reported, and then ends the program in
     * the usual way, which is what stops a shell's loop. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    if (problem)
        mx_report_end(&report, "failed", problem);
    else
        run_job(settings, &signals, task, &report);
    mx_print_report(&report, settings->as_json);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);

    mx_exit code = mx_report_exit(&report);
    if (!problem) {
        code =
            mx_exit_worse(code, mx_save_evidence(&settings->save, settings->server, task, &report));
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
        {"server", 0, 0, G_OPTION_ARG_FILENAME, &settings.server,
         "Run on this daemon, and not on this machine", "URL"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &settings.as_json, "Print each job as a line of JSON",
         NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "FILE..."},
    };
    g_autoptr(GArray) flags = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(flags, own, G_N_ELEMENTS(own));
    mx_save_add_flags(&settings.save, flags);
    const char *summary = "Checks each query of each MoXI file; - is standard input.\n\n"
                          "Exits with the first that applies: 4 failure, 2 bad input or usage,\n"
                          "1 reachable, 3 unknown, 0 unreachable.";

    mx_exit code = MX_EXIT_SUCCESS;
    bool is_parsed = mx_flags_parse(summary, &g_array_index(flags, GOptionEntry, 0), NULL,
                                    settings.options, words);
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
    g_free(settings.server);
    json_decref(settings.options);
    return code;
}
