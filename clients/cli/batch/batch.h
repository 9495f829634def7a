/* moxi batch DIR */
#ifndef MX_CLIENTS_CLI_BATCH_BATCH_H
#define MX_CLIENTS_CLI_BATCH_BATCH_H

#include "clients/cli/exit.h"

/* `words` is the command line from the subcommand's name on. */
mx_exit mx_batch_command(char **words);

#endif
