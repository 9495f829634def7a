/* Rows of text, printed in aligned columns. */
#ifndef MX_CLIENTS_CLI_COLUMNS_H
#define MX_CLIENTS_CLI_COLUMNS_H

#include <glib.h>
#include <stdio.h>

typedef struct mx_columns mx_columns;

mx_columns *mx_columns_new(void);
void mx_columns_free(mx_columns *columns);

/* Adds a cell to the current row. Its text is escaped as for a terminal. */
void mx_columns_add(mx_columns *columns, const char *format, ...) G_GNUC_PRINTF(2, 3);
void mx_columns_end_row(mx_columns *columns);

void mx_columns_print(const mx_columns *columns, FILE *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_columns, mx_columns_free)

#endif
