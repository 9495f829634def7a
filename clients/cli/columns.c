#include "clients/cli/columns.h"

#include "clients/cli/terminal.h"

#define GAP 2
/* A longer cell pushes the rest of its own row aside, and does not pad every other. */
#define WIDEST_COLUMN 80

struct mx_columns {
    GPtrArray *cells; /* with NULL after each row */
    GArray *widths;   /* of size_t */
    guint column;     /* of the next cell */
};

mx_columns *mx_columns_new(void)
{
    mx_columns *columns = g_new0(mx_columns, 1);
    columns->cells = g_ptr_array_new_with_free_func(g_free);
    columns->widths = g_array_new(FALSE, TRUE, sizeof(size_t));
    return columns;
}

void mx_columns_free(mx_columns *columns)
{
    if (!columns)
        return;
    g_ptr_array_unref(columns->cells);
    g_array_unref(columns->widths);
    g_free(columns);
}

void mx_columns_add(mx_columns *columns, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *cell = mx_terminal_escape(text);
    g_ptr_array_add(columns->cells, cell);
    if (columns->column == columns->widths->len)
        g_array_set_size(columns->widths, columns->column + 1);
    size_t *width = &g_array_index(columns->widths, size_t, columns->column++);
    size_t own = mx_terminal_width(cell);
    *width = own > WIDEST_COLUMN ? *width : MAX(*width, own);
}

void mx_columns_end_row(mx_columns *columns)
{
    g_ptr_array_add(columns->cells, NULL);
    columns->column = 0;
}

void mx_columns_print(const mx_columns *columns, FILE *stream)
{
    size_t padding = 0;
    for (guint i = 0, column = 0; i < columns->cells->len; i++) {
        const char *cell = columns->cells->pdata[i];
        if (!cell) {
            fputc('\n', stream);
            padding = column = 0;
            continue;
        }
        if (*cell) {
            fprintf(stream, "%*s%s", (int)padding, "", cell);
            padding = 0;
        }
        size_t width = g_array_index(columns->widths, size_t, column++);
        size_t own = mx_terminal_width(cell);
        padding += MAX(width, own) - own + GAP;
    }
}
