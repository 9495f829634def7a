/* Temporal formulas as text. */
#ifndef MX_WRITE_FORMULA_H
#define MX_WRITE_FORMULA_H

#include "engine/model/ltl.h"

#include <jansson.h>

/* As its author wrote it, or else in infix and cut short if it is long. The caller frees it. */
char *mx_formula_text(mx_terms *terms, const mx_ltl *formula);

/* A new array of {formula, depth, holds}: each subformula once, under the first that has it as an
 * operand. `truths` is as mx_truth_along leaves it. */
json_t *mx_subformulas_to_json(mx_terms *terms, const mx_ltl *formula, const mx_list *truths);

#endif
