/* Ternary simulation. Suppose that every latch keeps its initial value and that the inputs are
 * unknown. A latch whose next value is then not its initial one becomes unknown too, and so on.
 * The values that survive are inductive together. */
#include "engine/pass/constants.h"

#include "engine/pass/simplify.h"
#include "engine/solver/blast.h"

uint8_t mx_ternary_value(const uint8_t *values, mx_lit lit)
{
    uint8_t value = values[mx_lit_node(lit)];
    return value == MX_EITHER ? value : value ^ (lit & 1);
}

static uint8_t gate_value(const uint8_t *values, mx_gate gate)
{
    uint8_t a = mx_ternary_value(values, gate.left), b = mx_ternary_value(values, gate.right);
    return a == MX_LOW || b == MX_LOW ? MX_LOW : MAX(a, b);
}

/* A value only ever changes to unknown, so following changes along the fanout takes linear time. */
static void spread_unknowns(const mx_circuit *circuit, uint8_t *values)
{
    const mx_aig *aig = &circuit->aig;
    /* Chains of readers: entry 2n + i is operand i of node n. A latch reads its next value. */
    g_autofree uint32_t *first = g_new0(uint32_t, aig->count);
    g_autofree uint32_t *following = g_new0(uint32_t, 2 * (size_t)aig->count);
    g_auto(mx_list) changed = {0};
    for (uint32_t node = 1; node < aig->count; node++) {
        bool is_gate = node > circuit->source_count;
        if (values[node] == MX_EITHER)
            continue;
        mx_lit operands[2] = {is_gate ? aig->nodes[node].left : circuit->sources[node].next,
                              aig->nodes[node].right};
        for (uint32_t i = 0; i < (is_gate ? 2U : 1U); i++) {
            following[2 * node + i] = first[mx_lit_node(operands[i])];
            first[mx_lit_node(operands[i])] = 2 * node + i;
        }
        if (!is_gate && mx_ternary_value(values, operands[0]) != values[node])
            mx_list_push(&changed, node);
    }
    for (uint32_t i = 0; i < changed.count; i++)
        values[changed.items[i]] = MX_EITHER;
    while (changed.count) {
        for (uint32_t entry = first[mx_list_pop(&changed)]; entry; entry = following[entry]) {
            uint32_t reader = entry / 2;
            if (values[reader] != MX_EITHER &&
                (reader <= circuit->source_count ||
                 gate_value(values, aig->nodes[reader]) == MX_EITHER)) {
                values[reader] = MX_EITHER;
                mx_list_push(&changed, reader);
            }
        }
    }
}

/* Records a run of constant bits of one variable, from `node` on, and returns its length. */
static uint32_t record_run(const mx_circuit *circuit, const uint8_t *values, uint32_t node,
                           mx_undo *undo)
{
    mx_terms *terms = circuit->terms;
    const mx_source *source = &circuit->sources[node];
    const mx_sort *sort = mx_sort_of(terms, source->variable);
    g_auto(mx_list) bits = {0};
    for (uint32_t at = node; at <= circuit->source_count && values[at] != MX_EITHER &&
                             circuit->sources[at].variable == source->variable;
         at++)
        mx_list_push(&bits, values[at]);
    if (sort->kind != MX_SORT_BITS) {
        mx_list_push(&undo->facts, mx_circuit_formula(circuit, 2 * node + !values[node]));
        return 1;
    }
    mx_term part =
        mx_extract(terms, source->variable, source->position + bits.count - 1, source->position);
    mx_list_push(
        &undo->facts,
        mx_simple_equal(terms, part, mx_bits_to_value(terms, mx_sort_of(terms, part), bits.items)));
    return bits.count;
}

uint8_t *mx_simulate_ternary(const mx_circuit *circuit, const mx_list *known)
{
    uint8_t *values = g_new0(uint8_t, circuit->aig.count);
    for (uint32_t node = 1; node <= circuit->source_count; node++)
        values[node] = MX_EITHER;
    for (uint32_t i = 0; i < known->count; i++)
        values[mx_lit_node(known->items[i])] = !(known->items[i] & 1);
    for (uint32_t node = circuit->source_count + 1; node < circuit->aig.count; node++)
        values[node] = gate_value(values, circuit->aig.nodes[node]);
    return values;
}

void mx_remove_constant_bits(mx_circuit *circuit, mx_undo *undo)
{
    const mx_aig *aig = &circuit->aig;
    g_auto(mx_list) start = {0};
    for (uint32_t i = 0; i < circuit->latches.count; i++) {
        uint32_t latch = circuit->latches.items[i];
        if (circuit->sources[latch].initial != MX_EITHER)
            mx_list_push(&start, 2 * latch + !circuit->sources[latch].initial);
    }
    g_autofree uint8_t *values = mx_simulate_ternary(circuit, &start);
    spread_unknowns(circuit, values);

    g_autofree mx_lit *replacements = g_new(mx_lit, aig->count);
    for (uint32_t node = 0; node < aig->count; node++)
        replacements[node] = values[node] == MX_EITHER ? 2 * node : values[node];
    for (uint32_t node = 1; node <= circuit->source_count;)
        node += values[node] == MX_EITHER ? 1 : record_run(circuit, values, node, undo);
    mx_circuit_rebuild(circuit, replacements);
}
