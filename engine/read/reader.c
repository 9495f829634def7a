#include "engine/read/reader.h"

static GHashTable *table_new(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

void mx_reader_init(mx_reader *reader, mx_script *script, mx_fault *fault)
{
    *reader = (mx_reader){.script = script,
                          .terms = script->terms,
                          .fault = fault,
                          .theories = MX_THEORY_ALL,
                          .sorts = table_new(),
                          .globals = table_new(),
                          .systems = table_new(),
                          .variables = table_new(),
                          .bound = table_new(),
                          .operators = mx_operator_table_new()};
}

void mx_reader_clear(mx_reader *reader)
{
    GHashTable *tables[] = {reader->sorts,     reader->globals, reader->systems,
                            reader->variables, reader->bound,   reader->operators};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    mx_map_clear(&reader->real_twins);
}

const char *mx_read_name(mx_reader *reader, const mx_sexp *sexp, const char *what)
{
    if (sexp->kind != MX_SEXP_SYMBOL)
        mx_fault_set(reader->fault, sexp->offset, "expected the name of %s", what);
    else if (sexp->is_primed)
        mx_fault_set(reader->fault, sexp->offset, "the name of %s cannot end in a prime", what);
    else
        return sexp->text;
    return NULL;
}

bool mx_read_numeral(mx_reader *reader, const mx_sexp *sexp, uint32_t *value)
{
    guint64 number = 0;
    if (sexp->kind != MX_SEXP_NUMERAL ||
        !g_ascii_string_to_unsigned(sexp->text, 10, 0, UINT32_MAX, &number, NULL))
        return mx_refuse(reader, sexp, "expected a whole number from 0 to %u", UINT32_MAX);
    *value = (uint32_t)number;
    return true;
}

bool mx_expect_list(mx_reader *reader, const mx_sexp *sexp, int count, const char *form)
{
    return (sexp->kind == MX_SEXP_LIST && (count < 0 || sexp->count == (uint32_t)count)) ||
           mx_refuse(reader, sexp, "expected %s", form);
}

mx_global *mx_declare_global(mx_reader *reader, const mx_sexp *name)
{
    if (!mx_read_name(reader, name, "a constant or function"))
        return NULL;
    if (mx_is_core_name(name->text) || g_hash_table_contains(reader->globals, name->text)) {
        mx_fault_set(reader->fault, name->offset, "'%s' is already declared", name->text);
        return NULL;
    }
    mx_global *global = mx_arena_take(&reader->script->arena, sizeof *global);
    g_hash_table_insert(reader->globals, (char *)name->text, global);
    return global;
}

bool mx_read_variables(mx_reader *reader, const mx_sexp *list, mx_list *variables)
{
    if (!mx_expect_list(reader, list, -1, "a list of variables: ((name sort) ...)"))
        return false;
    for (const mx_sexp *pair = list->items; pair < list->items + list->count; pair++) {
        if (!mx_expect_list(reader, pair, 2, "a variable and its sort: (name sort)") ||
            !mx_read_name(reader, pair->items, "a variable"))
            return false;
        const char *name = pair->items[0].text;
        if (mx_sexp_is(pair->items, "true") || mx_sexp_is(pair->items, "false"))
            return mx_refuse(reader, pair->items, "a variable cannot be called %s", name);
        if (g_hash_table_contains(reader->variables, name))
            return mx_refuse(reader, pair->items, "the variable '%s' is declared twice", name);
        const mx_sort *sort = mx_read_sort(reader, &pair->items[1]);
        if (!sort)
            return false;
        mx_list_push(variables, mx_variable_new(reader->terms, name, sort));
        g_hash_table_insert(reader->variables, (char *)name,
                            GUINT_TO_POINTER(mx_list_last(variables)));
    }
    return true;
}
