/* The program moxid: its commands and exit codes. */
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/access/command.h"
#include "server/cluster/worker.h"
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
                    "To make, list and revoke tokens, see moxid token --help.\n"
                    "To add a machine to a cluster, see moxid worker --help.\n",
        .flags = (GOptionEntry[]){{"version", 0, 0, G_OPTION_ARG_NONE, &show_version,
                                   "Show the version", NULL},
                                  G_OPTION_ENTRY_NULL},
        .role = MX_ROLE_DAEMON,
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

static const struct {
    const char *name;
    json_t *(*run)(char ***words);
} commands[] = {{"token", mx_token_command}, {"worker", mx_worker_command}, {NULL, serve}};

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    /* Models are private, even in a data folder that others may list. */
    umask(S_IRWXG | S_IRWXO);
    size_t chosen = 0;
    while (commands[chosen].name && !(argc > 1 && g_str_equal(argv[1], commands[chosen].name)))
        chosen++;
    g_autofree char *name = g_strjoin(" ", "moxid", commands[chosen].name, NULL);
    g_set_prgname(name);
    g_auto(GStrv) words = g_strdupv(commands[chosen].name ? argv + 1 : argv);
    json_auto_t *problem = commands[chosen].run(&words);
    if (!problem)
        return EXIT_SUCCESS;
    if (mx_wire_integer(problem, "status") != 400) {
        g_printerr("moxid: %s\n", mx_wire_text(problem, "detail"));
        return EXIT_FAILURE;
    }
    g_printerr("moxid: %s; see %s --help\n", mx_wire_text(problem, "detail"), g_get_prgname());
    return EXIT_USAGE;
}
