/* define-system. */
#include "engine/read/attributes.h"

#include "engine/model/walk.h"

#include <string.h>

static bool read_arguments(mx_reader *reader, const mx_sexp *call, mx_instance *instance)
{
    const mx_system *target = instance->system;
    uint32_t count = target->role_count[MX_INPUT] + target->role_count[MX_OUTPUT];
    if (call->count - 1 != count)
        return mx_refuse(reader, call, "'%s' takes %u arguments, its inputs and outputs, not %u",
                         target->name, count, call->count - 1);
    mx_term *arguments = mx_arena_take(&reader->script->arena, count * sizeof *arguments);
    for (uint32_t i = 0; i < count; i++) {
        const mx_sexp *name = &call->items[i + 1];
        if (!mx_read_name(reader, name, "a variable"))
            return false;
        arguments[i] = GPOINTER_TO_UINT(g_hash_table_lookup(reader->variables, name->text));
        if (!arguments[i])
            return mx_refuse(reader, name, "'%s' is no variable of this system", name->text);
        if (!mx_coerce(reader, name, arguments[i],
                       mx_sort_of(reader->terms, target->variables.items[i])))
            return false;
    }
    instance->arguments = arguments;
    return true;
}

static void add_size(const mx_terms *terms, mx_size *size, const mx_instance *instance)
{
    const mx_system *inner = instance->system;
    double locals = inner->size.locals + inner->role_count[MX_LOCAL];
    size->terms += inner->size.terms;
    size->instances += inner->size.instances + 1;
    size->locals += locals;
    size->name_bytes += inner->size.name_bytes + locals * (double)(strlen(instance->name) + 1);
    for (uint32_t i = inner->variables.count - inner->role_count[MX_LOCAL];
         i < inner->variables.count; i++)
        size->name_bytes += (double)strlen(mx_symbol_of(terms, inner->variables.items[i])->name);
}

static bool read_instance(mx_reader *reader, const mx_sexp *pair, mx_system *system,
                          GHashTable *names)
{
    const char *form = "an instance: (name (system argument ...))";
    if (!mx_expect_list(reader, pair, 2, form) || !mx_read_name(reader, pair->items, "an instance"))
        return false;
    const mx_sexp *call = &pair->items[1];
    if (call->count == 0)
        return mx_refuse(reader, call, "expected %s", form);
    const char *target = mx_read_name(reader, call->items, "a system");
    if (!target)
        return false;
    mx_instance instance = {mx_script_keep(reader->script, pair->items[0].text), pair->offset,
                            g_hash_table_lookup(reader->systems, target), NULL};
    if (!g_hash_table_add(names, (char *)instance.name))
        return mx_refuse(reader, pair->items, "two instances are called '%s'", instance.name);
    if (!strcmp(target, system->name))
        return mx_refuse(reader, call->items, "the system '%s' cannot contain itself", target);
    if (!instance.system)
        return mx_refuse(reader, call->items, "unknown system '%s'; define it before its use",
                         target);
    if (!read_arguments(reader, call, &instance))
        return false;
    add_size(reader->terms, &system->size, &instance);
    g_ptr_array_add(system->instances,
                    mx_arena_copy(&reader->script->arena, &instance, sizeof instance));
    return true;
}

static bool read_formulas(mx_reader *reader, const mx_sexp *command, mx_system *system)
{
    static const char *const places[] = {[MX_INIT] = ":init", [MX_TRANS] = NULL, [MX_INV] = ":inv"};
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) subterms = {0};
    for (mx_attribute attribute = MX_INIT; attribute <= MX_INV; attribute++) {
        const mx_sexp *value = mx_next_attribute(command, mx_attribute_name(attribute), NULL);
        if (!value)
            continue;
        reader->no_primes_in = places[attribute];
        mx_term term = mx_read_term_as(reader, value, reader->terms->sorts.boolean);
        if (!term)
            return false;
        system->formulas[attribute].term = term;
        system->formulas[attribute].offset = value->offset;
        mx_subterms(reader->terms, term, &seen, &subterms);
    }
    reader->expanded += subterms.count;
    system->size.terms = (double)subterms.count + system->variables.count;
    return true;
}

bool mx_read_system(mx_reader *reader, const mx_sexp *command)
{
    static const char *const once[] = {"input", "output", "local", "init", "trans", "inv", NULL};
    const char *name = mx_read_name(reader, &command->items[1], "a system");
    if (!name || !mx_check_attributes(reader, command, once, (const char *const[]){"subsys", NULL}))
        return false;
    if (g_hash_table_contains(reader->systems, name))
        return mx_refuse(reader, &command->items[1], "the system '%s' is already defined", name);
    mx_system *system = mx_script_add_system(reader->script);
    system->name = mx_script_keep(reader->script, name);
    system->offset = command->offset;
    for (mx_role role = MX_INPUT; role < MX_ROLE_COUNT; role++) {
        const mx_sexp *list = mx_next_attribute(command, mx_role_name(role), NULL);
        if (list && !mx_read_variables(reader, list, &system->variables))
            return false;
        system->role_count[role] = list ? list->count : 0;
    }
    if (!read_formulas(reader, command, system))
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const mx_sexp *pair = NULL; (pair = mx_next_attribute(command, "subsys", pair));)
        if (!read_instance(reader, pair, system, names))
            return false;
    g_hash_table_insert(reader->systems, (char *)system->name, system);
    return true;
}
