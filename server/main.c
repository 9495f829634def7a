/* The program moxid: its flags. */
#include "proto/wire.h"
#include "server/daemon.h"

#include <glib.h>
#include <locale.h>
#include <stdlib.h>

#define EXIT_USAGE 2

static int refuse_usage(const char *complaint)
{
    g_printerr("moxid: %s; see moxid --help\n", complaint);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_autofree char *listen = NULL;
    g_autofree char *data = NULL;
    g_autofree char *lessons = NULL;
    /* A job takes two cores unless it asks otherwise. */
    int workers = (int)CLAMP(g_get_num_processors() / 2, 2, MX_MOST_WORKERS);
    gboolean show_version = FALSE;
    const GOptionEntry flags[] = {
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &listen,
         "Where to serve; port 0 takes a free one (127.0.0.1:8080)", "HOST:PORT"},
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &data, "Where to keep jobs (moxid-data)", "DIR"},
        {"workers", 0, 0, G_OPTION_ARG_INT, &workers,
         "How many jobs run at once (half the cores, at least 2)", "N"},
        {"lessons", 0, 0, G_OPTION_ARG_FILENAME, &lessons, "More lessons for the IDE", "DIR"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &show_version, "Show the version", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_summary(parser, "Checks MoXI models that are posted to it over HTTP.");
    g_option_context_add_main_entries(parser, flags, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &argc, &argv, &error))
        return refuse_usage(error->message);
    if (argc > 1) {
        g_autofree char *complaint = g_strdup_printf("unknown command '%s'", argv[1]);
        return refuse_usage(complaint);
    }
    if (workers < 1 || workers > MX_MOST_WORKERS)
        return refuse_usage("--workers takes a number from 1 to " G_STRINGIFY(MX_MOST_WORKERS));
    if (data && !*data)
        return refuse_usage("--data takes a folder");
    if (show_version) {
        g_print("moxid %s\n", MX_VERSION);
        return EXIT_SUCCESS;
    }

    json_auto_t *problem = mx_daemon_run(&(mx_settings){
        .listen = listen ? listen : "127.0.0.1:8080",
        .data = data ? data : "moxid-data",
        .lessons = lessons,
        .workers = (unsigned)workers,
    });
    if (!problem)
        return EXIT_SUCCESS;
    if (mx_wire_integer(problem, "status") == 400)
        return refuse_usage(mx_wire_text(problem, "detail"));
    g_printerr("moxid: %s\n", mx_wire_text(problem, "detail"));
    return EXIT_FAILURE;
}
