/* moxi workers: the machines that run a daemon's jobs. `words` is the command line from the
 * subcommand's name on. */
#ifndef MX_CLIENTS_CLI_WORKERS_H
#define MX_CLIENTS_CLI_WORKERS_H

#include "clients/cli/exit.h"

mx_exit mx_workers_command(char **words);

#endif
