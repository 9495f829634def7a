#include "engine/write/design_witness.h"

#include "engine/model/evaluate.h"
#include "engine/model/value.h"
#include "engine/model/walk.h"

/* An array is a value at every address, and a witness lists only some of them. */
typedef struct {
    GString *out;
    mx_terms *terms;
    const mx_trace *trace;
    mx_map read;          /* keys: select(default array, address), for each address ever read */
    mx_list reads;        /* those keys */
    bool compares_arrays; /* then the cells that nothing reads matter too */
} btor2_writer;

static void write_label(GString *out, const mx_design *design, uint32_t position)
{
    const mx_property *property = mx_property_at(design, position);
    g_string_append_printf(out, "%c%u\n", property->is_justice ? 'j' : 'b', property->number);
}

static mx_term value_at(mx_terms *terms, const mx_trace *trace, uint32_t step, mx_term variable)
{
    mx_term value = mx_map_get(&trace->states[step], variable);
    return value ? value : mx_value_default(terms, mx_sort_of(terms, variable));
}

static void write_bits(GString *out, const mx_terms *terms, mx_term value)
{
    if (mx_op_of(terms, value) == MX_BOOL)
        g_string_append_c(out, value == MX_TRUE ? '1' : '0');
    for (uint32_t bit = mx_sort_of(terms, value)->width; bit-- > 0;)
        g_string_append_c(out, mpz_tstbit(mpq_numref(mx_number_of(terms, value)), bit) ? '1' : '0');
}

static void find_terms(const mx_design *design, mx_list *found)
{
    const mx_script *script = design->script;
    g_auto(mx_list) roots = {0};
    mx_list_assign(&roots, &design->constraints);
    mx_list_append(&roots, design->fairness.items, design->fairness.count);
    for (guint i = 0; i < design->states->len; i++) {
        mx_list_push(&roots, mx_signal_at(design->states, i)->init);
        mx_list_push(&roots, mx_signal_at(design->states, i)->next);
    }
    for (guint i = 0; i < design->wires->len; i++)
        mx_list_push(&roots, mx_signal_at(design->wires, i)->term);
    for (guint i = 0; i < design->properties->len; i++)
        mx_list_append(&roots, mx_property_at(design, i)->conditions.items,
                       mx_property_at(design, i)->conditions.count);
    g_auto(mx_map) seen = {0};
    for (uint32_t i = 0; i < roots.count; i++)
        if (roots.items[i])
            mx_subterms(script->terms, roots.items[i], &seen, found);
}

static void find_reads(btor2_writer *write, const mx_design *design)
{
    mx_terms *terms = write->terms;
    g_auto(mx_list) all = {0};
    g_auto(mx_list) selects = {0};
    find_terms(design, &all);
    for (uint32_t i = 0; i < all.count; i++) {
        mx_node node = mx_node_of(terms, all.items[i]);
        if (node.op == MX_SELECT)
            mx_list_push(&selects, all.items[i]);
        if (node.op == MX_EQUAL && mx_sort_of(terms, node.args[0])->kind == MX_SORT_ARRAY)
            write->compares_arrays = true;
    }
    g_auto(mx_map) rigid = {0};
    for (uint32_t step = 0; selects.count && step < write->trace->length; step++) {
        g_auto(mx_evaluator) evaluator = {.terms = terms, .rigid = &rigid};
        mx_map_merge(&evaluator.values, &write->trace->states[step]);
        for (uint32_t i = 0; i < selects.count; i++) {
            mx_node node = mx_node_of(terms, selects.items[i]);
            mx_term address = mx_evaluate(&evaluator, node.args[1]);
            mx_term array = mx_value_default(terms, mx_sort_of(terms, node.args[0]));
            if (address)
                mx_map_put(&write->read, mx_binary(terms, MX_SELECT, array, address), 1);
        }
    }
    mx_map_keys(&write->read, &write->reads);
}

/* `address` is MX_NO_TERM for all of them. */
static void write_cell(const btor2_writer *write, guint number, mx_term address, mx_term element,
                       const char *symbol)
{
    g_string_append_printf(write->out, "%u [%s", number, address ? "" : "*");
    if (address)
        write_bits(write->out, write->terms, address);
    g_string_append(write->out, "] ");
    write_bits(write->out, write->terms, element);
    g_string_append_printf(write->out, " %s\n", symbol);
}

static void write_array(const btor2_writer *write, guint number, mx_term array, const char *symbol)
{
    mx_terms *terms = write->terms;
    g_auto(mx_map) cells = {0};
    mx_term otherwise = mx_value_cells(terms, array, &cells);
    for (uint32_t i = 0; i < write->reads.count; i++) {
        mx_node select = mx_node_of(terms, write->reads.items[i]);
        if (mx_sort_of(terms, select.args[0]) == mx_sort_of(terms, array) &&
            !mx_map_get(&cells, select.args[1]))
            mx_map_put(&cells, select.args[1], otherwise);
    }
    if (write->compares_arrays)
        write_cell(write, number, MX_NO_TERM, otherwise, symbol);
    g_auto(mx_list) addresses = {0};
    mx_map_keys(&cells, &addresses);
    for (uint32_t i = 0; i < addresses.count; i++)
        write_cell(write, number, addresses.items[i], mx_map_get(&cells, addresses.items[i]),
                   symbol);
}

/* Yosys wants a symbol on every line, with the frame's mark and number after it. */
static void write_assignment(const btor2_writer *write, const GArray *signals, guint number,
                             char mark, uint32_t step)
{
    const mx_signal *signal = mx_signal_at(signals, number);
    g_autofree char *symbol = g_strdup_printf(
        "%s%c%u", signal->symbol ? signal->symbol : mx_symbol_of(write->terms, signal->term)->name,
        mark, step);
    mx_term value = value_at(write->terms, write->trace, step, signal->term);
    if (mx_sort_of(write->terms, value)->kind == MX_SORT_ARRAY) {
        write_array(write, number, value, symbol);
        return;
    }
    g_string_append_printf(write->out, "%u ", number);
    write_bits(write->out, write->terms, value);
    g_string_append_printf(write->out, " %s\n", symbol);
}

/* A frame gives the states that the design leaves free in it, and the inputs. */
static void write_frame(const btor2_writer *write, const mx_design *design, uint32_t step)
{
    bool has_states = false;
    for (guint i = 0; i < design->states->len; i++) {
        const mx_signal *state = mx_signal_at(design->states, i);
        if (step ? state->next : state->init)
            continue;
        if (!has_states)
            g_string_append_printf(write->out, "#%u\n", step);
        has_states = true;
        write_assignment(write, design->states, i, '#', step);
    }
    g_string_append_printf(write->out, "@%u\n", step);
    for (guint i = 0; i < design->inputs->len; i++)
        write_assignment(write, design->inputs, i, '@', step);
}

bool mx_btor2_witness_fits(const mx_design *design)
{
    const mx_system *system = design->script->systems->pdata[0];
    for (uint32_t i = 0; i < system->variables.count; i++) {
        const mx_sort *sort = mx_sort_of(design->script->terms, system->variables.items[i]);
        if (sort->kind == MX_SORT_ARRAY && !(sort->index->width && sort->element->width))
            return false;
    }
    return true;
}

void mx_write_btor2_witness(GString *out, const mx_design *design, uint32_t position,
                            const mx_trace *trace)
{
    btor2_writer write = {.out = out, .terms = design->script->terms, .trace = trace};
    find_reads(&write, design);
    g_string_append(out, "sat\n");
    write_label(out, design, position);
    for (uint32_t step = 0; step < trace->length; step++)
        write_frame(&write, design, step);
    g_string_append(out, ".\n");
    mx_map_clear(&write.read);
    mx_list_clear(&write.reads);
}

static void write_vector(GString *out, const mx_design *design, const GArray *signals,
                         const mx_trace *trace, uint32_t step)
{
    mx_terms *terms = design->script->terms;
    for (guint i = 0; i < signals->len; i++)
        write_bits(out, terms, value_at(terms, trace, step, mx_signal_at(signals, i)->term));
    g_string_append_c(out, '\n');
}

void mx_write_aiger_witness(GString *out, const mx_design *design, uint32_t position,
                            const mx_trace *trace)
{
    g_string_append(out, "1\n");
    write_label(out, design, position);
    for (uint32_t step = 0; step < trace->length; step++) {
        if (step == 0)
            write_vector(out, design, design->states, trace, step);
        write_vector(out, design, design->inputs, trace, step);
    }
    g_string_append(out, ".\n");
}
