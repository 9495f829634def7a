/* Projection in linear arithmetic, for a solver that has none of its own. */
#ifndef MX_SEARCH_IC3_ELIMINATE_H
#define MX_SEARCH_IC3_ELIMINATE_H

#include "engine/model/evaluate.h"

/* For a conjunction that `model` satisfies: one that it also satisfies, and that implies `formula`
 * for some values of the numeric `variables`. Some of them may be left in it. */
mx_term mx_eliminate(mx_evaluator *model, const mx_list *variables, mx_term formula);

#endif
