/* The program moxi: its subcommands. */
#include "clients/cli/batch/batch.h"
#include "clients/cli/bounds.h"
#include "clients/cli/check.h"
#include "clients/cli/convert.h"
#include "clients/cli/flags.h"
#include "clients/cli/jobs.h"
#include "clients/cli/terminal.h"
#include "clients/cli/verify.h"
#include "clients/cli/workers.h"

#include <locale.h>

static const struct {
    const char *name;
    const char *summary;
    mx_exit (*run)(char **words);
} commands[] = {
    {"check", "Check tasks, here or on a daemon", mx_check_command},
    {"batch", "Check a folder of tasks, and sum up the verdicts", mx_batch_command},
    {"verify", "Check a witness or a job's evidence against its task", mx_verify_command},
    {"convert", "Write a task in another format", mx_convert_command},
    {"bounds", "Print the bounds that interval analysis proves", mx_bounds_command},
    {"jobs", "List your jobs on a daemon", mx_jobs_command},
    {"show", "Show a job's results so far", mx_show_command},
    {"watch", "Follow a job to its end", mx_watch_command},
    {"cancel", "Stop jobs", mx_cancel_command},
    {"workers", "List the machines that run a daemon's jobs", mx_workers_command},
};

static void print_usage(FILE *stream)
{
    fputs("Usage:\n  moxi COMMAND [OPTION...]\n  moxi --version\n\nCommands:\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].summary);
    fputs("\nEach command takes --help.\n", stream);
}

static mx_exit dispatch(char **words)
{
    if (!words[0]) {
        print_usage(stderr);
        return MX_EXIT_BAD_INPUT;
    }
    if (g_str_equal(words[0], "--help") || g_str_equal(words[0], "-h")) {
        print_usage(stdout);
        return MX_EXIT_SUCCESS;
    }
    if (g_str_equal(words[0], "--version")) {
        puts("moxi " MX_VERSION);
        return MX_EXIT_SUCCESS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(words[0], commands[i].name)) {
            g_autofree char *name = g_strconcat("moxi ", commands[i].name, NULL);
            g_set_prgname(name);
            return commands[i].run(words);
        }
    }
    g_autofree char *complaint = g_strdup_printf("unknown command '%s'", words[0]);
    g_set_prgname("moxi");
    mx_flags_complain(complaint);
    return MX_EXIT_BAD_INPUT;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    mx_exit code = dispatch(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        mx_terminal_line(stderr, "moxi: cannot write to standard output");
        code = MX_EXIT_FAILURE;
    }
    return (int)code;
}
