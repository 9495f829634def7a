/* From one transition to a move that serves many states. */
#ifndef MX_SEARCH_MOVES_CHOOSE_H
#define MX_SEARCH_MOVES_CHOOSE_H

#include "engine/model/evaluate.h"

/* For a `formula` that is true in `model`: gives primed variables terms without primes, under which
 * it stays true. One that gets no term may keep its current value. */
void mx_choose_next_values(mx_evaluator *model, mx_term formula, mx_map *chosen);

#endif
