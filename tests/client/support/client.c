#include "tests/client/support/client.h"

#include <fcntl.h>

void mx_client_set_up(void)
{
    mx_scratch_open();
    g_unsetenv("MOXI_SERVER");
    g_unsetenv("MOXI_TOKEN");
    g_unsetenv("MOXI_CA_FILE");
    g_setenv("XDG_STATE_HOME", mx_scratch_keep(g_canonicalize_filename("state", NULL), g_free),
             TRUE);
}

void mx_client_use_daemon(void)
{
    mx_server_start(MX_MOXID);
    g_setenv("MOXI_SERVER", mx_server_url(), TRUE);
}

void mx_client_write(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    cr_assert_eq(g_mkdir_with_parents(folder, 0700), 0);
    mx_scratch_write(path, text);
}

int mx_client_terminal(void)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert_eq(unlockpt(terminal), 0);
    return terminal;
}
