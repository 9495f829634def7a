#include "engine/model/value.h"

/* NOLINTNEXTLINE(misc-no-recursion): follows the nesting of sorts, which is limited */
mx_term mx_value_default(mx_terms *terms, const mx_sort *sort)
{
    g_auto(mx_list) parts = {0};
    switch (sort->kind) {
    case MX_SORT_BOOL:
        return MX_FALSE;
    case MX_SORT_DECLARED:
        return mx_term_make(terms, MX_ELEMENT, sort, 0, NULL, 0);
    case MX_SORT_ARRAY:
        mx_list_push(&parts, mx_value_default(terms, sort->element));
        return mx_term_make(terms, MX_CONST_ARRAY, sort, 0, parts.items, 1);
    case MX_SORT_DATATYPE: {
        const mx_constructor *simplest = &sort->constructors[sort->simplest];
        for (uint32_t i = 0; i < simplest->field_count; i++)
            mx_list_push(&parts, mx_value_default(terms, simplest->fields[i].sort));
        return mx_term_make(terms, MX_CONSTRUCT, sort, sort->simplest, parts.items, parts.count);
    }
    default:
        return mx_small(terms, sort, 0);
    }
}

mx_term mx_value_at(mx_terms *terms, const mx_sort *sort, uint32_t position)
{
    if (sort->kind == MX_SORT_BITS)
        return mx_small(terms, sort, position);
    return mx_term_make(terms, sort->kind == MX_SORT_BOOL ? MX_BOOL : MX_CONSTRUCT, sort, position,
                        NULL, 0);
}

uint32_t mx_value_position(const mx_terms *terms, mx_term value)
{
    mx_node node = mx_node_of(terms, value);
    return node.op == MX_NUMBER ? mpz_get_ui(mpq_numref(mx_number_of(terms, value))) : node.index;
}

mx_term mx_value_cells(const mx_terms *terms, mx_term array, mx_map *cells)
{
    for (; mx_op_of(terms, array) == MX_STORE; array = mx_arg_of(terms, array, 0))
        mx_map_put(cells, mx_arg_of(terms, array, 1), mx_arg_of(terms, array, 2));
    return mx_arg_of(terms, array, 0);
}

static gint compare_indices(gconstpointer left, gconstpointer right, gpointer terms)
{
    mx_term a = *(const mx_term *)left, b = *(const mx_term *)right;
    if (mx_op_of(terms, a) == MX_NUMBER && mx_op_of(terms, b) == MX_NUMBER)
        return mpq_cmp(mx_number_of(terms, a), mx_number_of(terms, b));
    return (a > b) - (a < b);
}

/* Lists every cell in `all`, and returns the commonest element; of several, the first to get
 * there. */
static mx_term list_all_cells(mx_terms *terms, const mx_sort *sort, const mx_map *cells,
                              mx_term otherwise, mx_map *all)
{
    g_auto(mx_map) tally = {0};
    mx_term commonest = otherwise;
    uint32_t most = 0;
    for (uint32_t i = 0; i < mx_sort_count(sort->index); i++) {
        mx_term index = mx_value_at(terms, sort->index, i);
        mx_term element = mx_map_get(cells, index) ? mx_map_get(cells, index) : otherwise;
        uint32_t seen = mx_map_get(&tally, element) + 1;
        mx_map_put(all, index, element);
        mx_map_put(&tally, element, seen);
        if (seen > most) {
            most = seen;
            commonest = element;
        }
    }
    return commonest;
}

mx_term mx_value_array(mx_terms *terms, const mx_sort *sort, const mx_map *cells, mx_term otherwise)
{
    g_auto(mx_map) all = {0};
    uint32_t size = mx_sort_count(sort->index);
    if (size && size <= 2 * cells->count) {
        otherwise = list_all_cells(terms, sort, cells, otherwise, &all);
        cells = &all;
    }
    g_auto(mx_list) indices = {0};
    mx_map_keys(cells, &indices);
    if (indices.count)
        g_qsort_with_data(indices.items, (gint)indices.count, sizeof(mx_term), compare_indices,
                          terms);
    mx_term array = mx_term_make(terms, MX_CONST_ARRAY, sort, 0, &otherwise, 1);
    for (uint32_t i = 0; i < indices.count; i++) {
        mx_term element = mx_map_get(cells, indices.items[i]);
        if (element != otherwise)
            array = mx_ternary(terms, MX_STORE, array, indices.items[i], element);
    }
    return array;
}
