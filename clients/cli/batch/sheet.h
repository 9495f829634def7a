/* Reads rows of delimited text, as spreadsheets save it (RFC 4180) and as people type it. */
#ifndef MX_CLIENTS_CLI_BATCH_SHEET_H
#define MX_CLIENTS_CLI_BATCH_SHEET_H

#include <glib.h>

typedef struct {
    const char *at; /* the rest of the text, which is borrowed */
    unsigned line;  /* of `at`, counted from 1 */
    char delimiter;
} mx_sheet;

/* Takes the next row. Returns a new array of its cells, at least one, without their quotes and the
 * spaces round them; or NULL at the end. */
GPtrArray *mx_sheet_next(mx_sheet *sheet);

#endif
