/* SMT-LIB's derived operators, spelled in the model's core. The operands' sorts must fit. */
#ifndef MX_MODEL_DERIVED_H
#define MX_MODEL_DERIVED_H

#include "engine/model/term.h"

/* On two operands. */
mx_term mx_implies(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_subtract(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_bv_compare(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_bv_sdiv(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_bv_srem(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_bv_smod(mx_terms *terms, mx_term a, mx_term b);

/* On one. mx_minus serves numbers and bit-vectors. */
mx_term mx_minus(mx_terms *terms, mx_term a);
mx_term mx_absolute(mx_terms *terms, mx_term a);
mx_term mx_is_integer(mx_terms *terms, mx_term a);
mx_term mx_bv_to_natural(mx_terms *terms, mx_term a);

/* On one, with an index. */
mx_term mx_zero_extend(mx_terms *terms, mx_term a, uint32_t bits);
mx_term mx_sign_extend(mx_terms *terms, mx_term a, uint32_t bits);
mx_term mx_repeat(mx_terms *terms, mx_term a, uint32_t times);
mx_term mx_rotate_left(mx_terms *terms, mx_term a, uint32_t bits);
mx_term mx_rotate_right(mx_terms *terms, mx_term a, uint32_t bits);
mx_term mx_integer_to_bv(mx_terms *terms, mx_term a, uint32_t width);
mx_term mx_divisible(mx_terms *terms, mx_term a, uint32_t divisor);

#endif
