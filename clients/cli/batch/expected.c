#include "clients/cli/batch/expected.h"

#include "clients/cli/batch/sheet.h"
#include "proto/problem.h"

#include <stdbool.h>
#include <string.h>

enum { FILE_COLUMN, EXPECTED_COLUMN, QUERY_COLUMN, COLUMN_COUNT };
static const char *const headings[COLUMN_COUNT] = {"file", "expected", "query"};

static const struct {
    const char *word, *verdict;
} verdicts[] = {
    {"reachable", "reachable"},
    {"sat", "reachable"},
    {"unreachable", "unreachable"},
    {"unsat", "unreachable"},
    {"open", "open"},
    {"unknown", "open"},
    {"-", "open"},
    {"error", "error"},
};

typedef struct {
    mx_sheet sheet;
    guint columns[COLUMN_COUNT]; /* G_MAXUINT for one that is absent */
    const char *folder;          /* absolute, with a slash at its end */
    GHashTable *files;
} table_reader;

static json_t *at_line(unsigned line, json_t *problem)
{
    json_object_update_new(problem, json_pack("{s:I, s:i}", "line", (json_int_t)line, "column", 1));
    return problem;
}

static gboolean is_word(gconstpointer cell, gconstpointer word)
{
    return g_ascii_strcasecmp(cell, word) == 0;
}

/* Takes the next row if, split at this delimiter, it is the header. */
static bool take_header(table_reader *in, char delimiter)
{
    mx_sheet sheet = {in->sheet.at, in->sheet.line, delimiter};
    g_autoptr(GPtrArray) cells = mx_sheet_next(&sheet);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (!g_ptr_array_find_with_equal_func(cells, headings[i], is_word, &in->columns[i]))
            in->columns[i] = G_MAXUINT;
    if (in->columns[FILE_COLUMN] == G_MAXUINT || in->columns[EXPECTED_COLUMN] == G_MAXUINT)
        return false;
    in->sheet = sheet;
    return true;
}

/* What stands above the header, such as a title, is passed over. */
static bool find_header(table_reader *in)
{
    while (*in->sheet.at) {
        if (take_header(in, '\t') || take_header(in, ',') || take_header(in, ';'))
            return true;
        g_ptr_array_unref(mx_sheet_next(&in->sheet));
    }
    return false;
}

static const char *cell_in(const table_reader *in, const GPtrArray *cells, size_t column)
{
    return in->columns[column] < cells->len ? cells->pdata[in->columns[column]] : "";
}

static void clear_expectation(void *row)
{
    g_free(((mx_expectation *)row)->query);
}

static json_t *add_row(table_reader *in, const char *file, const char *query, const char *verdict,
                       unsigned line)
{
    GArray *rows = g_hash_table_lookup(in->files, file);
    if (!rows) {
        rows = g_array_new(FALSE, FALSE, sizeof(mx_expectation));
        g_array_set_clear_func(rows, clear_expectation);
        g_hash_table_insert(in->files, g_strdup(file), rows);
    }
    bool is_for_all = !*query || g_str_equal(query, "-");
    for (guint i = 0; is_for_all && i < rows->len; i++) {
        const mx_expectation *other = &g_array_index(rows, mx_expectation, i);
        if (!other->query && !g_str_equal(other->verdict, verdict))
            return mx_problem_new(422, "line %u expects '%s' to be %s; name each row's query",
                                  other->line, file, other->verdict);
    }
    mx_expectation row = {is_for_all ? NULL : g_strdup(query), verdict, line};
    g_array_append_val(rows, row);
    return NULL;
}

/* A new absolute path, or NULL. macOS spells accents in names differently from other systems, and
 * the table and the folder may each have come from either. */
static char *locate(const table_reader *in, const char *file)
{
    g_autofree char *composed =
        g_utf8_validate(file, -1, NULL) ? g_utf8_normalize(file, -1, G_NORMALIZE_NFC) : NULL;
    g_autofree char *decomposed = composed ? g_utf8_normalize(file, -1, G_NORMALIZE_NFD) : NULL;
    for (const char **name = (const char *[]){file, composed, decomposed, NULL}; *name; name++) {
        g_autofree char *path = g_canonicalize_filename(*name, in->folder);
        if (g_str_has_prefix(path, in->folder) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static json_t *read_row(table_reader *in, const GPtrArray *cells, unsigned line)
{
    const char *file = cell_in(in, cells, FILE_COLUMN), *word = cell_in(in, cells, EXPECTED_COLUMN);
    const char *query = cell_in(in, cells, QUERY_COLUMN);
    bool is_header_again =
        is_word(file, headings[FILE_COLUMN]) && is_word(word, headings[EXPECTED_COLUMN]);
    if ((!*file && !*word && !*query) || is_header_again)
        return NULL;
    g_autofree char *path = locate(in, file);
    if (!path)
        return *(const char *)cells->pdata[0] == '#' /* a comment */
                   ? NULL
                   : mx_problem_new(422, "there is no file '%s' in %s", file, in->folder);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++)
        if (is_word(word, verdicts[i].word))
            return add_row(in, path + strlen(in->folder), query, verdicts[i].verdict, line);
    return mx_problem_new(422, "expected reachable, unreachable, open or error, not '%s'", word);
}

static json_t *read_table(table_reader *in)
{
    if (!find_header(in))
        return mx_problem_new(422, "expected a header row with the columns 'file' and 'expected', "
                                   "parted by tabs, commas or semicolons");
    for (;;) {
        unsigned line = in->sheet.line;
        g_autoptr(GPtrArray) cells = mx_sheet_next(&in->sheet);
        if (!cells)
            break;
        json_t *problem = read_row(in, cells, line);
        if (problem)
            return at_line(line, problem);
    }
    return g_hash_table_size(in->files) ? NULL : mx_problem_new(422, "the table has no rows");
}

GHashTable *mx_expected_read(const char *path, const char *folder, json_t **problem)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, &length, &error)) {
        *problem = mx_problem_new(400, "%s", error->message);
        return NULL;
    }
    if (strlen(text) != length) {
        *problem = mx_problem_new(422, "this is not UTF-8 text; save the table as CSV in UTF-8");
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *prefix = g_build_filename(absolute, "/", NULL);
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    const char *mark = "\uFEFF";
    table_reader in = {.sheet = {text + (g_str_has_prefix(text, mark) ? strlen(mark) : 0), 1, '\t'},
                       .folder = prefix,
                       .files = files};
    *problem = read_table(&in);
    return *problem ? NULL : g_steal_pointer(&files);
}
