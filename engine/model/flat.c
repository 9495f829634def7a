#include "engine/model/flat.h"

#include "engine/model/walk.h"

#include <string.h>

static const mx_scope *scope_at(const mx_flat *flat, uint32_t scope)
{
    return &g_array_index(flat->scopes, mx_scope, scope);
}

/* The names of the instances down to `scope`, with dots between. */
static GString *path_of(const mx_flat *flat, uint32_t scope)
{
    g_auto(mx_list) chain = {0};
    for (; scope != 0; scope = scope_at(flat, scope)->parent)
        mx_list_push(&chain, scope);
    GString *path = g_string_new("");
    while (chain.count) {
        g_string_append(path, scope_at(flat, mx_list_pop(&chain))->name);
        g_string_append(path, chain.count ? "." : "");
    }
    return path;
}

static void name_variable(mx_flat *flat, mx_term variable, const char *name)
{
    g_autoptr(GString) free_name = g_string_new(name);
    while (g_hash_table_contains(flat->taken, free_name->str))
        g_string_append_c(free_name, '~');
    char *kept = (char *)mx_arena_text(&flat->arena, free_name->str, free_name->len);
    g_hash_table_add(flat->taken, kept);
    g_hash_table_insert(flat->names, GUINT_TO_POINTER(variable), kept);
}

static mx_term add_local(mx_flat *flat, uint32_t scope, mx_term local)
{
    mx_check *check = flat->query->check;
    uint32_t position = flat->variables.count - check->system->variables.count;
    if (position == check->hidden.count) {
        const mx_symbol *symbol = mx_symbol_of(flat->terms, local);
        g_autoptr(GString) name = path_of(flat, scope);
        g_string_append_printf(name, ".%s", symbol->name);
        mx_list_push(&check->hidden, mx_variable_new(flat->terms, name->str, symbol->sort));
    }
    mx_term variable = check->hidden.items[position];
    name_variable(flat, variable, mx_symbol_of(flat->terms, variable)->name);
    mx_list_push(&flat->variables, variable);
    return variable;
}

static void add_conjunct(mx_flat *flat, mx_formula formula, uint32_t scope)
{
    GArray *home[] = {
        [MX_INIT] = flat->init,
        [MX_TRANS] = flat->trans,
        [MX_INV] = flat->inv,
        [MX_ASSUMPTION] = mx_has(flat->terms, formula.term, MX_HAS_NEXT) ? flat->trans : flat->inv,
        [MX_REACHABLE] = flat->goals,
        [MX_FAIRNESS] = flat->fairness,
        [MX_CURRENT] = flat->init,
    };
    mx_conjunct conjunct = {.formula = formula, .scope = scope};
    g_array_append_val(home[formula.attribute], conjunct);
}

/* An instance that waits to be expanded. Its ports are bound; its locals are not. */
typedef struct {
    const mx_instance *instance;
    uint32_t parent;
    mx_term *variables;
} waiting_instance;

static void expand(mx_flat *flat, uint32_t scope, bool keep_init, GArray *waiting)
{
    mx_scope own = *scope_at(flat, scope);
    const mx_system *system = own.system;
    g_auto(mx_map) renaming = {0};
    for (uint32_t i = 0; i < system->variables.count; i++) {
        mx_term formal = system->variables.items[i];
        mx_map_put(&renaming, formal, own.variables[i]);
        mx_map_put(&renaming, mx_next(flat->terms, formal), mx_next(flat->terms, own.variables[i]));
    }
    for (mx_attribute attribute = keep_init ? MX_INIT : MX_TRANS; attribute <= MX_INV;
         attribute++) {
        mx_formula formula = system->formulas[attribute];
        if (scope != 0)
            formula.term = mx_substitute(flat->terms, formula.term, &renaming);
        if (formula.term != MX_TRUE)
            add_conjunct(flat, formula, scope);
    }
    for (guint i = system->instances->len; i-- > 0;) {
        const mx_instance *instance = system->instances->pdata[i];
        uint32_t count = instance->system->variables.count;
        waiting_instance next = {instance, scope,
                                 mx_arena_take(&flat->arena, count * sizeof(mx_term))};
        for (uint32_t j = 0; j < count - instance->system->role_count[MX_LOCAL]; j++)
            next.variables[j] = mx_map_get(&renaming, instance->arguments[j]);
        g_array_append_val(waiting, next);
    }
}

static void expand_all(mx_flat *flat, bool keep_init)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(waiting_instance));
    expand(flat, 0, keep_init, waiting);
    while (waiting->len) {
        waiting_instance next = g_array_index(waiting, waiting_instance, waiting->len - 1);
        g_array_set_size(waiting, waiting->len - 1);
        const mx_system *system = next.instance->system;
        mx_scope scope = {next.instance->name, next.parent, system, next.variables};
        g_array_append_val(flat->scopes, scope);
        uint32_t count = system->variables.count;
        for (uint32_t i = count - system->role_count[MX_LOCAL]; i < count; i++)
            next.variables[i] = add_local(flat, flat->scopes->len - 1, system->variables.items[i]);
        expand(flat, flat->scopes->len - 1, keep_init, waiting);
    }
}

mx_flat *mx_flat_new(mx_script *script, const mx_query *query)
{
    mx_flat *flat = g_new0(mx_flat, 1);
    *flat = (mx_flat){.script = script,
                      .terms = script->terms,
                      .query = query,
                      .formula = query->formula,
                      .moves = g_ptr_array_new(),
                      .names = g_hash_table_new(NULL, NULL),
                      .taken = g_hash_table_new(g_str_hash, g_str_equal),
                      .monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .scopes = g_array_new(FALSE, FALSE, sizeof(mx_scope)),
                      .bands = g_array_new(FALSE, FALSE, sizeof(mx_band))};
    GArray **lists[] = {&flat->init, &flat->inv, &flat->trans, &flat->goals, &flat->fairness};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_array_new(FALSE, FALSE, sizeof(mx_conjunct));

    const mx_system *system = query->check->system;
    mx_list_assign(&flat->variables, &system->variables);
    for (uint32_t i = 0; i < system->variables.count; i++)
        name_variable(flat, system->variables.items[i], query->check->names->pdata[i]);
    mx_scope root = {system->name, 0, system, system->variables.items};
    g_array_append_val(flat->scopes, root);

    bool keep_init = true;
    for (guint i = 0; i < query->conditions->len; i++) {
        const mx_formula *condition = query->conditions->pdata[i];
        keep_init = keep_init && condition->attribute != MX_CURRENT;
    }
    expand_all(flat, keep_init);
    for (guint i = 0; i < query->conditions->len; i++)
        add_conjunct(flat, *(const mx_formula *)query->conditions->pdata[i], 0);
    if (query->formula && !flat->fairness->len && !mx_ltl_is_invariant(flat->terms, query->formula))
        add_conjunct(flat, (mx_formula){MX_FAIRNESS, "forever", MX_TRUE, 0}, 0);

    /* A variable may hide a rigid symbol that an instance still uses. */
    for (uint32_t i = 0; i < script->rigids.count; i++)
        name_variable(flat, script->rigids.items[i],
                      mx_symbol_of(flat->terms, script->rigids.items[i])->name);
    return flat;
}

void mx_flat_free(mx_flat *flat)
{
    if (!flat)
        return;
    GArray *lists[] = {flat->scopes, flat->init,     flat->inv,  flat->trans,
                       flat->goals,  flat->fairness, flat->bands};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_unref(lists[i]);
    g_ptr_array_unref(flat->moves);
    g_hash_table_unref(flat->names);
    g_hash_table_unref(flat->taken);
    g_hash_table_unref(flat->monitors);
    mx_list_clear(&flat->variables);
    mx_arena_clear(&flat->arena);
    g_free(flat);
}

const char *mx_flat_name(const mx_flat *flat, mx_term variable)
{
    return g_hash_table_lookup(flat->names, GUINT_TO_POINTER(variable));
}

mx_term mx_flat_monitor(mx_flat *flat, const char *name, const mx_sort *sort)
{
    mx_term monitor = GPOINTER_TO_UINT(g_hash_table_lookup(flat->monitors, name));
    if (!monitor) {
        monitor = mx_variable_new(flat->terms, name, sort);
        name_variable(flat, monitor, name);
        g_hash_table_insert(flat->monitors, g_strdup(name), GUINT_TO_POINTER(monitor));
    }
    return monitor;
}

static void assume(mx_flat *flat, GArray *home, const char *kind, const mx_band *band,
                   mx_conjunct conjunct)
{
    if (conjunct.formula.term == MX_TRUE)
        return;
    g_autofree char *name = g_strconcat(kind, "!", mx_flat_name(flat, band->variable), NULL);
    conjunct.formula.attribute = MX_ASSUMPTION;
    conjunct.formula.name = mx_arena_text(&flat->arena, name, strlen(name));
    g_array_append_val(home, conjunct);
}

void mx_flat_assume_band(mx_flat *flat, const mx_band *band, bool spares_successor)
{
    assume(flat, flat->inv, "interval", band, (mx_conjunct){.formula.term = band->within});
    assume(flat, flat->trans, "gradient", band,
           (mx_conjunct){.formula.term = band->gentle, .spares_successor = spares_successor});
}

void mx_flat_watch_band(mx_flat *flat, mx_band *band)
{
    g_autofree char *name = g_strconcat("steep!", mx_flat_name(flat, band->variable), NULL);
    if (band->gentle != MX_TRUE)
        band->steep = mx_flat_monitor(flat, name, flat->terms->sorts.boolean);
}

void mx_flat_apply_bands(mx_flat *flat)
{
    for (guint i = 0; i < flat->bands->len; i++) {
        if (flat->band_options.are_assumed)
            mx_flat_assume_band(flat, mx_band_at(flat, i), false);
        else
            mx_flat_watch_band(flat, mx_band_at(flat, i));
    }
}

char *mx_flat_assumed_bands(const mx_flat *flat)
{
    mx_band_options options = flat->band_options;
    if (!options.are_assumed)
        return NULL;
    GString *words = g_string_new("");
    if (options.interval)
        g_string_append_printf(words, "interval %s", options.interval);
    if (options.gradient)
        g_string_append_printf(words, "%sgradient %s", words->len ? " and " : "", options.gradient);
    return g_strdelimit(g_string_free(words, FALSE), "\r\n", ' ');
}

char *mx_flat_path(const mx_flat *flat, uint32_t scope)
{
    return scope ? g_string_free(path_of(flat, scope), FALSE) : g_strdup(scope_at(flat, 0)->name);
}

mx_term mx_flat_conjoin(const mx_flat *flat, const GArray *conjuncts)
{
    g_auto(mx_list) parts = {0};
    for (guint i = 0; i < conjuncts->len; i++)
        mx_list_push(&parts, mx_conjunct_at(conjuncts, i)->formula.term);
    return mx_all(flat->terms, &parts);
}

char *mx_flat_describe(const mx_flat *flat, const mx_conjunct *conjunct)
{
    const char *attribute = mx_attribute_name(conjunct->formula.attribute);
    if (conjunct->formula.name)
        return g_strdup_printf(":%s %s", attribute, conjunct->formula.name);
    g_autofree char *path = mx_flat_path(flat, conjunct->scope);
    return g_strdup_printf(":%s of %s%s", attribute, conjunct->scope ? "instance " : "", path);
}
