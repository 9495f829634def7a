/* Short calls to the local engine, and the files that their answers go to. */
#ifndef MX_CLIENTS_CLI_DOCUMENT_H
#define MX_CLIENTS_CLI_DOCUMENT_H

#include "clients/cli/exit.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* `options` holds valid options of a job, and `flags` texts for the engine's other flags. Both may
 * be NULL, and so may `evidence`. `*reply` becomes the answer, or on failure a problem; the caller
 * releases it. */
bool mx_document_ask(const char *command, json_t *options, json_t *flags, int task,
                     GBytes *evidence, json_t **reply);

/* To standard output for "-". Prints the cause of a failure. */
mx_exit mx_document_write(const char *path, const GString *content);

#endif
