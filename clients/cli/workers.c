#include "clients/cli/workers.h"

#include "clients/cli/columns.h"
#include "clients/cli/connection.h"
#include "clients/cli/fetch.h"
#include "clients/cli/flags.h"
#include "clients/cli/print.h"
#include "clients/cli/terminal.h"
#include "proto/wire.h"

static void print_workers(const json_t *workers)
{
    g_autoptr(mx_columns) table = mx_columns_new();
    for (char **heading = (char *[]){"name", "status", "running", "slots", "last seen", NULL};
         *heading; heading++)
        mx_columns_add(table, "%s", *heading);
    mx_columns_end_row(table);
    for (size_t i = 0; i < json_array_size(workers); i++) {
        const json_t *worker = json_array_get(workers, i);
        g_autoptr(GDateTime) seen =
            g_date_time_new_from_iso8601(mx_wire_text(worker, "last_seen"), NULL);
        g_autoptr(GDateTime) local = seen ? g_date_time_to_local(seen) : NULL;
        g_autofree char *when = local ? g_date_time_format(local, "%F %T") : NULL;
        mx_columns_add(table, "%s", mx_wire_text(worker, "name"));
        mx_columns_add(table, "%s", mx_wire_text(worker, "status"));
        mx_columns_add(table, "%" G_GINT64_FORMAT, mx_wire_integer(worker, "running"));
        mx_columns_add(table, "%" G_GINT64_FORMAT, mx_wire_integer(worker, "slots"));
        mx_columns_add(table, "%s", when ? when : "");
        mx_columns_end_row(table);
    }
    mx_columns_print(table, stdout);
}

static mx_exit list_workers(const mx_connection *connection, bool as_json)
{
    json_auto_t *reply = NULL;
    if (!mx_fetch_json(connection->server, "GET", "/v1/workers", &reply))
        return mx_print_problem("moxi", reply);
    const json_t *workers = json_object_get(reply, "workers");
    for (size_t i = 0; as_json && i < json_array_size(workers); i++)
        mx_print_json(json_array_get(workers, i));
    if (!as_json)
        print_workers(workers);
    fflush(stdout);
    if (mx_wire_is(reply, "broker", "lost"))
        mx_terminal_line(stderr,
                         "moxi: the daemon has lost its broker, and hears no other machine");
    return MX_EXIT_SUCCESS;
}

mx_exit mx_workers_command(char **words)
{
    gboolean as_json = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry own[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print each worker as a line of JSON", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
    };
    g_autoptr(GArray) flags = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(flags, own, G_N_ELEMENTS(own));
    mx_connection connection = {0};
    mx_connection_add_flags(&connection, 0, flags);
    bool is_parsed =
        mx_flags_parse("Lists the machines that run a daemon's jobs.",
                       &g_array_index(flags, GOptionEntry, 0), (const char *[]){NULL}, NULL, words);
    if (is_parsed && operands)
        mx_flags_complain("this command takes only flags");
    mx_exit code = is_parsed && !operands && mx_connection_settle(&connection)
                       ? list_workers(&connection, as_json)
                       : MX_EXIT_BAD_INPUT;
    mx_connection_clear(&connection);
    return code;
}
