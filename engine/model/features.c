#include "engine/model/features.h"

#include "engine/model/walk.h"

/* Past this, the array theory beats one multiplexer per cell. */
enum { MAX_ARRAY_BITS = 1 << 13 };

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of sorts is limited */
uint32_t mx_sort_bit_count(const mx_sort *sort)
{
    if (sort->kind == MX_SORT_BITS)
        return sort->width;
    if (sort->kind == MX_SORT_ARRAY) {
        uint64_t bits = (uint64_t)mx_sort_count(sort->index) * mx_sort_bit_count(sort->element);
        return bits <= MAX_ARRAY_BITS ? (uint32_t)bits : 0;
    }
    return mx_sort_count(sort) ? g_bit_storage(mx_sort_count(sort) - 1) : 0;
}

static bool is_nonlinear(const mx_terms *terms, mx_node node)
{
    if (node.op == MX_DIVIDE || node.op == MX_DIV || node.op == MX_MOD)
        return mx_has(terms, node.args[1], MX_HAS_SYMBOL);
    uint32_t unknowns = 0;
    for (uint32_t i = 0; node.op == MX_MULTIPLY && i < node.arity; i++)
        unknowns += mx_has(terms, node.args[i], MX_HAS_SYMBOL);
    return unknowns > 1;
}

static unsigned features_of_node(const mx_terms *terms, mx_node node)
{
    static const unsigned of_kind[] = {
        [MX_SORT_BOOL] = 0,
        [MX_SORT_INT] = MX_USES_INTEGERS,
        [MX_SORT_REAL] = MX_USES_REALS,
        [MX_SORT_BITS] = MX_USES_BITS,
        [MX_SORT_ARRAY] = MX_USES_ARRAYS,
        [MX_SORT_DATATYPE] = MX_USES_DATATYPES,
        [MX_SORT_DECLARED] = MX_USES_DECLARED,
    };
    unsigned features = node.sort->is_enumeration ? 0 : of_kind[node.sort->kind];
    if (node.op == MX_APPLY)
        features |= MX_USES_DECLARED | MX_USES_NO_CIRCUIT;
    if (node.op == MX_VARIABLE && node.sort->width >= 32)
        features |= MX_USES_WIDE_WORDS;
    if (mx_sort_bit_count(node.sort) == 0)
        features |= MX_USES_NO_CIRCUIT;
    if (is_nonlinear(terms, node))
        features |= MX_USES_NONLINEAR;
    return features;
}

unsigned mx_features_of(const mx_terms *terms, mx_term root, mx_map *seen)
{
    g_auto(mx_list) found = {0};
    mx_subterms(terms, root, seen, &found);
    unsigned features = 0;
    for (uint32_t i = 0; i < found.count; i++)
        features |= features_of_node(terms, mx_node_of(terms, found.items[i]));
    return features;
}
