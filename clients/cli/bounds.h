/* moxi bounds: what interval analysis proves about a task's numbers. */
#ifndef MX_CLIENTS_CLI_BOUNDS_H
#define MX_CLIENTS_CLI_BOUNDS_H

#include "clients/cli/exit.h"

/* `words` starts with the command's name and ends with NULL. */
mx_exit mx_bounds_command(char **words);

#endif
