#include "clients/cli/check.h"

#include "clients/cli/flags.h"
#include "clients/cli/input.h"
#include "clients/cli/local.h"
#include "clients/cli/print.h"
#include "clients/cli/remote.h"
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
    if (problem) {
        mx_report_end(&report, "failed", problem);
    } else {
        run_job(settings, &signals, task, &report);
        close(task);
    }
    mx_print_report(&report, settings->as_json);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);

    mx_exit code = mx_report_exit(&report);
    mx_report_clear(&report);
    return code;
}

mx_exit mx_check_command(char **words)
{
    check_settings settings = {.options = json_object()};
    g_auto(GStrv) files = NULL;
    const GOptionEntry flags[] = {
        {"server", 0, 0, G_OPTION_ARG_FILENAME, &settings.server,
         "Run on this daemon, and not on this machine", "URL"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &settings.as_json, "Print each job as a line of JSON",
         NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "FILE..."},
        G_OPTION_ENTRY_NULL,
    };
    const char *summary = "Checks each query of each MoXI file; - is standard input.\n\n"
                          "Exits with the first that applies: 4 failure, 2 bad input or usage,\n"
                          "1 reachable, 3 unknown, 0 unreachable.";

    mx_exit code = MX_EXIT_SUCCESS;
    if (!mx_flags_parse(summary, flags, settings.options, words)) {
        code = MX_EXIT_BAD_INPUT;
    } else if (!files) {
        mx_flags_complain("no file to check");
        code = MX_EXIT_BAD_INPUT;
    } else {
        for (char **file = files; *file; file++)
            code = mx_exit_worse(code, check_file(&settings, *file));
    }
    g_free(settings.server);
    json_decref(settings.options);
    return code;
}
