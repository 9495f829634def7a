#include "clients/cli/connection.h"

#include "clients/cli/fetch.h"
#include "clients/cli/flags.h"

/* Long enough for the daemon's machine to reboot. */
#define RETRY_SECONDS 300

void mx_connection_add_flags(mx_connection *connection, unsigned uses, GArray *flags)
{
    connection->uses = uses;
    connection->retry_seconds = RETRY_SECONDS;
    const GOptionEntry always[] = {
        {"server", 0, 0, G_OPTION_ARG_FILENAME, &connection->server,
         "The daemon to use (MOXI_SERVER)", "URL"},
        {"token", 0, 0, G_OPTION_ARG_FILENAME, &connection->token,
         "Your token; others on this machine can see a flag (MOXI_TOKEN)", "TOKEN"},
        {"ca-file", 0, 0, G_OPTION_ARG_FILENAME, &connection->ca_file,
         "For https, trust only the certificates in this file (MOXI_CA_FILE)", "FILE"},
    };
    const GOptionEntry local = {"local",
                                0,
                                0,
                                G_OPTION_ARG_NONE,
                                &connection->is_local,
                                "Run on this machine, even if MOXI_SERVER is set",
                                NULL};
    const GOptionEntry retry = {
        "retry-for",
        0,
        0,
        G_OPTION_ARG_INT,
        &connection->retry_seconds,
        "If the connection breaks, keep trying for this long (" G_STRINGIFY(RETRY_SECONDS) ")",
        "SECONDS"};
    g_array_append_vals(flags, always, G_N_ELEMENTS(always));
    if (uses & MX_SERVER_OPTIONAL)
        g_array_append_val(flags, local);
    if (uses & MX_SERVER_AWAITED)
        g_array_append_val(flags, retry);
}

/* A flag wins over the variable, and an empty value is none. */
static void fill_in(char **setting, const char *variable)
{
    if (!*setting)
        *setting = g_strdup(g_getenv(variable));
    if (*setting && !*g_strstrip(*setting))
        g_clear_pointer(setting, g_free);
}

static bool fits_in_a_header(const char *token)
{
    while (g_ascii_isgraph(*token))
        token++;
    return !*token;
}

static const char *complaint_about(const mx_connection *connection)
{
    if (connection->retry_seconds < 0)
        return "--retry-for takes a number of seconds, from 0";
    if (connection->server && connection->is_local)
        return "--local and --server exclude each other";
    if (!connection->server)
        return connection->uses & MX_SERVER_OPTIONAL
                   ? NULL
                   : "name the daemon with MOXI_SERVER or --server";
    if (connection->token && !fits_in_a_header(connection->token))
        return "the token in MOXI_TOKEN or --token has a space or a character that no token has";
    return NULL;
}

bool mx_connection_settle(mx_connection *connection)
{
    if (!connection->is_local)
        fill_in(&connection->server, "MOXI_SERVER");
    fill_in(&connection->token, "MOXI_TOKEN");
    fill_in(&connection->ca_file, "MOXI_CA_FILE");
    const char *complaint = complaint_about(connection);
    if (complaint)
        mx_flags_complain(complaint);
    else if (connection->server)
        mx_fetch_set_access(connection->token, connection->ca_file);
    return !complaint;
}

void mx_connection_clear(mx_connection *connection)
{
    g_free(connection->server);
    g_free(connection->token);
    g_free(connection->ca_file);
}
