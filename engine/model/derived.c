#include "engine/model/derived.h"

static uint32_t width_of(const mx_terms *terms, mx_term word)
{
    return mx_sort_of(terms, word)->width;
}

static mx_term like(mx_terms *terms, mx_term term, long value)
{
    return mx_small(terms, mx_sort_of(terms, term), value);
}

static mx_term bit_is_set(mx_terms *terms, mx_term word, uint32_t position)
{
    mx_term bit = mx_extract(terms, word, position, position);
    return mx_binary(terms, MX_EQUAL, bit, like(terms, bit, 1));
}

static mx_term is_negative(mx_terms *terms, mx_term a)
{
    if (mx_sort_of(terms, a)->kind == MX_SORT_BITS)
        return bit_is_set(terms, a, width_of(terms, a) - 1);
    return mx_binary(terms, MX_LESS, a, like(terms, a, 0));
}

static mx_term to_bit(mx_terms *terms, mx_term condition)
{
    const mx_sort *bit = mx_sort_bits(&terms->sorts, 1);
    return mx_ternary(terms, MX_ITE, condition, mx_small(terms, bit, 1), mx_small(terms, bit, 0));
}

static mx_term minus_if(mx_terms *terms, mx_term condition, mx_term a)
{
    return mx_ternary(terms, MX_ITE, condition, mx_minus(terms, a), a);
}

mx_term mx_implies(mx_terms *terms, mx_term a, mx_term b)
{
    return mx_binary(terms, MX_OR, mx_negate(terms, a), b);
}

mx_term mx_minus(mx_terms *terms, mx_term a)
{
    const mx_sort *sort = mx_sort_of(terms, a);
    if (sort->kind == MX_SORT_BITS)
        return mx_binary(terms, MX_BV_SUB, like(terms, a, 0), a);
    if (mx_op_of(terms, a) != MX_NUMBER)
        return mx_binary(terms, MX_MULTIPLY, like(terms, a, -1), a);
    mpq_t opposite;
    mpq_init(opposite);
    mpq_neg(opposite, mx_number_of(terms, a));
    mx_term term = mx_rational(terms, sort, opposite);
    mpq_clear(opposite);
    return term;
}

mx_term mx_subtract(mx_terms *terms, mx_term a, mx_term b)
{
    return mx_binary(terms, MX_ADD, a, mx_minus(terms, b));
}

mx_term mx_absolute(mx_terms *terms, mx_term a)
{
    return minus_if(terms, is_negative(terms, a), a);
}

mx_term mx_is_integer(mx_terms *terms, mx_term a)
{
    return mx_binary(terms, MX_EQUAL, mx_unary(terms, MX_TO_REAL, mx_unary(terms, MX_TO_INT, a)),
                     a);
}

mx_term mx_divisible(mx_terms *terms, mx_term a, uint32_t divisor)
{
    return mx_binary(terms, MX_EQUAL, mx_binary(terms, MX_MOD, a, like(terms, a, divisor)),
                     like(terms, a, 0));
}

mx_term mx_bv_compare(mx_terms *terms, mx_term a, mx_term b)
{
    return to_bit(terms, mx_binary(terms, MX_EQUAL, a, b));
}

static mx_term same_sign(mx_terms *terms, mx_term a, mx_term b)
{
    return mx_binary(terms, MX_EQUAL, is_negative(terms, a), is_negative(terms, b));
}

mx_term mx_bv_sdiv(mx_terms *terms, mx_term a, mx_term b)
{
    mx_term quotient = mx_binary(terms, MX_BV_UDIV, mx_absolute(terms, a), mx_absolute(terms, b));
    return minus_if(terms, mx_negate(terms, same_sign(terms, a, b)), quotient);
}

mx_term mx_bv_srem(mx_terms *terms, mx_term a, mx_term b)
{
    mx_term remainder = mx_binary(terms, MX_BV_UREM, mx_absolute(terms, a), mx_absolute(terms, b));
    return minus_if(terms, is_negative(terms, a), remainder);
}

mx_term mx_bv_smod(mx_terms *terms, mx_term a, mx_term b)
{
    mx_term remainder = mx_bv_srem(terms, a, b);
    mx_term is_zero = mx_binary(terms, MX_EQUAL, remainder, like(terms, a, 0));
    return mx_ternary(terms, MX_ITE, mx_binary(terms, MX_OR, is_zero, same_sign(terms, a, b)),
                      remainder, mx_binary(terms, MX_BV_ADD, remainder, b));
}

mx_term mx_zero_extend(mx_terms *terms, mx_term a, uint32_t bits)
{
    if (bits == 0)
        return a;
    return mx_binary(terms, MX_CONCAT, mx_small(terms, mx_sort_bits(&terms->sorts, bits), 0), a);
}

mx_term mx_sign_extend(mx_terms *terms, mx_term a, uint32_t bits)
{
    if (bits == 0)
        return a;
    return mx_term_make(terms, MX_SIGN_EXTEND,
                        mx_sort_bits(&terms->sorts, width_of(terms, a) + bits), 0, &a, 1);
}

mx_term mx_repeat(mx_terms *terms, mx_term a, uint32_t times)
{
    mx_term result = a;
    for (int bit = (int)g_bit_storage(times) - 2; bit >= 0; bit--) {
        result = mx_binary(terms, MX_CONCAT, result, result);
        if ((times >> bit) & 1)
            result = mx_binary(terms, MX_CONCAT, result, a);
    }
    return result;
}

mx_term mx_rotate_right(mx_terms *terms, mx_term a, uint32_t bits)
{
    uint32_t width = width_of(terms, a);
    bits %= width;
    if (bits == 0)
        return a;
    return mx_binary(terms, MX_CONCAT, mx_extract(terms, a, bits - 1, 0),
                     mx_extract(terms, a, width - 1, bits));
}

mx_term mx_rotate_left(mx_terms *terms, mx_term a, uint32_t bits)
{
    return mx_rotate_right(terms, a, width_of(terms, a) - bits % width_of(terms, a));
}

mx_term mx_bv_to_natural(mx_terms *terms, mx_term a)
{
    const mx_sort *integer = terms->sorts.integer;
    mx_term sum = MX_NO_TERM;
    for (uint32_t i = width_of(terms, a); i-- > 0;) {
        mx_term digit = mx_ternary(terms, MX_ITE, bit_is_set(terms, a, i),
                                   mx_small(terms, integer, 1), mx_small(terms, integer, 0));
        sum = sum ? mx_binary(terms, MX_ADD,
                              mx_binary(terms, MX_MULTIPLY, like(terms, sum, 2), sum), digit)
                  : digit;
    }
    return sum;
}

mx_term mx_integer_to_bv(mx_terms *terms, mx_term a, uint32_t width)
{
    mx_term word = MX_NO_TERM;
    for (uint32_t i = 0; i < width; i++) {
        mx_term bit = to_bit(terms, mx_negate(terms, mx_divisible(terms, a, 2)));
        word = word ? mx_binary(terms, MX_CONCAT, bit, word) : bit;
        a = mx_binary(terms, MX_DIV, a, like(terms, a, 2));
    }
    return word;
}
