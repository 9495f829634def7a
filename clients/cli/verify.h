/* moxi verify. */
#ifndef MX_CLIENTS_CLI_VERIFY_H
#define MX_CLIENTS_CLI_VERIFY_H

#include "clients/cli/exit.h"

/* `words` starts with the command's name and ends with NULL. */
mx_exit mx_verify_command(char **words);

#endif
