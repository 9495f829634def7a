#include "engine/model/band.h"

#include "engine/model/derived.h"

bool mx_sort_has_order(const mx_sort *sort)
{
    return mx_sort_is_numeric(sort) || sort->kind == MX_SORT_BITS;
}

static bool is_word(const mx_terms *terms, mx_term term)
{
    return mx_sort_of(terms, term)->kind == MX_SORT_BITS;
}

static mx_term at_most(mx_terms *terms, mx_term a, mx_term b)
{
    return is_word(terms, a) ? mx_negate(terms, mx_binary(terms, MX_BV_ULT, b, a))
                             : mx_binary(terms, MX_AT_MOST, a, b);
}

static mx_term both(mx_terms *terms, mx_term a, mx_term b)
{
    return mx_all(terms, &(mx_list){(mx_term[]){a, b}, 2, 2});
}

mx_term mx_between(mx_terms *terms, mx_term low, mx_term variable, mx_term high)
{
    return both(terms, low ? at_most(terms, low, variable) : MX_TRUE,
                high ? at_most(terms, variable, high) : MX_TRUE);
}

/* Moves `low` up and `high` down to the nearest whole numbers of the sort. */
static void round_inwards(const mx_sort *sort, mpq_ptr low, mpq_ptr high)
{
    mpz_cdiv_q(mpq_numref(low), mpq_numref(low), mpq_denref(low));
    mpz_fdiv_q(mpq_numref(high), mpq_numref(high), mpq_denref(high));
    mpz_set_ui(mpq_denref(low), 1);
    mpz_set_ui(mpq_denref(high), 1);
    if (sort->kind != MX_SORT_BITS)
        return;
    if (mpq_sgn(low) < 0)
        mpq_set_ui(low, 0, 1);
    if (mpq_sgn(high) > 0 && mpz_sizeinbase(mpq_numref(high), 2) > sort->width) {
        mpz_ui_pow_ui(mpq_numref(high), 2, sort->width);
        mpz_sub_ui(mpq_numref(high), mpq_numref(high), 1);
    }
}

bool mx_band_add_interval(mx_terms *terms, mx_band *band, mpq_srcptr low, mpq_srcptr high)
{
    const mx_sort *sort = mx_sort_of(terms, band->variable);
    mpq_srcptr old_low = band->low ? mx_number_of(terms, band->low) : low;
    mpq_srcptr old_high = band->high ? mx_number_of(terms, band->high) : high;
    mpq_t from, to;
    mpq_inits(from, to, NULL);
    mpq_set(from, mpq_cmp(low, old_low) > 0 ? low : old_low);
    mpq_set(to, mpq_cmp(high, old_high) < 0 ? high : old_high);
    if (sort->kind != MX_SORT_REAL)
        round_inwards(sort, from, to);
    bool has_values = mpq_cmp(from, to) <= 0;
    if (has_values) {
        band->low = mx_rational(terms, sort, from);
        band->high = mx_rational(terms, sort, to);
        band->within = mx_between(terms, band->low, band->variable, band->high);
    }
    mpq_clears(from, to, NULL);
    return has_values;
}

/* A sort in which a gradient's sums and products are exact. */
static const mx_sort *common_sort(mx_terms *terms, mx_term variable, mpq_srcptr rate,
                                  mx_term duration)
{
    const mx_sort *own = mx_sort_of(terms, variable);
    const mx_sort *time = duration ? mx_sort_of(terms, duration) : own;
    if (own->kind == MX_SORT_REAL || time->kind == MX_SORT_REAL)
        return terms->sorts.real;
    if (own->kind == MX_SORT_INT || time->kind == MX_SORT_INT)
        return terms->sorts.integer;
    size_t value_bits = own->width + mpz_sizeinbase(mpq_denref(rate), 2);
    size_t change_bits = (duration ? time->width : 0) + mpz_sizeinbase(mpq_numref(rate), 2);
    return mx_sort_bits(&terms->sorts, (uint32_t)MAX(value_bits, change_bits) + 1);
}

/* `term` times `factor`, as a number of `sort`. */
static mx_term scaled(mx_terms *terms, const mx_sort *sort, mx_term factor, mx_term term)
{
    if (sort->kind == MX_SORT_BITS)
        term = mx_zero_extend(terms, term, sort->width - mx_sort_of(terms, term)->width);
    else if (is_word(terms, term))
        term = mx_bv_to_natural(terms, term);
    if (mx_sort_of(terms, term) != sort)
        term = mx_unary(terms, MX_TO_REAL, term);
    if (factor == mx_small(terms, sort, 1))
        return term;
    return mx_binary(terms, sort->kind == MX_SORT_BITS ? MX_BV_MUL : MX_MULTIPLY, factor, term);
}

void mx_band_add_gradient(mx_terms *terms, mx_band *band, mpq_srcptr rate, mx_term duration)
{
    const mx_sort *sort = common_sort(terms, band->variable, rate, duration);
    /* Whole numbers have no fractions, so there both sides are times the rate's denominator. */
    bool is_real = sort->kind == MX_SORT_REAL;
    mx_term unit = is_real ? mx_small(terms, sort, 1) : mx_integer(terms, sort, mpq_denref(rate));
    mx_term change =
        is_real ? mx_rational(terms, sort, rate) : mx_integer(terms, sort, mpq_numref(rate));
    if (duration)
        change = scaled(terms, sort, change, duration);
    mx_term before = scaled(terms, sort, unit, band->variable);
    mx_term after = scaled(terms, sort, unit, mx_next(terms, band->variable));
    mx_op plus = sort->kind == MX_SORT_BITS ? MX_BV_ADD : MX_ADD;
    mx_term rise = at_most(terms, after, mx_binary(terms, plus, before, change));
    mx_term fall = at_most(terms, before, mx_binary(terms, plus, after, change));
    band->gentle = both(terms, band->gentle, both(terms, rise, fall));
}
