/* An induction step often fails only in states whose numbers no run has. Bounds rule those out
 * (Beyer, Dangl and Wendler, "Boosting k-Induction with Continuously-Refined Invariants"). The
 * other provers go without them, so bounds that are costly to reason about cannot hold those up. */
#include "engine/search/ranged.h"

#include "engine/pass/intervals/analysis.h"
#include "engine/pass/simplify.h"
#include "engine/search/engines.h"

/* Terms visited: a few hundredths of a second at most. */
enum { EFFORT = 60000 };

void mx_run_ranged_kind(mx_search *search)
{
    mx_problem *problem = &search->problem;
    mx_term constraint = problem->constraint, bounds = MX_TRUE;
    if (search->features & (MX_USES_BITS | MX_USES_INTEGERS | MX_USES_REALS))
        bounds = mx_analyse_intervals(problem, EFFORT, NULL, 0);
    if (bounds != MX_TRUE && bounds != MX_FALSE) {
        g_auto(mx_map) memo = {0};
        mx_list_push(&search->undo.facts, bounds);
        problem->constraint =
            mx_simple_and(problem->terms, constraint, mx_simplify(problem->terms, bounds, &memo));
    }
    mx_run_kind_step(search);
    problem->constraint = constraint;
}
