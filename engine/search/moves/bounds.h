/* Terms for the next values that linear constraints leave open. */
#ifndef MX_SEARCH_MOVES_BOUNDS_H
#define MX_SEARCH_MOVES_BOUNDS_H

#include "engine/model/evaluate.h"

/* For `literals` with primes, all true in `model`. If each is a linear comparison, this gives each
 * primed variable in them a term without primes, so that they stay true, and returns MX_NO_TERM.
 * Otherwise it returns one that is not. */
mx_term mx_choose_within_bounds(mx_evaluator *model, const mx_list *literals, mx_map *chosen);

#endif
