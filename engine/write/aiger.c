/* The design is bit-blasted, and the gates that it uses are numbered after its inputs and latches.
 * Wires are left out, since some tools would check outputs as properties. */
#include "engine/write/design.h"

#include "engine/model/features.h"
#include "engine/solver/blast.h"

typedef struct {
    mx_lit own, next, reset; /* `reset` is `own` if there is none */
} latch;

typedef struct {
    GString *out;
    const mx_design *design;
    mx_aig aig;
    mx_blaster blaster;
    mx_list inputs;
    GArray *latches;
    mx_lit started; /* the latch that is low in the first state alone, or MX_LOW */
    mx_list bad, constraints, justice_sizes, justice, fairness;
    GString *symbols[2]; /* of the inputs, and of the latches */
    GHashTable *names;
    mx_list images; /* by node: its literal in the file */
} writer;

const char *mx_aiger_obstacle(const mx_terms *terms, mx_term term)
{
    const mx_sort *sort = mx_sort_of(terms, term);
    if (mx_sort_bit_count(sort))
        return NULL;
    return sort->kind == MX_SORT_ARRAY && mx_sort_is_finite(sort)
               ? "this array is too large to become latches"
               : "it has only bits";
}

/* ABC refuses a file in which a name repeats, so only its first use is written. */
static void write_symbol(writer *write, GString *out, char letter, uint32_t position,
                         const char *name)
{
    char *clean = g_strstrip(g_strdelimit(g_strdup(name), "\r\n", '_'));
    if (g_hash_table_add(write->names, clean) && *clean)
        g_string_append_printf(out, "%c%u %s\n", letter, position, clean);
}

/* Names the input or the latch that was added last. */
static void name_bit(writer *write, const mx_signal *signal, uint32_t bit, bool is_latch)
{
    if (!signal->symbol)
        return;
    const mx_symbol *symbol = mx_symbol_of(write->blaster.terms, signal->term);
    g_autofree char *name = mx_sort_bit_count(symbol->sort) > 1
                                ? g_strdup_printf("%s[%u]", symbol->name, bit)
                                : g_strdup(symbol->name);
    write_symbol(write, write->symbols[is_latch], is_latch ? 'l' : 'i',
                 (is_latch ? write->latches->len : write->inputs.count) - 1, name);
}

static void blast(writer *write, mx_term term, mx_list *bits)
{
    mx_list_append(bits, mx_blast(&write->blaster, term),
                   mx_sort_bit_count(mx_sort_of(write->blaster.terms, term)));
}

static void blast_all(writer *write, const mx_list *conditions, mx_list *bits)
{
    for (uint32_t i = 0; i < conditions->count; i++)
        blast(write, conditions->items[i], bits);
}

static void add_inputs(writer *write, const mx_signal *input)
{
    g_auto(mx_list) own = {0};
    blast(write, input->term, &own);
    for (uint32_t i = 0; i < own.count; i++) {
        mx_list_push(&write->inputs, own.items[i]);
        name_bit(write, input, i, false);
    }
}

/* A latch resets only to a constant, so any other start is a constraint on the first state. */
static void constrain_start(writer *write, mx_lit own, mx_lit value)
{
    if (!write->started)
        write->started = mx_aig_source(&write->aig);
    mx_list_push(&write->constraints,
                 mx_aig_or(&write->aig, write->started, mx_aig_xor(&write->aig, own, value) ^ 1));
}

static void add_latches(writer *write, const mx_signal *state)
{
    g_auto(mx_list) own = {0};
    g_auto(mx_list) init = {0};
    g_auto(mx_list) next = {0};
    blast(write, state->term, &own);
    blast(write, state->init ? state->init : state->term, &init);
    if (state->next)
        blast(write, state->next, &next);
    for (uint32_t i = 0; i < own.count; i++) {
        latch made = {own.items[i], state->next ? next.items[i] : mx_aig_source(&write->aig),
                      init.items[i] <= MX_HIGH ? init.items[i] : own.items[i]};
        if (!state->next)
            mx_list_push(&write->inputs, made.next);
        if (made.reset != init.items[i])
            constrain_start(write, made.own, init.items[i]);
        g_array_append_val(write->latches, made);
        name_bit(write, state, i, true);
    }
}

static void build_circuit(writer *write)
{
    const mx_design *design = write->design;
    for (guint i = 0; i < design->inputs->len; i++)
        add_inputs(write, mx_signal_at(design->inputs, i));
    for (guint i = 0; i < design->states->len; i++) {
        const mx_signal *state = mx_signal_at(design->states, i);
        (state->init || state->next ? add_latches : add_inputs)(write, state);
    }
    if (write->started)
        g_array_append_vals(write->latches, &(latch){write->started, MX_HIGH, MX_LOW}, 1);
    mx_lit in_range = mx_blast_ranges(&write->blaster);
    if (in_range != MX_HIGH)
        mx_list_push(&write->constraints, in_range);
    blast_all(write, &design->constraints, &write->constraints);
    blast_all(write, &design->fairness, &write->fairness);
    for (guint i = 0; i < design->properties->len; i++) {
        const mx_property *property = mx_property_at(design, i);
        blast_all(write, &property->conditions,
                  property->is_justice ? &write->justice : &write->bad);
        if (property->is_justice)
            mx_list_push(&write->justice_sizes, property->conditions.count);
    }
}

/* Fills `images`, and lists the gates in use. */
static void number_nodes(writer *write, mx_list *gates)
{
    const mx_aig *aig = &write->aig;
    g_autofree bool *is_used = g_new0(bool, aig->count);
    const mx_list *roots[] = {&write->bad, &write->constraints, &write->justice, &write->fairness};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        for (uint32_t j = 0; j < roots[i]->count; j++)
            is_used[mx_lit_node(roots[i]->items[j])] = true;
    mx_list_resize(&write->images, aig->count);
    mx_lit *images = write->images.items, last = 0;
    for (uint32_t i = 0; i < write->inputs.count; i++)
        images[mx_lit_node(write->inputs.items[i])] = last += 2;
    for (guint i = 0; i < write->latches->len; i++) {
        latch one = g_array_index(write->latches, latch, i);
        images[mx_lit_node(one.own)] = last += 2;
        is_used[mx_lit_node(one.next)] = true;
    }
    for (uint32_t node = aig->count; node-- > 1;)
        if (is_used[node] && mx_aig_is_gate(aig, node))
            is_used[mx_lit_node(aig->nodes[node].left)] =
                is_used[mx_lit_node(aig->nodes[node].right)] = true;
    for (uint32_t node = 1; node < aig->count; node++) {
        if (is_used[node] && mx_aig_is_gate(aig, node)) {
            images[node] = last += 2;
            mx_list_push(gates, node);
        }
    }
}

static mx_lit image_of(const writer *write, mx_lit lit)
{
    return mx_lit_image(write->images.items, lit);
}

static void write_literals(const writer *write, const mx_list *literals)
{
    for (uint32_t i = 0; i < literals->count; i++)
        g_string_append_printf(write->out, "%u\n", image_of(write, literals->items[i]));
}

static void write_header(const writer *write, bool is_binary, uint32_t gate_count)
{
    uint32_t inputs = write->inputs.count, latches = write->latches->len;
    g_string_append_printf(write->out, "%s %u %u %u 0 %u", is_binary ? "aig" : "aag",
                           inputs + latches + gate_count, inputs, latches, gate_count);
    uint32_t more[] = {write->bad.count, write->constraints.count, write->justice_sizes.count,
                       write->fairness.count};
    size_t count = G_N_ELEMENTS(more);
    while (count && more[count - 1] == 0)
        count--;
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(write->out, " %u", more[i]);
    g_string_append_c(write->out, '\n');
}

static void write_latch(const writer *write, bool is_binary, latch one)
{
    if (!is_binary)
        g_string_append_printf(write->out, "%u ", image_of(write, one.own));
    g_string_append_printf(write->out, "%u", image_of(write, one.next));
    if (one.reset != MX_LOW)
        g_string_append_printf(write->out, " %u", image_of(write, one.reset));
    g_string_append_c(write->out, '\n');
}

static void write_difference(GString *out, uint32_t difference)
{
    for (; difference > 0x7F; difference >>= 7)
        g_string_append_c(out, (char)(0x80 | (difference & 0x7F)));
    g_string_append_c(out, (char)difference);
}

static void write_gate(const writer *write, bool is_binary, uint32_t node)
{
    mx_lit own = write->images.items[node], left = image_of(write, write->aig.nodes[node].left),
           right = image_of(write, write->aig.nodes[node].right);
    mx_lit high = MAX(left, right), low = MIN(left, right);
    if (!is_binary) {
        g_string_append_printf(write->out, "%u %u %u\n", own, high, low);
        return;
    }
    write_difference(write->out, own - high);
    write_difference(write->out, high - low);
}

static void write_file(writer *write, bool is_binary)
{
    g_auto(mx_list) gates = {0};
    number_nodes(write, &gates);
    write_header(write, is_binary, gates.count);
    if (!is_binary)
        write_literals(write, &write->inputs);
    for (guint i = 0; i < write->latches->len; i++)
        write_latch(write, is_binary, g_array_index(write->latches, latch, i));
    write_literals(write, &write->bad);
    write_literals(write, &write->constraints);
    for (uint32_t i = 0; i < write->justice_sizes.count; i++)
        g_string_append_printf(write->out, "%u\n", write->justice_sizes.items[i]);
    write_literals(write, &write->justice);
    write_literals(write, &write->fairness);
    for (uint32_t i = 0; i < gates.count; i++)
        write_gate(write, is_binary, gates.items[i]);
    g_string_append(write->out, write->symbols[0]->str);
    g_string_append(write->out, write->symbols[1]->str);
    for (guint i = 0; i < write->design->properties->len; i++) {
        const mx_property *property = mx_property_at(write->design, i);
        if (property->symbol)
            write_symbol(write, write->out, property->is_justice ? 'j' : 'b', property->number,
                         property->symbol);
    }
}

static void write_aiger(GString *out, const mx_design *design, bool is_binary)
{
    g_autoptr(GArray) latches = g_array_new(FALSE, FALSE, sizeof(latch));
    g_autoptr(GString) input_symbols = g_string_new("");
    g_autoptr(GString) latch_symbols = g_string_new("");
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    writer write = {.out = out,
                    .design = design,
                    .blaster = {.terms = design->script->terms, .aig = &write.aig},
                    .latches = latches,
                    .symbols = {input_symbols, latch_symbols},
                    .names = names};
    mx_aig_init(&write.aig);
    build_circuit(&write);
    write_file(&write, is_binary);
    mx_list *lists[] = {&write.inputs,  &write.bad,      &write.constraints, &write.justice_sizes,
                        &write.justice, &write.fairness, &write.images};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        mx_list_clear(lists[i]);
    mx_blaster_clear(&write.blaster);
    mx_aig_clear(&write.aig);
}

void mx_write_aiger_binary(GString *out, const mx_design *design)
{
    write_aiger(out, design, true);
}

void mx_write_aiger_ascii(GString *out, const mx_design *design)
{
    write_aiger(out, design, false);
}
