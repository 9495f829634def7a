/* Next-state functions from a transition relation that is a disjunction of guarded commands, as
 * programs and hand-written automata are. */
#ifndef MX_PASS_BRANCHES_H
#define MX_PASS_BRANCHES_H

#include "engine/model/term.h"

/* Adds to `functions`, as mx_solve_equations does, and returns what is left of `step`. The new
 * inputs that these mention are appended to `inputs`. */
mx_term mx_solve_branches(mx_terms *terms, mx_term step, mx_map *functions, mx_list *inputs);

#endif
