/* moxi check FILE... */
#ifndef MX_CLIENTS_CLI_CHECK_H
#define MX_CLIENTS_CLI_CHECK_H

#include "clients/cli/exit.h"

/* `words` is the command line from the subcommand's name on. */
mx_exit mx_check_command(char **words);

#endif
