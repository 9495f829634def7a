/* A variable that :inv defines is inlined. One whose next value :trans defines becomes a latch
 * with that function. One whose next value is constrained in any other way, or that :init
 * mentions, becomes a latch that copies a new input. The rest are inputs, and whatever is left of
 * the formulas stays as constraints, so the problem has exactly the system's runs. */
#include "engine/pass/extract.h"

#include "engine/model/walk.h"
#include "engine/pass/branches.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"

/* Inlines what :inv defines, and returns the transition relation. */
static mx_term inline_definitions(const mx_safety *safety, mx_problem *problem, mx_undo *undo)
{
    mx_terms *terms = safety->terms;
    g_auto(mx_map) memo = {0};
    problem->constraint = mx_solve_equations(terms, mx_simplify(terms, safety->inv, &memo),
                                             MX_VARIABLE, &undo->definitions);
    g_auto(mx_map) priming = {0};
    g_auto(mx_map) inlining = {0};
    for (uint32_t i = 0; i < safety->variables.count; i++)
        mx_map_put(&priming, safety->variables.items[i],
                   mx_next(terms, safety->variables.items[i]));
    for (uint32_t i = 0; i < safety->variables.count; i++) {
        mx_term variable = safety->variables.items[i];
        mx_term definition = mx_map_get(&undo->definitions, variable);
        if (definition) {
            mx_map_put(&inlining, variable, definition);
            mx_map_put(&inlining, mx_next(terms, variable),
                       mx_simplify(terms, definition, &priming));
        }
    }
    problem->init = mx_simplify(terms, safety->init, &inlining);
    problem->goal = mx_simplify(terms, safety->goal, &inlining);
    return mx_simplify(terms, safety->trans, &inlining);
}

/* `seen` comes to hold every term that the problem's formulas and `functions` mention. */
static void find_symbols(const mx_problem *problem, const mx_undo *undo, const mx_map *functions,
                         mx_map *seen, mx_list *symbols)
{
    g_auto(mx_list) roots = {0};
    mx_list_append(
        &roots, (mx_term[]){problem->init, problem->constraint, problem->step, problem->goal}, 4);
    for (uint32_t i = 0; i < undo->variables.count; i++) {
        mx_term variable = undo->variables.items[i];
        mx_list_push(&roots, mx_map_get(functions, mx_next(problem->terms, variable)));
        mx_list_push(&roots, mx_map_get(&undo->definitions, variable));
    }
    for (uint32_t i = 0; i < roots.count; i++)
        if (roots.items[i])
            mx_variables(problem->terms, roots.items[i], seen, symbols);
}

static void classify_variables(mx_problem *problem, const mx_undo *undo, const mx_map *functions)
{
    mx_terms *terms = problem->terms;
    g_auto(mx_map) in_init = {0};
    g_auto(mx_map) mentioned = {0};
    g_auto(mx_map) choices = {0};
    g_auto(mx_list) symbols = {0};
    mx_variables(terms, problem->init, &in_init, &symbols);
    symbols.count = 0;
    find_symbols(problem, undo, functions, &mentioned, &symbols);
    for (uint32_t i = 0; i < undo->variables.count; i++) {
        mx_term variable = undo->variables.items[i], primed = mx_next(terms, variable);
        mx_term next = mx_map_get(functions, primed);
        if (mx_map_get(&undo->definitions, variable))
            continue;
        if (!next && (mx_map_get(&mentioned, primed) || mx_map_get(&in_init, variable))) {
            next = mx_variable_new(terms, "choice", mx_sort_of(terms, variable));
            mx_list_push(&problem->inputs, next);
            mx_map_put(&choices, primed, next);
        }
        mx_list_push(next ? &problem->latches : &problem->inputs, variable);
        if (next)
            mx_map_put(&problem->next, variable, next);
    }
    for (uint32_t i = 0; i < symbols.count; i++) {
        if (mx_has(terms, symbols.items[i], MX_HAS_RIGID)) {
            mx_list_push(&problem->latches, symbols.items[i]);
            mx_map_put(&problem->next, symbols.items[i], symbols.items[i]);
        }
    }
    mx_rewrite_definitions(terms, &problem->next, &choices);
    problem->step = mx_simplify(terms, problem->step, &choices);
}

/* Moves the conjuncts of `init` that fix a latch to `initial`. */
static void find_initial_values(mx_problem *problem)
{
    mx_terms *terms = problem->terms;
    g_auto(mx_map) definitions = {0};
    g_auto(mx_list) rest = {0};
    mx_list_push(&rest, mx_solve_equations(terms, problem->init, MX_VARIABLE, &definitions));
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], value = mx_map_get(&definitions, latch);
        if (value && mx_has(terms, value, MX_HAS_SYMBOL))
            mx_list_push(&rest, mx_simple_equal(terms, latch, value));
        else if (value)
            mx_map_put(&problem->initial, latch, value);
    }
    problem->init = mx_simple_all(terms, &rest);
}

void mx_extract_problem(const mx_safety *safety, bool solves_branches, mx_problem *problem,
                        mx_undo *undo)
{
    *problem = (mx_problem){.terms = safety->terms};
    mx_list_assign(&undo->variables, &safety->variables);
    g_auto(mx_map) functions = {0};
    mx_term trans = inline_definitions(safety, problem, undo);
    problem->step = mx_solve_equations(safety->terms, trans, MX_NEXT, &functions);
    if (solves_branches)
        problem->step =
            mx_solve_branches(safety->terms, problem->step, &functions, &problem->inputs);
    classify_variables(problem, undo, &functions);
    find_initial_values(problem);
    mx_problem_copy(&undo->whole, problem);
}
