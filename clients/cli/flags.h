/* Reads a subcommand's command line. */
#ifndef MX_CLIENTS_CLI_FLAGS_H
#define MX_CLIENTS_CLI_FLAGS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Parses `flags`, and shows help if asked to. Each option of a job that is in `offered`, or with
 * NULL every one, is a flag too, and those that are given go into `options` as text. On bad usage
 * it prints the cause and returns false. */
bool mx_flags_parse(const char *summary, const GOptionEntry *flags, const char *const *offered,
                    json_t *options, char **words);

/* Prints a complaint about the usage. */
void mx_flags_complain(const char *complaint);

#endif
