/* Safety as three Horn clauses over one unknown predicate, for a solver that finds predicates:
 *
 *     init(x) => P(x)      P(x) and step(x, i, y) => P(y)      P(x) and goal(x, i) => false */
#ifndef MX_SOLVER_HORN_H
#define MX_SOLVER_HORN_H

#include "engine/solver/smt.h"

/* Borrows everything. */
typedef struct {
    const mx_list *current, *following, *inputs; /* x, y and i */
    mx_term init, step, goal;
    int64_t bound; /* in transitions; -1 for none */
    /* Called each time that no trace of up to `depth` transitions is left. */
    void (*on_safe_depth)(void *listener, int64_t depth);
    void *listener;
} mx_horn;

/* MX_SAT if the goal is reachable. MX_UNSAT if it is not, with P over `current` in `*invariant`. */
mx_answer mx_horn_solve(mx_context *context, const mx_horn *horn, mx_term *invariant);

#endif
