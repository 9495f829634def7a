/* The reversed step is the problem's, with each latch's old value primed and its new value not. An
 * input that a latch merely copies is that new value. Whether the result has next-state functions
 * is for the usual extraction to find. */
#include "engine/pass/reverse.h"

#include "engine/pass/doom.h"
#include "engine/pass/simplify.h"
#include "engine/pass/split.h"

static bool varies(const mx_reversal *reversal, mx_term latch)
{
    return !mx_map_get(&reversal->fixed, latch) &&
           !mx_has(reversal->problem->terms, latch, MX_HAS_RIGID);
}

static mx_term under(mx_terms *terms, mx_term formula, const mx_map *values)
{
    g_auto(mx_map) replacements = {0};
    mx_map_merge(&replacements, values);
    return mx_simplify(terms, formula, &replacements);
}

/* A latch that marks the first state makes every formula a choice of two. If that state is known
 * and is no goal, it is better taken apart. */
static void settle(mx_reversal *reversal)
{
    const mx_problem *problem = reversal->problem;
    mx_terms *terms = problem->terms;
    g_auto(mx_list) facts = {0};
    bool marks_first = false, is_first_known = problem->init == MX_TRUE;
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], next = mx_map_get(&problem->next, latch);
        is_first_known &= mx_map_get(&problem->initial, latch) && varies(reversal, latch);
        if (mx_is_atom(terms, next)) {
            marks_first |= mx_map_get(&problem->initial, latch) != next;
            mx_map_put(&reversal->fixed, latch, next);
            mx_list_push(&facts, mx_simple_equal(terms, latch, next));
        }
    }
    if (marks_first && is_first_known && under(terms, problem->goal, &problem->initial) == MX_FALSE)
        reversal->settled = mx_all(terms, &facts);
    else
        mx_map_reset(&reversal->fixed);
}

/* That a step leads from latches with the values `before` to the reversed system's state. */
static mx_term step_from(const mx_reversal *reversal, const mx_map *before)
{
    const mx_problem *problem = reversal->problem;
    mx_terms *terms = problem->terms;
    g_auto(mx_map) replacements = {0};
    g_auto(mx_list) parts = {0};
    mx_map_merge(&replacements, before);
    mx_map_merge(&replacements, &reversal->copied);
    mx_list_push(&parts, mx_simplify(terms, problem->constraint, &replacements));
    mx_list_push(&parts, mx_simplify(terms, problem->step, &replacements));
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], fixed = mx_map_get(&reversal->fixed, latch);
        mx_term next = mx_simplify(terms, mx_map_get(&problem->next, latch), &replacements);
        mx_list_push(&parts, mx_simple_equal(terms, fixed ? fixed : latch, next));
    }
    return mx_simple_all(terms, &parts);
}

/* Lists the reversed system's variables, and gives `before` the latches' primed twins. */
static void choose_variables(mx_reversal *reversal, mx_map *before)
{
    const mx_problem *problem = reversal->problem;
    g_auto(mx_map) is_input = {0};
    for (uint32_t i = 0; i < problem->inputs.count; i++)
        mx_map_put(&is_input, problem->inputs.items[i], 1);
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], next = mx_map_get(&problem->next, latch);
        if (!varies(reversal, latch))
            continue;
        mx_list_push(&reversal->safety.variables, latch);
        mx_map_put(before, latch, mx_next(problem->terms, latch));
        if (mx_map_get(&is_input, next))
            mx_map_put(&reversal->copied, next, latch);
    }
    for (uint32_t i = 0; i < problem->inputs.count; i++)
        if (!mx_map_get(&reversal->copied, problem->inputs.items[i]))
            mx_list_push(&reversal->safety.variables, problem->inputs.items[i]);
}

bool mx_reverse(const mx_problem *problem, mx_reversal *reversal)
{
    mx_terms *terms = problem->terms;
    *reversal = (mx_reversal){
        problem, {.terms = terms, .inv = MX_TRUE, .proofs_count = true}, .settled = MX_TRUE};
    settle(reversal);
    reversal->trap = mx_find_doom(problem, &reversal->fixed);
    if (reversal->trap != MX_FALSE)
        mx_map_put(&reversal->fixed, mx_doom_latch(terms, reversal->trap),
                   mx_doom_escape(terms, reversal->trap));
    mx_safety *safety = &reversal->safety;
    mx_term last = mx_simple_and(terms, problem->constraint, problem->goal);
    safety->init = mx_split_exists(terms, under(terms, last, &reversal->fixed), &problem->inputs);
    if (!safety->init)
        return false;
    g_auto(mx_map) before = {0};
    mx_map_merge(&before, &reversal->fixed);
    choose_variables(reversal, &before);
    safety->trans = step_from(reversal, &before);
    safety->goal = reversal->settled == MX_TRUE
                       ? under(terms, mx_problem_start(problem), &reversal->fixed)
                       : step_from(reversal, &problem->initial);
    return true;
}

void mx_reversal_clear(mx_reversal *reversal)
{
    mx_safety_clear(&reversal->safety);
    mx_map_clear(&reversal->fixed);
    mx_map_clear(&reversal->copied);
}

static void put_latches(const mx_reversal *reversal, const mx_trace *trace, uint32_t step,
                        mx_map *latches)
{
    const mx_problem *problem = reversal->problem;
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], fixed = mx_map_get(&reversal->fixed, latch);
        const mx_map *home = varies(reversal, latch) ? &trace->states[step] : &trace->rigid;
        mx_map_put(latches, latch, fixed ? fixed : mx_map_get(home, latch));
    }
}

void mx_reversal_trace(const mx_reversal *reversal, const mx_trace *trace, mx_trace *choices,
                       mx_map *last)
{
    const mx_list *inputs = &reversal->problem->inputs;
    bool skips_first = reversal->settled != MX_TRUE;
    /* A reversed state holds the inputs of the step that leads to it. */
    for (uint32_t step = trace->length - !skips_first; step-- > 0;) {
        mx_map *state = mx_trace_extend(choices);
        for (uint32_t i = 0; i < inputs->count; i++) {
            mx_term latch = mx_map_get(&reversal->copied, inputs->items[i]);
            mx_map_put(state, inputs->items[i],
                       mx_map_get(&trace->states[step], latch ? latch : inputs->items[i]));
        }
    }
    mx_trace_extend(choices);
    if (!skips_first)
        put_latches(reversal, trace, trace->length - 1, choices->states);
    put_latches(reversal, trace, 0, last);
}

mx_term mx_reversal_invariant(const mx_reversal *reversal, mx_term invariant)
{
    mx_terms *terms = reversal->problem->terms;
    mx_term later = mx_simple_and(terms, reversal->settled,
                                  mx_simple_or(terms, reversal->trap, mx_negate(terms, invariant)));
    return reversal->settled == MX_TRUE
               ? later
               : mx_simple_or(terms, mx_problem_start(reversal->problem), later);
}
