#include "engine/model/script.h"

#include <string.h>

const char *mx_role_name(mx_role role)
{
    static const char *const names[] = {"input", "output", "local"};
    return names[role];
}

const char *mx_attribute_name(mx_attribute attribute)
{
    static const char *const names[] = {"init",      "trans",    "inv",    "assumption",
                                        "reachable", "fairness", "current"};
    return names[attribute];
}

static void clear_system(gpointer data)
{
    mx_system *system = data;
    mx_list_clear(&system->variables);
    g_ptr_array_unref(system->instances);
}

static void clear_check(gpointer data)
{
    mx_check *check = data;
    mx_list_clear(&check->hidden);
    g_ptr_array_unref(check->names);
}

static void clear_query(gpointer data)
{
    mx_query *query = data;
    g_ptr_array_unref(query->conditions);
}

mx_script *mx_script_new(void)
{
    mx_script *script = g_new0(mx_script, 1);
    script->terms = mx_terms_new();
    script->systems = g_ptr_array_new_with_free_func(clear_system);
    script->checks = g_ptr_array_new_with_free_func(clear_check);
    script->queries = g_ptr_array_new_with_free_func(clear_query);
    return script;
}

void mx_script_free(mx_script *script)
{
    if (!script)
        return;
    g_ptr_array_unref(script->queries);
    g_ptr_array_unref(script->checks);
    g_ptr_array_unref(script->systems);
    mx_list_clear(&script->rigids);
    mx_arena_clear(&script->arena);
    mx_terms_free(script->terms);
    g_free(script);
}

mx_system *mx_script_add_system(mx_script *script)
{
    mx_system *system = mx_arena_take(&script->arena, sizeof *system);
    system->instances = g_ptr_array_new();
    for (mx_attribute attribute = MX_INIT; attribute <= MX_INV; attribute++)
        system->formulas[attribute] = (mx_formula){.attribute = attribute, .term = MX_TRUE};
    g_ptr_array_add(script->systems, system);
    return system;
}

mx_check *mx_script_add_check(mx_script *script, const mx_system *system)
{
    mx_check *check = mx_arena_take(&script->arena, sizeof *check);
    check->system = system;
    check->names = g_ptr_array_new();
    g_ptr_array_add(script->checks, check);
    return check;
}

mx_query *mx_script_add_query(mx_script *script, mx_check *check)
{
    mx_query *query = mx_arena_take(&script->arena, sizeof *query);
    query->check = check;
    query->conditions = g_ptr_array_new();
    g_ptr_array_add(script->queries, query);
    return query;
}

mx_check *mx_script_add_plain_check(mx_script *script, const mx_system *system)
{
    mx_check *check = mx_script_add_check(script, system);
    for (uint32_t i = 0; i < system->variables.count; i++)
        g_ptr_array_add(check->names,
                        (char *)mx_symbol_of(script->terms, system->variables.items[i])->name);
    return check;
}

mx_formula *mx_script_condition(mx_script *script, mx_attribute attribute, mx_term term,
                                uint32_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    mx_formula formula = {attribute, mx_script_keep(script, name), term, offset};
    return mx_arena_copy(&script->arena, &formula, sizeof formula);
}

const char *mx_script_keep(mx_script *script, const char *text)
{
    return mx_arena_text(&script->arena, text, strlen(text));
}

const char *mx_script_claim_name(mx_script *script, GHashTable *taken, const char *name)
{
    g_autoptr(GString) free_name = g_string_new(name);
    while (g_hash_table_contains(taken, free_name->str))
        g_string_append_c(free_name, '~');
    const char *kept = mx_script_keep(script, free_name->str);
    g_hash_table_add(taken, (char *)kept);
    return kept;
}
