/* A trace as a table: a row for each variable and a column for each step. */
#ifndef MX_CLIENTS_CLI_TRACE_H
#define MX_CLIENTS_CLI_TRACE_H

#include <jansson.h>
#include <stdio.h>

/* Steps that do not fit in `columns` go on in another table below. No value is cut. */
void mx_trace_table_print(FILE *stream, json_t *trace, size_t columns);

#endif
