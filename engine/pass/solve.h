/* Turns the equations among a formula's conjuncts into definitions. */
#ifndef MX_PASS_SOLVE_H
#define MX_PASS_SOLVE_H

#include "engine/model/term.h"

/* Finds definitions for terms whose operator is `unknown`, MX_VARIABLE or MX_NEXT, and that are not
 * rigid. It adds them to `definitions`, none mentioning a defined term, and returns the rest of
 * the formula with them applied: `formula` is equivalent to the two together. */
mx_term mx_solve_equations(mx_terms *terms, mx_term formula, mx_op unknown, mx_map *definitions);

/* The same for the variables that are keys of `unknowns`, and no others. */
mx_term mx_solve_for(mx_terms *terms, mx_term formula, const mx_map *unknowns, mx_map *definitions);

/* Rewrites each value of `definitions` as mx_simplify does. */
void mx_rewrite_definitions(mx_terms *terms, mx_map *definitions, mx_map *replacements);

#endif
