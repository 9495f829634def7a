#include "engine/pass/forget.h"

#include "engine/model/features.h"
#include "engine/model/walk.h"

static bool has_bits(const mx_terms *terms, mx_term term)
{
    return mx_sort_bit_count(mx_sort_of(terms, term)) > 0;
}

static uint32_t forget(void *context, mx_term term, const uint32_t *args)
{
    mx_problem *forgetful = context;
    mx_terms *terms = forgetful->terms;
    if (!has_bits(terms, term))
        return term;
    for (uint32_t i = 0; i < mx_node_of(terms, term).arity; i++) {
        if (!has_bits(terms, args[i])) {
            mx_list_push(&forgetful->inputs,
                         mx_variable_new(terms, "read", mx_sort_of(terms, term)));
            return mx_list_last(&forgetful->inputs);
        }
    }
    return mx_term_remake(terms, term, args);
}

/* The first state has no inputs to stand for reads, so the conjuncts with one go. */
static mx_term forget_start(const mx_problem *problem)
{
    g_auto(mx_list) conjuncts = {0};
    g_auto(mx_list) kept = {0};
    mx_conjuncts(problem->terms, problem->init, &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++) {
        g_auto(mx_map) seen = {0};
        if (!(mx_features_of(problem->terms, conjuncts.items[i], &seen) & MX_USES_NO_CIRCUIT))
            mx_list_push(&kept, conjuncts.items[i]);
    }
    return mx_all(problem->terms, &kept);
}

void mx_forget_arrays(const mx_problem *problem, mx_problem *forgetful)
{
    mx_terms *terms = problem->terms;
    *forgetful = (mx_problem){.terms = terms, .init = forget_start(problem)};
    g_auto(mx_map) memo = {0};
    forgetful->constraint = mx_walk(terms, problem->constraint, &memo, forget, forgetful);
    forgetful->step = mx_walk(terms, problem->step, &memo, forget, forgetful);
    forgetful->goal = mx_walk(terms, problem->goal, &memo, forget, forgetful);
    for (uint32_t i = 0; i < problem->inputs.count; i++)
        if (has_bits(terms, problem->inputs.items[i]))
            mx_list_push(&forgetful->inputs, problem->inputs.items[i]);
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], initial = mx_map_get(&problem->initial, latch);
        if (!has_bits(terms, latch))
            continue;
        mx_list_push(&forgetful->latches, latch);
        mx_map_put(&forgetful->next, latch,
                   mx_walk(terms, mx_map_get(&problem->next, latch), &memo, forget, forgetful));
        if (initial)
            mx_map_put(&forgetful->initial, latch, initial);
    }
}
