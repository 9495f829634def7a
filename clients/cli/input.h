/* Opens the files named on the command line. */
#ifndef MX_CLIENTS_CLI_INPUT_H
#define MX_CLIENTS_CLI_INPUT_H

#include <jansson.h>

/* Opens `path`, or standard input for "-", as a file that can be read more than once. Returns a new
 * problem, or NULL with a descriptor in `*file` that the caller closes. */
json_t *mx_input_open(const char *path, int *file);

#endif
