#include "clients/cli/trace.h"

#include "clients/cli/terminal.h"
#include "proto/wire.h"

#define GAP 2

typedef struct {
    GPtrArray *cells; /* escaped; the heading first */
    size_t width;
} table_column;

static void add_cell(table_column *column, const char *text)
{
    char *cell = mx_terminal_escape(text);
    column->width = MAX(column->width, mx_terminal_width(cell));
    g_ptr_array_add(column->cells, cell);
}

/* The values in `state` of the variables of `first`; or their names, if `state` is NULL. */
static table_column make_column(const char *heading, json_t *first, const json_t *state)
{
    table_column column = {.cells = g_ptr_array_new_with_free_func(g_free)};
    add_cell(&column, heading);
    for (void *item = json_object_iter(first); item; item = json_object_iter_next(first, item)) {
        const char *name = json_object_iter_key(item);
        add_cell(&column, state ? mx_wire_text(state, name) : name);
    }
    return column;
}

/* Prints the columns, then drops all but the first, which has the names. */
static void flush_table(FILE *stream, GArray *table)
{
    const table_column *columns = &g_array_index(table, table_column, 0);
    for (guint row = 0; row < columns[0].cells->len; row++) {
        size_t padding = 0;
        for (guint i = 0; i < table->len; i++) {
            const char *cell = columns[i].cells->pdata[row];
            fprintf(stream, "%*s%s", (int)(padding + GAP), "", cell);
            padding = columns[i].width - mx_terminal_width(cell);
        }
        fputc('\n', stream);
    }
    g_array_set_size(table, 1);
}

static void clear_column(void *column)
{
    g_ptr_array_unref(((table_column *)column)->cells);
}

static void print_states(FILE *stream, const json_t *trace, size_t columns)
{
    const json_t *states = json_object_get(trace, "states");
    const json_t *successor = json_object_get(trace, "successor");
    size_t length = json_array_size(states);
    json_t *first = json_array_get(states, 0);
    g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(table_column));
    g_array_set_clear_func(table, clear_column);
    table_column names = make_column("step", first, NULL);
    g_array_append_val(table, names);

    size_t used = GAP + names.width;
    for (size_t step = 0; step < length + json_is_object(successor); step++) {
        g_autofree char *number = g_strdup_printf("%zu", step);
        table_column values = step < length
                                  ? make_column(number, first, json_array_get(states, step))
                                  : make_column("successor", first, successor);
        if (table->len > 1 && used + GAP + values.width > columns) {
            flush_table(stream, table);
            fputc('\n', stream);
            used = GAP + names.width;
        }
        g_array_append_val(table, values);
        used += GAP + values.width;
    }
    flush_table(stream, table);
}

void mx_trace_table_print(FILE *stream, json_t *trace, size_t columns)
{
    json_t *constants = json_object_get(trace, "constants");
    for (void *item = json_object_iter(constants); item;
         item = json_object_iter_next(constants, item)) {
        const char *name = json_object_iter_key(item);
        mx_terminal_line(stream, "  %s = %s", name, mx_wire_text(constants, name));
    }
    const json_t *functions = json_object_get(trace, "functions");
    for (size_t i = 0; i < json_array_size(functions); i++)
        mx_terminal_line(stream, "  %s", json_string_value(json_array_get(functions, i)));

    print_states(stream, trace, columns);
    int64_t loop = mx_wire_integer(trace, "loop");
    if (loop >= 0)
        mx_terminal_line(stream, "  then back to step %" G_GINT64_FORMAT ", for ever", loop);
    json_t *reached = json_object_get(trace, "reached");
    for (void *item = json_object_iter(reached); item;
         item = json_object_iter_next(reached, item)) {
        const char *name = json_object_iter_key(item);
        mx_terminal_line(stream, "  %s holds at step %" G_GINT64_FORMAT, name,
                         mx_wire_integer(reached, name));
    }
}
