#include "engine/solver/audit.h"

#include "engine/model/evaluate.h"
#include "engine/model/features.h"

/* Large models get fewer rounds, and repeat each operator many times anyway. */
enum { MOST_ROUNDS = 16, BITS_TO_COMPARE = 20000 };

static const mx_lit *bits_of(const mx_blaster *blaster, mx_term term)
{
    return blaster->bits.items + mx_map_get(&blaster->start, term) - 1;
}

/* Uniform words would hardly ever be equal or small, so most have only a few random bits. */
static void choose_bits(const mx_sort *sort, const mx_lit *lits, GRand *random, uint32_t *values)
{
    uint32_t width = mx_sort_bit_count(sort);
    while (sort->kind == MX_SORT_ARRAY)
        sort = sort->element;
    uint32_t size = mx_sort_bit_count(sort);
    for (uint32_t cell = 0; cell < width; cell += size) {
        uint32_t code = g_rand_int(random), style = g_rand_int(random) % 4;
        if (sort->is_enumeration)
            code %= sort->constructor_count;
        for (uint32_t i = 0; i < size; i++) {
            uint32_t high_bit = style == 0 ? g_rand_int(random) : style == 1;
            values[mx_lit_node(lits[cell + i])] =
                (i < 2 || sort->is_enumeration ? code >> i : high_bit) & 1;
        }
    }
}

static bool agrees(const mx_blaster *blaster, const mx_list *blasted, GRand *random)
{
    mx_terms *terms = blaster->terms;
    const mx_aig *aig = blaster->aig;
    g_autofree uint32_t *values = g_new0(uint32_t, aig->count);
    for (uint32_t i = 0; i < blasted->count; i++) {
        mx_node node = mx_node_of(terms, blasted->items[i]);
        if (node.op == MX_VARIABLE || node.op == MX_NEXT)
            choose_bits(node.sort, bits_of(blaster, blasted->items[i]), random, values);
    }
    for (uint32_t node = 1; node < aig->count; node++)
        if (mx_aig_is_gate(aig, node))
            values[node] = mx_lit_image(values, aig->nodes[node].left) &
                           mx_lit_image(values, aig->nodes[node].right);

    g_auto(mx_map) rigid = {0};
    g_auto(mx_evaluator) evaluator = {.terms = terms, .rigid = &rigid};
    g_auto(mx_list) bits = {0};
    for (uint32_t i = 0; i < blasted->count; i++) {
        mx_term term = blasted->items[i];
        mx_node node = mx_node_of(terms, term);
        mx_list_resize(&bits, mx_sort_bit_count(node.sort));
        for (uint32_t j = 0; j < bits.count; j++)
            bits.items[j] = mx_lit_image(values, bits_of(blaster, term)[j]);
        mx_term by_gates = mx_bits_to_value(terms, node.sort, bits.items);
        if (node.op == MX_VARIABLE || node.op == MX_NEXT)
            mx_map_put(&evaluator.values, term, by_gates);
        else if (mx_evaluate(&evaluator, term) != by_gates)
            return false;
    }
    return true;
}

bool mx_audit_blaster(const mx_blaster *blaster)
{
    g_auto(mx_list) blasted = {0};
    mx_map_keys(&blaster->start, &blasted);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t rounds = CLAMP(BITS_TO_COMPARE / (blaster->bits.count + 1), 1, MOST_ROUNDS);
    while (rounds-- > 0)
        if (!agrees(blaster, &blasted, random))
            return false;
    return true;
}
