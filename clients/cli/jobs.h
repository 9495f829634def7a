/* moxi jobs, show, watch and cancel: the commands about jobs that a daemon already has. `words` is
 * the command line from the subcommand's name on. */
#ifndef MX_CLIENTS_CLI_JOBS_H
#define MX_CLIENTS_CLI_JOBS_H

#include "clients/cli/exit.h"

mx_exit mx_jobs_command(char **words);
mx_exit mx_show_command(char **words);
mx_exit mx_watch_command(char **words);
mx_exit mx_cancel_command(char **words);

#endif
