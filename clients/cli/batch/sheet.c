#include "clients/cli/batch/sheet.h"

#include <stdbool.h>
#include <string.h>

static bool ends_cell(const mx_sheet *sheet, char character)
{
    return character == sheet->delimiter || strchr("\r\n", character);
}

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* NULL unless quotes enclose the whole cell: a typed note may well start with one. Nor does a cell
 * between tabs span lines, where two stray quotes would swallow the rows between them. */
static char *take_quoted(mx_sheet *sheet)
{
    const char *at = sheet->at + strspn(sheet->at, " ");
    if (*at != '"')
        return NULL;
    g_autoptr(GString) cell = g_string_new(NULL);
    unsigned line = sheet->line;
    for (at++; *at != '"' || *++at == '"'; at++) {
        if (!*at || (ends_line(at) && sheet->delimiter == '\t'))
            return NULL;
        line += ends_line(at);
        g_string_append_c(cell, *at);
    }
    at += strspn(at, " ");
    if (!ends_cell(sheet, *at))
        return NULL;
    sheet->at = at;
    sheet->line = line;
    return g_strdup(cell->str);
}

static char *take_plain(mx_sheet *sheet)
{
    const char *start = sheet->at;
    while (!ends_cell(sheet, *sheet->at))
        sheet->at++;
    return g_strndup(start, (size_t)(sheet->at - start));
}

/* Text that was pasted from a page brings no-break spaces along. */
static char *trim(char *cell)
{
    const char *space = "\u00A0";
    size_t width = strlen(space);
    while (g_str_has_suffix(g_strchomp(cell), space))
        cell[strlen(cell) - width] = '\0';
    while (g_str_has_prefix(g_strchug(cell), space))
        memset(cell, ' ', width);
    return cell;
}

GPtrArray *mx_sheet_next(mx_sheet *sheet)
{
    if (!*sheet->at)
        return NULL;
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (;; sheet->at++) {
        char *quoted = take_quoted(sheet);
        g_ptr_array_add(cells, trim(quoted ? quoted : take_plain(sheet)));
        if (*sheet->at != sheet->delimiter)
            break;
    }
    sheet->at += *sheet->at == '\r';
    sheet->at += *sheet->at == '\n';
    sheet->line++;
    return cells;
}
