/* Case splitting on a few small inputs, until no formula has one left. */
#ifndef MX_PASS_SPLIT_H
#define MX_PASS_SPLIT_H

#include "engine/model/term.h"

/* Gets one case: what is left of the roots, and the inputs' values that lead to it. */
typedef void mx_case_sink(void *context, const mx_list *roots, const mx_map *inputs);

/* Gives the sink each case in which the first root is not false. False if there are too many. */
bool mx_split(mx_terms *terms, const mx_list *roots, const mx_list *inputs, mx_case_sink *sink,
              void *context);

/* The formula that `formula` holds for some values of the inputs, or MX_NO_TERM. */
mx_term mx_split_exists(mx_terms *terms, mx_term formula, const mx_list *inputs);

#endif
