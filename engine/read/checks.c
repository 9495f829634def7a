/* check-system. */
#include "engine/read/attributes.h"

#include <string.h>

static bool check_flat_size(mx_reader *reader, const mx_sexp *at, const mx_system *system)
{
    const char *start = "with its subsystems expanded, this system is past the limit of";
    if (system->size.instances + system->size.locals + system->variables.count > MX_MAX_VARIABLES)
        return mx_refuse(reader, at, "%s %d variables and instances", start, MX_MAX_VARIABLES);
    if (system->size.terms > MX_MAX_TERMS)
        return mx_refuse(reader, at, "%s %d terms", start, MX_MAX_TERMS);
    if (system->size.name_bytes > MX_MAX_NAME_BYTES)
        return mx_refuse(reader, at, "%s %d bytes of names", start, MX_MAX_NAME_BYTES);
    return true;
}

/* Gives new names to the system's variables from `first` on. */
static bool rename_variables(mx_reader *reader, const mx_sexp *list, mx_check *check, mx_role role,
                             uint32_t first)
{
    const mx_system *system = check->system;
    g_auto(mx_list) declared = {0};
    if (!mx_read_variables(reader, list, &declared))
        return false;
    if (declared.count && declared.count != system->role_count[role])
        return mx_refuse(reader, list, "'%s' has %u %s variables, not %u", system->name,
                         system->role_count[role], mx_role_name(role), declared.count);
    for (uint32_t i = 0; i < declared.count; i++) {
        mx_term own = system->variables.items[first + i];
        const char *name = mx_symbol_of(reader->terms, declared.items[i])->name;
        if (!mx_coerce(reader, &list->items[i].items[1], declared.items[i],
                       mx_sort_of(reader->terms, own)))
            return false;
        check->names->pdata[first + i] = (char *)name;
        g_hash_table_insert(reader->variables, (char *)name, GUINT_TO_POINTER(own));
    }
    return true;
}

static bool name_variables(mx_reader *reader, const mx_sexp *command, mx_check *check)
{
    const mx_system *system = check->system;
    g_ptr_array_set_size(check->names, (gint)system->variables.count);
    uint32_t first = 0;
    for (mx_role role = MX_INPUT; role < MX_ROLE_COUNT; first += system->role_count[role++]) {
        const mx_sexp *list = mx_next_attribute(command, mx_role_name(role), NULL);
        if (list && !rename_variables(reader, list, check, role, first))
            return false;
    }
    for (uint32_t i = 0; i < system->variables.count; i++) {
        if (check->names->pdata[i])
            continue;
        mx_term own = system->variables.items[i];
        char *name = (char *)mx_script_claim_name(reader->script, reader->variables,
                                                  mx_symbol_of(reader->terms, own)->name);
        check->names->pdata[i] = name;
        g_hash_table_insert(reader->variables, name, GUINT_TO_POINTER(own));
    }
    return true;
}

static bool read_condition(mx_reader *reader, const mx_sexp *pair, mx_attribute attribute,
                           GHashTable *conditions)
{
    if (!mx_expect_list(reader, pair, 2, "a named condition: (name formula)") ||
        !mx_read_name(reader, pair->items, "a condition"))
        return false;
    const char *name = mx_script_keep(reader->script, pair->items[0].text);
    if (g_hash_table_contains(conditions, name))
        return mx_refuse(reader, pair->items, "two conditions are called '%s'", name);
    reader->no_primes_in = attribute == MX_CURRENT ? ":current" : NULL;
    mx_formula formula = {attribute, name,
                          mx_read_term_as(reader, &pair->items[1], reader->terms->sorts.boolean),
                          pair->offset};
    g_hash_table_insert(conditions, (char *)name,
                        mx_arena_copy(&reader->script->arena, &formula, sizeof formula));
    return formula.term != MX_NO_TERM;
}

static bool read_query(mx_reader *reader, const mx_sexp *pair, mx_check *check, uint32_t group,
                       GHashTable *conditions)
{
    const char *form = "a query: (name (condition ...))";
    if (!mx_expect_list(reader, pair, 2, form) || !mx_read_name(reader, pair->items, "a query") ||
        !mx_expect_list(reader, &pair->items[1], -1, form))
        return false;
    mx_query *query = mx_script_add_query(reader->script, check);
    query->name = mx_script_keep(reader->script, pair->items[0].text);
    query->offset = pair->offset;
    query->group = group;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    bool has_current = false;
    for (uint32_t i = 0; i < pair->items[1].count; i++) {
        const mx_sexp *name = &pair->items[1].items[i];
        if (!mx_read_name(reader, name, "a condition"))
            return false;
        mx_formula *condition = g_hash_table_lookup(conditions, name->text);
        if (!condition)
            return mx_refuse(reader, name, "this check-system has no condition '%s'", name->text);
        if (!g_hash_table_add(named, condition))
            continue;
        if (condition->attribute == MX_CURRENT && has_current)
            return mx_refuse(reader, name, "a query may name only one :current condition");
        has_current = has_current || condition->attribute == MX_CURRENT;
        g_ptr_array_add(query->conditions, condition);
    }
    return true;
}

static bool read_queries(mx_reader *reader, const mx_sexp *command, mx_check *check,
                         GHashTable *conditions)
{
    for (uint32_t i = 2; i < command->count; i += 2) {
        const mx_sexp *value = &command->items[i + 1];
        if (!strcmp(command->items[i].text, "query") &&
            !read_query(reader, value, check, 0, conditions))
            return false;
        if (strcmp(command->items[i].text, "queries") != 0)
            continue;
        if (!mx_expect_list(reader, value, -1, "a list of queries: ((name (condition ...)) ...)"))
            return false;
        reader->groups++;
        for (uint32_t j = 0; j < value->count; j++)
            if (!read_query(reader, &value->items[j], check, reader->groups, conditions))
                return false;
    }
    return true;
}

bool mx_read_check(mx_reader *reader, const mx_sexp *command)
{
    static const char *const once[] = {"input", "output", "local", NULL};
    static const char *const repeated[] = {"reachable", "assumption", "fairness", "current",
                                           "query",     "queries",    NULL};
    const mx_sexp *name = &command->items[1];
    if (!mx_read_name(reader, name, "a system") ||
        !mx_check_attributes(reader, command, once, repeated))
        return false;
    const mx_system *system = g_hash_table_lookup(reader->systems, name->text);
    if (!system)
        return mx_refuse(reader, name, "unknown system '%s'", name->text);
    mx_check *check = mx_script_add_check(reader->script, system);
    if (!check_flat_size(reader, name, system) || !name_variables(reader, command, check))
        return false;
    g_autoptr(GHashTable) conditions = g_hash_table_new(g_str_hash, g_str_equal);
    for (mx_attribute attribute = MX_ASSUMPTION; attribute < MX_ATTRIBUTE_COUNT; attribute++)
        for (const mx_sexp *pair = NULL;
             (pair = mx_next_attribute(command, mx_attribute_name(attribute), pair));)
            if (!read_condition(reader, pair, attribute, conditions))
                return false;
    return read_queries(reader, command, check, conditions);
}
