/* Circuits for arithmetic on words of `width` literals, lowest bit first. `out` overlaps no
 * operand unless it says so. */
#ifndef MX_SOLVER_ARITHMETIC_H
#define MX_SOLVER_ARITHMETIC_H

#include "engine/solver/aig.h"

mx_lit mx_bits_equal(mx_aig *aig, const mx_lit *a, const mx_lit *b, uint32_t width);
mx_lit mx_bits_less(mx_aig *aig, const mx_lit *a, const mx_lit *b, uint32_t width, bool is_signed);

/* Returns the carry, which in a subtraction says that a >= b. `out` may be `a`. */
mx_lit mx_bits_add(mx_aig *aig, const mx_lit *a, const mx_lit *b, bool subtracts, mx_lit *out,
                   uint32_t width);
void mx_bits_multiply(mx_aig *aig, const mx_lit *a, const mx_lit *b, mx_lit *out, uint32_t width);
/* Unsigned. By zero, the quotient is all ones and the remainder is `a`. */
void mx_bits_divide(mx_aig *aig, const mx_lit *a, const mx_lit *b, bool wants_remainder,
                    mx_lit *out, uint32_t width);
void mx_bits_shift(mx_aig *aig, const mx_lit *a, const mx_lit *amount, bool is_left, mx_lit fill,
                   mx_lit *out, uint32_t width);

#endif
