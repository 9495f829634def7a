#include "engine/pass/doom.h"

#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"

mx_term mx_doom_latch(const mx_terms *terms, mx_term doom)
{
    return mx_op_of(terms, doom) == MX_NOT ? mx_arg_of(terms, doom, 0) : doom;
}

mx_term mx_doom_escape(const mx_terms *terms, mx_term doom)
{
    return mx_bool(mx_op_of(terms, doom) == MX_NOT);
}

mx_term mx_find_doom(const mx_problem *problem, const mx_map *fixed)
{
    mx_terms *terms = problem->terms;
    g_auto(mx_list) demands = {0};
    mx_conjuncts(terms, problem->goal, &demands);
    mx_term best = MX_FALSE;
    uint32_t best_size = 0;
    for (uint32_t i = 0; i < demands.count; i++) {
        mx_term doom = mx_negate(terms, demands.items[i]), latch = mx_doom_latch(terms, doom);
        mx_term next = mx_map_get(&problem->next, latch);
        if (!next || mx_map_get(fixed, latch) || mx_has(terms, latch, MX_HAS_RIGID))
            continue;
        mx_term doomed = mx_negate(terms, mx_doom_escape(terms, doom));
        g_auto(mx_map) values = {0};
        mx_map_merge(&values, fixed);
        mx_map_put(&values, latch, doomed);
        /* Of several, the one that watches most. */
        if (mx_simplify(terms, next, &values) == doomed && values.count > best_size) {
            best = doom;
            best_size = values.count;
        }
    }
    return best;
}

mx_term mx_cut_doom(mx_problem *problem, mx_undo *undo)
{
    mx_terms *terms = problem->terms;
    mx_term doom = mx_find_doom(problem, &(mx_map){0});
    mx_term latch = mx_doom_latch(terms, doom), escape = mx_doom_escape(terms, doom);
    if (doom == MX_FALSE || mx_map_get(&problem->initial, latch) != escape)
        return MX_FALSE;
    problem->step = mx_simple_and(
        terms, problem->step, mx_simple_equal(terms, mx_map_get(&problem->next, latch), escape));
    g_auto(mx_map) values = {0};
    mx_map_put(&values, latch, escape);
    mx_term *roots[] = {&problem->init, &problem->constraint, &problem->step, &problem->goal};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        *roots[i] = mx_simplify(terms, *roots[i], &values);
    mx_map_put(&problem->next, latch, MX_NO_TERM);
    mx_rewrite_definitions(terms, &problem->next, &values);
    for (uint32_t i = problem->latches.count; i-- > 0;)
        if (problem->latches.items[i] == latch)
            mx_list_remove(&problem->latches, i);
    mx_undo_add_trap(undo, doom);
    return doom;
}
