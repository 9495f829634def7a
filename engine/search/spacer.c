/* Spacer (Komuravelli, Gurfinkel and Chaki, "SMT-Based Model Checking for Recursive Programs") is
 * IC3 for Horn clauses, with interpolation to generalise, and comes with Z3. It gives the
 * invariant. Its traces are hard to read out, so once it has found one, BMC finds it again. */
#include "engine/pass/simplify.h"
#include "engine/search/engines.h"
#include "engine/solver/horn.h"

static void on_safe_depth(void *listener, int64_t depth)
{
    mx_search *search = listener;
    mx_search_note_safe(search, depth);
    search->gauge->depth = depth + 1;
}

/* Z3 drops a clause whose body is false before Spacer sees it, and the predicate with it. */
static bool is_impossible(const mx_search *search, mx_term formula)
{
    g_autoptr(mx_smt) smt = mx_smt_new(search->context, search->features);
    return mx_smt_check(smt, &formula, 1) == MX_UNSAT;
}

void mx_run_spacer(mx_search *search)
{
    const mx_problem *problem = &search->problem;
    mx_terms *terms = problem->terms;
    if (search->features & MX_USES_DECLARED) {
        mx_search_give_up(search, "unsupported", "spacer handles no declared sorts or functions");
        return;
    }
    g_auto(mx_list) following = {0};
    g_auto(mx_list) step = {0};
    mx_list_append(&step, (mx_term[]){problem->constraint, problem->step}, 2);
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i];
        mx_list_push(&following, mx_variable_new(terms, "following", mx_sort_of(terms, latch)));
        mx_list_push(&step,
                     mx_simple_equal(terms, following.items[i], mx_map_get(&problem->next, latch)));
    }
    mx_horn horn = {.current = &problem->latches,
                    .following = &following,
                    .inputs = &problem->inputs,
                    .init = mx_problem_start(problem),
                    .step = mx_simple_all(terms, &step),
                    .goal = mx_simple_and(terms, problem->constraint, problem->goal),
                    .bound = search->bound,
                    .on_safe_depth = on_safe_depth,
                    .listener = search};
    mx_term invariant = is_impossible(search, horn.init) ? MX_FALSE : MX_NO_TERM;
    mx_answer answer = invariant ? MX_UNSAT : mx_horn_solve(search->context, &horn, &invariant);
    if (answer == MX_UNSAT)
        mx_search_proved(search, (mx_certificate){invariant, 1, false});
    else if (answer == MX_SAT)
        mx_run_bmc(search);
    else if (mx_search_enter(search, search->safe_depth + 1))
        mx_search_solver_failed(search);
}
