#include "server/access/roster.h"

#include "proto/problem.h"
#include "proto/wire.h"

#include <stdbool.h>
#include <string.h>

#define LONGEST_NAME 128
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SEPARATORS ",;\t"

/* A new string without the spaces, of any kind, at its ends. */
static char *trimmed(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    const char *end = text + strlen(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return g_strndup(text, (gsize)(end - text));
}

json_t *mx_roster_add(GPtrArray *names, const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return mx_problem_new(400, "a name must be UTF-8 text");
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_autofree char *name = trimmed(composed);
    if (!*name || strlen(name) > LONGEST_NAME)
        return mx_problem_new(400, "a name must have 1 to %d bytes", LONGEST_NAME);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            return mx_problem_new(400, "a name cannot have control characters");
    }
    if (strchr("=+-@", name[0]))
        return mx_problem_new(400, "the name '%s' would be a formula in a spreadsheet", name);
    g_ptr_array_add(names, g_steal_pointer(&name));
    return NULL;
}

typedef struct {
    const char *at;
    int line;
    char separator; /* the first that is met; 0 until then */
} csv_reader;

static bool take_separator(csv_reader *reader, char next)
{
    if (!reader->separator && next && strchr(SEPARATORS, next))
        reader->separator = next;
    return next && next == reader->separator;
}

/* Reads one row into `cells`. False if a quote is never closed. */
static bool read_row(csv_reader *reader, GPtrArray *cells)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    for (bool quoted = false;;) {
        char next = *reader->at;
        reader->at += next != '\0';
        if (next == '\r' && *reader->at == '\n')
            next = *reader->at++;
        bool ends_line = next == '\n' || next == '\r';
        reader->line += ends_line;

        if (next == '"' && quoted && *reader->at == '"') {
            g_string_append_c(cell, *reader->at++);
        } else if (next == '"' && (quoted || strspn(cell->str, " ") == cell->len)) {
            quoted = !quoted;
        } else if (next && (quoted || !(ends_line || take_separator(reader, next)))) {
            g_string_append_c(cell, next);
        } else {
            g_ptr_array_add(cells, trimmed(cell->str));
            g_string_truncate(cell, 0);
            if (!next || ends_line)
                return !quoted;
        }
    }
}

/* -1 if the row is no header. */
static int column_of_names(const GPtrArray *cells)
{
    static const char *const titles[] = {"name", "username", "login", "email"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        for (guint column = 0; column < cells->len; column++) {
            if (g_ascii_strcasecmp(cells->pdata[column], titles[i]) == 0)
                return (int)column;
        }
    }
    return -1;
}

static guint count_filled(const GPtrArray *cells)
{
    guint count = 0;
    for (guint i = 0; i < cells->len; i++)
        count += *(const char *)cells->pdata[i] != '\0';
    return count;
}

static json_t *add_row(GPtrArray *names, GHashTable *seen, const GPtrArray *cells, int column)
{
    if (column < 0 && count_filled(cells) > 1)
        return mx_problem_new(400, "several columns need a header in which one is called name; "
                                   "a name with a comma needs double quotes");
    guint place = (guint)MAX(column, 0);
    json_t *problem = mx_roster_add(names, place < cells->len ? cells->pdata[place] : "");
    if (!problem && !g_hash_table_add(seen, names->pdata[names->len - 1]))
        return mx_problem_new(400, "'%s' comes twice, and two people would share their jobs",
                              (char *)names->pdata[names->len - 1]);
    return problem;
}

json_t *mx_roster_read(GPtrArray *names, const char *path)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &text, &length, &error))
        return mx_problem_new(400, "%s", error->message);
    const char *fault = NULL;
    if (!g_utf8_validate_len(text, length, &fault))
        return mx_problem_new(400, "%s: byte %td is not UTF-8; save the list as CSV UTF-8", path,
                              fault - text + 1);

    csv_reader reader = {.at = text, .line = 1};
    reader.at += g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int column = -1; *reader.at;) {
        int line = reader.line;
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        if (!read_row(&reader, cells))
            return mx_problem_new(400, "%s:%d: a quote is never closed", path, line);
        bool is_first = column < 0 && names->len == 0;
        if (count_filled(cells) == 0 || (is_first && (column = column_of_names(cells)) >= 0))
            continue;
        json_auto_t *problem = add_row(names, seen, cells, column);
        if (problem)
            return mx_problem_new(400, "%s:%d: %s", path, line, mx_wire_text(problem, "detail"));
    }
    return names->len > 0 ? NULL : mx_problem_new(400, "%s has no names", path);
}
