/* The program moxid: its commands and exit codes. */
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/access/command.h"
#include "server/daemon.h"

#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>

#define EXIT_USAGE 2

static json_t *serve(char ***words)
{
    gboolean show_version = FALSE;
    const mx_command_line command = {
        .summary = "Checks MoXI models that are posted to it over HTTP.",
        .epilogue = "A settings file has the line [moxid], then these flags as NAME=VALUE lines.\n"
                    "To make, list and revoke tokens, see moxid token --help.\n",
        .flags = (GOptionEntry[]){{"version", 0, 0, G_OPTION_ARG_NONE, &show_version,
                                   "Show the version", NULL},
                                  G_OPTION_ENTRY_NULL},
        .serves = true,
    };
    mx_settings settings;
    json_t *problem = mx_settings_read(&settings, &command, words);
    if (!problem && (*words)[1])
        problem = mx_problem_new(400, "unknown command '%s'", (*words)[1]);
    if (!problem && show_version)
        g_print("moxid %s\n", MX_VERSION);
    else if (!problem)
        problem = mx_daemon_run(&settings);
    mx_settings_clear(&settings);
    return problem;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    /* Models are private, even in a data folder that others may list. */
    umask(S_IRWXG | S_IRWXO);
    bool is_token = argc > 1 && g_str_equal(argv[1], "token");
    g_set_prgname(is_token ? "moxid token" : "moxid");
    g_auto(GStrv) words = g_strdupv(is_token ? argv + 1 : argv);
    json_auto_t *problem = is_token ? mx_token_command(&words) : serve(&words);
    if (!problem)
        return EXIT_SUCCESS;
    if (mx_wire_integer(problem, "status") != 400) {
        g_printerr("moxid: %s\n", mx_wire_text(problem, "detail"));
        return EXIT_FAILURE;
    }
    g_printerr("moxid: %s; see %s --help\n", mx_wire_text(problem, "detail"), g_get_prgname());
    return EXIT_USAGE;
}
