#include "engine/read/design.h"

#include "engine/model/limits.h"

#include <string.h>

static void clear_property(void *property)
{
    mx_list_clear(&((mx_property *)property)->conditions);
}

mx_design *mx_design_new(mx_script *script)
{
    mx_design *design = g_new0(mx_design, 1);
    *design = (mx_design){.script = script,
                          .inputs = g_array_new(FALSE, FALSE, sizeof(mx_signal)),
                          .states = g_array_new(FALSE, FALSE, sizeof(mx_signal)),
                          .wires = g_array_new(FALSE, FALSE, sizeof(mx_signal)),
                          .properties = g_array_new(FALSE, FALSE, sizeof(mx_property))};
    g_array_set_clear_func(design->properties, clear_property);
    return design;
}

void mx_design_free(mx_design *design)
{
    if (!design)
        return;
    g_array_unref(design->inputs);
    g_array_unref(design->states);
    g_array_unref(design->wires);
    g_array_unref(design->properties);
    mx_list_clear(&design->constraints);
    mx_list_clear(&design->fairness);
    g_free(design);
}

mx_signal *mx_design_add_variable(mx_design *design, GArray *signals, const char *name,
                                  const mx_sort *sort)
{
    mx_signal signal = {.term = mx_variable_new(design->script->terms, name, sort)};
    g_array_append_val(signals, signal);
    return mx_signal_at(signals, signals->len - 1);
}

mx_property *mx_design_add_property(mx_design *design, bool is_justice, uint32_t offset)
{
    mx_property property = {.is_justice = is_justice,
                            .offset = offset,
                            .number = is_justice ? design->properties->len - design->bad_count
                                                 : design->bad_count};
    design->bad_count += !is_justice;
    g_array_append_val(design->properties, property);
    return mx_property_at(design, design->properties->len - 1);
}

void mx_design_add_wire(mx_design *design, const char *symbol, mx_term term)
{
    mx_signal wire = {.term = term, .symbol = symbol};
    g_array_append_val(design->wires, wire);
}

const char *mx_design_symbol(mx_design *design, const char *bytes, size_t length)
{
    if (length == 0)
        return NULL;
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    return mx_script_keep(design->script, text);
}

/* MoXI's bars cannot hold a bar or a backslash, and a prime at the end means the next state. */
static GString *spell(const char *symbol)
{
    GString *name = g_string_new(symbol);
    for (char *at = name->str; *at; at++)
        if (*at == '|' || *at == '\\' || g_ascii_iscntrl(*at))
            *at = '_';
    if (g_str_has_suffix(symbol, "'") || g_str_has_suffix(symbol, "\u2019") ||
        g_str_equal(symbol, "true") || g_str_equal(symbol, "false"))
        g_string_append_c(name, '~');
    return name;
}

/* `taken` counts the uses of each name, so that the copies of one are numbered without a search. */
static const char *claim_name(mx_script *script, GHashTable *taken, const char *symbol)
{
    g_autoptr(GString) name = spell(symbol);
    gpointer key = NULL, uses = NULL;
    while (g_hash_table_lookup_extended(taken, name->str, &key, &uses)) {
        g_hash_table_insert(taken, key, GUINT_TO_POINTER(GPOINTER_TO_UINT(uses) + 1));
        g_string_append_printf(name, "~%u", GPOINTER_TO_UINT(uses) + 1);
    }
    const char *kept = mx_script_keep(script, name->str);
    g_hash_table_insert(taken, (char *)kept, GUINT_TO_POINTER(1));
    return kept;
}

static mx_signal *variable_at(const mx_design *design, guint position)
{
    guint inputs = design->inputs->len;
    return position < inputs ? mx_signal_at(design->inputs, position)
                             : mx_signal_at(design->states, position - inputs);
}

static void adopt_wire_symbols(mx_design *design, guint variable_count)
{
    g_auto(mx_map) position_of = {0}; /* plus one */
    for (guint i = 0; i < variable_count; i++)
        mx_map_put(&position_of, variable_at(design, i)->term, i + 1);
    guint kept = 0;
    for (guint i = 0; i < design->wires->len; i++) {
        mx_signal wire = *mx_signal_at(design->wires, i);
        uint32_t found = mx_map_get(&position_of, wire.term);
        mx_signal *same = found ? variable_at(design, found - 1) : NULL;
        if (same && !same->symbol)
            same->symbol = wire.symbol;
        if (!same || strcmp(same->symbol, wire.symbol) != 0)
            *mx_signal_at(design->wires, kept++) = wire;
    }
    g_array_set_size(design->wires, kept);
}

void mx_design_name_variables(mx_design *design)
{
    mx_terms *terms = design->script->terms;
    guint count = design->inputs->len + design->states->len;
    adopt_wire_symbols(design, count);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    /* The file's own symbols have the first choice. */
    for (int has_symbol = 1; has_symbol >= 0; has_symbol--) {
        for (guint i = 0; i < count; i++) {
            const mx_signal *signal = variable_at(design, i);
            mx_symbol *own = terms->symbols->pdata[mx_node_of(terms, signal->term).index];
            if ((signal->symbol != NULL) == has_symbol)
                own->name =
                    claim_name(design->script, taken, has_symbol ? signal->symbol : own->name);
        }
    }
}

static mx_term equation(mx_terms *terms, mx_term variable, mx_term value)
{
    if (mx_op_of(terms, value) == MX_BOOL)
        return value == MX_TRUE ? variable : mx_negate(terms, variable);
    return mx_binary(terms, MX_EQUAL, variable, value);
}

static mx_system *add_system(const mx_design *design)
{
    mx_terms *terms = design->script->terms;
    mx_system *system = mx_script_add_system(design->script);
    system->name = "main";
    system->role_count[MX_INPUT] = design->inputs->len;
    system->role_count[MX_LOCAL] = design->states->len;
    g_auto(mx_list) init = {0};
    g_auto(mx_list) trans = {0};
    for (guint i = 0; i < design->inputs->len + design->states->len; i++) {
        const mx_signal *signal = variable_at(design, i);
        mx_list_push(&system->variables, signal->term);
        if (signal->init)
            mx_list_push(&init, equation(terms, signal->term, signal->init));
        if (signal->next)
            mx_list_push(&trans, equation(terms, mx_next(terms, signal->term), signal->next));
    }
    system->formulas[MX_INIT].term = mx_all(terms, &init);
    system->formulas[MX_TRANS].term = mx_all(terms, &trans);
    system->formulas[MX_INV].term = mx_all(terms, &design->constraints);
    return system;
}

static void add_query(const mx_design *design, mx_check *check, const mx_property *property,
                      GPtrArray *fairness)
{
    mx_script *script = design->script;
    g_autofree char *label =
        g_strdup_printf("%c%u", property->is_justice ? 'j' : 'b', property->number);
    g_autoptr(GString) name = spell(property->symbol ? property->symbol : label);
    mx_query *query = mx_script_add_query(script, check);
    query->name = mx_script_keep(script, name->str);
    query->offset = property->offset;
    if (!property->is_justice) {
        g_ptr_array_add(query->conditions,
                        mx_script_condition(script, MX_REACHABLE, property->conditions.items[0],
                                            property->offset, "%s", label));
        return;
    }
    /* With no condition at all it still asks for an infinite path. */
    for (uint32_t i = 0; i < MAX(property->conditions.count, 1); i++) {
        mx_term term = property->conditions.count ? property->conditions.items[i] : MX_TRUE;
        g_ptr_array_add(
            query->conditions,
            mx_script_condition(script, MX_FAIRNESS, term, property->offset, "%s.%u", label, i));
    }
    g_ptr_array_extend(query->conditions, fairness, NULL, NULL);
}

bool mx_design_to_script(mx_design *design, mx_fault *fault)
{
    mx_script *script = design->script;
    uint64_t justice_count = design->properties->len - design->bad_count;
    if (design->inputs->len + design->states->len > MX_MAX_VARIABLES)
        return mx_fail(fault, 0, "the design is past the limit of %d variables", MX_MAX_VARIABLES);
    if (script->terms->count + justice_count * design->fairness.count > MX_MAX_TERMS)
        return mx_fail(fault, 0, "the design is past the limit of %d terms", MX_MAX_TERMS);
    mx_design_name_variables(design);
    mx_check *check = mx_script_add_plain_check(script, add_system(design));
    g_autoptr(GPtrArray) fairness = g_ptr_array_new();
    for (uint32_t i = 0; i < design->fairness.count; i++)
        g_ptr_array_add(fairness, mx_script_condition(script, MX_FAIRNESS,
                                                      design->fairness.items[i], 0, "f%u", i));
    for (guint i = 0; i < design->properties->len; i++)
        add_query(design, check, mx_property_at(design, i), fairness);
    return true;
}
