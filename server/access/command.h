/* The command `moxid token`. */
#ifndef MX_SERVER_ACCESS_COMMAND_H
#define MX_SERVER_ACCESS_COMMAND_H

#include <jansson.h>

/* `*words` starts with "token". Returns NULL or a new problem. */
json_t *mx_token_command(char ***words);

#endif
