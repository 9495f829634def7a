/* A normal form for arithmetic comparisons, so that equal ones are the same term. */
#ifndef MX_PASS_LINEAR_H
#define MX_PASS_LINEAR_H

#include "engine/model/term.h"

/* `a op b`, for op among MX_AT_MOST, MX_LESS and MX_EQUAL, as `sum op sum` with positive whole
 * coefficients that share no factor. Over the integers, MX_LESS becomes MX_AT_MOST. */
mx_term mx_linear_compare(mx_terms *terms, mx_op op, mx_term a, mx_term b);

#endif
