/* Text for a terminal. Names come from tasks and servers, and must not be able to steer it. */
#ifndef MX_CLIENTS_CLI_TERMINAL_H
#define MX_CLIENTS_CLI_TERMINAL_H

#include <glib.h>
#include <stdio.h>

/* A new string in which control characters, invisible formatting characters and bytes that are not
 * UTF-8 are spelled out, as \x1b or \u202e. The caller releases it with g_free. */
char *mx_terminal_escape(const char *text);

/* Prints one line, escaped. */
void mx_terminal_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* How many columns escaped text takes. */
size_t mx_terminal_width(const char *text);

/* How many columns `stream` has; 100 if it is not a terminal. */
size_t mx_terminal_columns(FILE *stream);

/* Replaces the status line on standard error, if that is a terminal. "" clears it. */
void mx_terminal_status(const char *text);

/* "1 state", "12,345 states" or "about 1.2e+30 states". The caller releases it with g_free. */
char *mx_terminal_count(double count, const char *noun);

#endif
