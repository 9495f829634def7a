/* moxi convert. */
#ifndef MX_CLIENTS_CLI_CONVERT_H
#define MX_CLIENTS_CLI_CONVERT_H

#include "clients/cli/exit.h"

/* `words` starts with the command's name and ends with NULL. */
mx_exit mx_convert_command(char **words);

#endif
