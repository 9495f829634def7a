/* The copies share nothing but the rigid symbols. Each moves until it meets its goal and then
 * stands still, so their traces may differ in length and may end where no step is possible. */
#include "engine/pass/product.h"

#include "engine/model/walk.h"

void mx_product_init(mx_safety *product, const mx_safety *parts, uint32_t count)
{
    mx_terms *terms = parts[0].terms;
    *product = (mx_safety){
        .terms = terms, .init = MX_TRUE, .inv = MX_TRUE, .trans = MX_TRUE, .goal = MX_TRUE};
    for (const mx_safety *part = parts; part < parts + count; part++) {
        g_auto(mx_map) renaming = {0};
        g_auto(mx_list) unchanged = {0};
        for (uint32_t i = 0; i < part->variables.count; i++) {
            mx_term own = part->variables.items[i],
                    copy = mx_variable_new(terms, "copy", mx_sort_of(terms, own));
            mx_list_push(&product->variables, copy);
            mx_map_put(&renaming, own, copy);
            mx_map_put(&renaming, mx_next(terms, own), mx_next(terms, copy));
            mx_list_push(&unchanged, mx_binary(terms, MX_EQUAL, mx_next(terms, own), own));
        }
        mx_term trans =
            mx_ternary(terms, MX_ITE, part->goal, mx_all(terms, &unchanged), part->trans);
        const mx_term formulas[] = {part->init, part->inv, trans, part->goal};
        mx_term *sums[] = {&product->init, &product->inv, &product->trans, &product->goal};
        for (size_t i = 0; i < G_N_ELEMENTS(sums); i++)
            *sums[i] =
                mx_binary(terms, MX_AND, *sums[i], mx_substitute(terms, formulas[i], &renaming));
    }
}

bool mx_product_split(const mx_safety *product, const mx_safety *parts, uint32_t which,
                      const mx_trace *whole, mx_evaluator *evaluator, mx_trace *trace)
{
    uint32_t first = 0;
    for (uint32_t i = 0; i < which; i++)
        first += parts[i].variables.count;
    const mx_list *own = &parts[which].variables;
    mx_term has_arrived = MX_FALSE;
    for (uint32_t step = 0; step < whole->length && has_arrived == MX_FALSE; step++) {
        mx_map *state = mx_trace_extend(trace);
        for (uint32_t i = 0; i < own->count; i++)
            mx_map_put(state, own->items[i],
                       mx_map_get(&whole->states[step], product->variables.items[first + i]));
        mx_map_reset(&evaluator->values);
        mx_map_merge(&evaluator->values, state);
        has_arrived = mx_evaluate(evaluator, parts[which].goal);
    }
    return has_arrived == MX_TRUE;
}
