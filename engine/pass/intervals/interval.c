#include "engine/pass/intervals/interval.h"

/* Repeated products would grow without limit, so a longer end becomes infinite. */
enum { WIDEST_WORD = 256, MOST_LIMBS = 16, DECIMALS_KEPT = 1000000 };

typedef void rounding(mpz_ptr quotient, mpz_srcptr dividend, mpz_srcptr divisor);

static void free_number(void *number)
{
    mpq_clear(number);
    g_free(number);
}

void mx_pool_clear(mx_pool *pool)
{
    g_clear_pointer(&pool->numbers, g_ptr_array_unref);
    pool->used = 0;
}

mpq_ptr mx_pool_take(mx_pool *pool)
{
    if (!pool->numbers)
        pool->numbers = g_ptr_array_new_with_free_func(free_number);
    if (pool->used == pool->numbers->len) {
        mpq_ptr number = g_malloc(sizeof(mpq_t));
        mpq_init(number);
        g_ptr_array_add(pool->numbers, number);
    }
    return pool->numbers->pdata[pool->used++];
}

static mpq_ptr small(mx_pool *pool, long value)
{
    mpq_ptr number = mx_pool_take(pool);
    mpq_set_si(number, value, 1);
    return number;
}

mx_interval mx_interval_from(mx_pool *pool, long low, long high)
{
    return (mx_interval){small(pool, low), small(pool, high)};
}

mx_interval mx_interval_power(mx_pool *pool, uint32_t bits)
{
    mpq_ptr power = small(pool, 1);
    if (bits > WIDEST_WORD)
        return (mx_interval){power, NULL};
    mpq_mul_2exp(power, power, bits);
    return (mx_interval){power, power};
}

mx_interval mx_interval_whole(mx_pool *pool, const mx_sort *sort)
{
    if (sort->kind == MX_SORT_BOOL)
        return mx_interval_from(pool, 0, 1);
    if (sort->kind != MX_SORT_BITS)
        return (mx_interval){0};
    if (sort->width > WIDEST_WORD)
        return (mx_interval){small(pool, 0), NULL};
    mpq_ptr top = small(pool, 0);
    mpz_setbit(mpq_numref(top), sort->width);
    mpz_sub_ui(mpq_numref(top), mpq_numref(top), 1);
    return (mx_interval){small(pool, 0), top};
}

bool mx_interval_precedes(mx_interval a, mx_interval b, bool is_strict)
{
    return a.high && b.low && mpq_cmp(a.high, b.low) < (is_strict ? 0 : 1);
}

bool mx_interval_is_empty(mx_interval a)
{
    return mx_interval_precedes(a, a, true);
}

bool mx_interval_is_point(mx_interval a)
{
    return a.low && a.high && mpq_equal(a.low, a.high);
}

static bool starts_by(mx_interval a, mx_interval b)
{
    return !a.low || (b.low && mpq_cmp(a.low, b.low) <= 0);
}

static bool lasts_through(mx_interval a, mx_interval b)
{
    return !a.high || (b.high && mpq_cmp(a.high, b.high) >= 0);
}

bool mx_interval_covers(mx_interval whole, mx_interval part)
{
    return starts_by(whole, part) && lasts_through(whole, part);
}

mx_interval mx_interval_meet(mx_interval a, mx_interval b)
{
    return (mx_interval){starts_by(a, b) ? b.low : a.low, lasts_through(a, b) ? b.high : a.high};
}

mx_interval mx_interval_hull(mx_interval a, mx_interval b)
{
    return (mx_interval){starts_by(a, b) ? a.low : b.low, lasts_through(a, b) ? a.high : b.high};
}

static mpq_srcptr apply(mx_pool *pool, void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr),
                        mpq_srcptr a, mpq_srcptr b)
{
    if (!a || !b)
        return NULL;
    mpq_ptr result = mx_pool_take(pool);
    operation(result, a, b);
    return result;
}

static mx_interval limited(mx_interval a)
{
    for (mpq_srcptr **end = (mpq_srcptr *[]){&a.low, &a.high, NULL}; *end; end++)
        if (**end && mpz_size(mpq_numref(**end)) + mpz_size(mpq_denref(**end)) > MOST_LIMBS)
            **end = NULL;
    return a;
}

mx_interval mx_interval_add(mx_pool *pool, mx_interval a, mx_interval b)
{
    return limited(
        (mx_interval){apply(pool, mpq_add, a.low, b.low), apply(pool, mpq_add, a.high, b.high)});
}

mx_interval mx_interval_subtract(mx_pool *pool, mx_interval a, mx_interval b)
{
    return limited(
        (mx_interval){apply(pool, mpq_sub, a.low, b.high), apply(pool, mpq_sub, a.high, b.low)});
}

static int sign_of(mpq_srcptr end, int if_infinite)
{
    return end ? mpq_sgn(end) : if_infinite;
}

mx_interval mx_interval_multiply(mx_pool *pool, mx_interval a, mx_interval b)
{
    mx_interval finite = {0};
    bool falls = false, rises = false;
    for (int corner = 0; corner < 4; corner++) {
        mpq_srcptr x = corner & 1 ? a.high : a.low, y = corner & 2 ? b.high : b.low;
        int sign = sign_of(x, corner & 1 ? 1 : -1) * sign_of(y, corner & 2 ? 1 : -1);
        mpq_srcptr product = sign ? apply(pool, mpq_mul, x, y) : small(pool, 0);
        falls |= !product && sign < 0;
        rises |= !product && sign > 0;
        if (product) {
            mx_interval point = {product, product};
            finite = finite.low ? mx_interval_hull(finite, point) : point;
        }
    }
    return limited((mx_interval){falls ? NULL : finite.low, rises ? NULL : finite.high});
}

mx_interval mx_interval_square(mx_pool *pool, mx_interval a)
{
    mx_interval low = {a.low, a.low}, high = {a.high, a.high};
    if (sign_of(a.low, -1) >= 0 || sign_of(a.high, 1) <= 0)
        return mx_interval_multiply(pool, a, a);
    mx_interval ends = mx_interval_hull(mx_interval_multiply(pool, low, low),
                                        mx_interval_multiply(pool, high, high));
    return (mx_interval){small(pool, 0), ends.high};
}

mx_interval mx_interval_divide(mx_pool *pool, mx_interval a, mx_interval b)
{
    if (sign_of(b.low, -1) <= 0 && sign_of(b.high, 1) >= 0)
        return (mx_interval){0};
    mx_interval bit = mx_interval_from(pool, 0, 1);
    mx_interval inverse = {b.high ? apply(pool, mpq_div, bit.high, b.high) : bit.low,
                           b.low ? apply(pool, mpq_div, bit.high, b.low) : bit.low};
    return mx_interval_multiply(pool, a, inverse);
}

/* To a multiple of 1/`parts`. */
static mpq_srcptr rounded(mx_pool *pool, mpq_srcptr end, rounding *round, unsigned long parts)
{
    if (!end)
        return NULL;
    mpq_ptr result = mx_pool_take(pool);
    mpz_mul_ui(mpq_numref(result), mpq_numref(end), parts);
    round(mpq_numref(result), mpq_numref(result), mpq_denref(end));
    mpz_set_ui(mpq_denref(result), parts);
    mpq_canonicalize(result);
    return result;
}

mx_interval mx_interval_floor(mx_pool *pool, mx_interval a)
{
    return (mx_interval){rounded(pool, a.low, mpz_fdiv_q, 1), rounded(pool, a.high, mpz_fdiv_q, 1)};
}

mx_interval mx_interval_integers(mx_pool *pool, mx_interval a)
{
    return (mx_interval){rounded(pool, a.low, mpz_cdiv_q, 1), rounded(pool, a.high, mpz_fdiv_q, 1)};
}

mx_interval mx_interval_wrap(mx_pool *pool, mx_interval a, const mx_sort *sort)
{
    if (!a.low || !a.high)
        return mx_interval_whole(pool, sort);
    if (mpq_sgn(a.low) >= 0 && mpz_sizeinbase(mpq_numref(a.high), 2) <= sort->width)
        return a;
    mx_interval range = mx_interval_power(pool, sort->width);
    mx_interval turns = mx_interval_floor(pool, mx_interval_divide(pool, a, range));
    return range.high && mx_interval_is_point(turns)
               ? mx_interval_subtract(pool, a, mx_interval_multiply(pool, turns, range))
               : mx_interval_whole(pool, sort);
}

static mpq_srcptr kept(mx_pool *pool, mpq_srcptr end, rounding *round)
{
    bool is_short = end && mpz_cmp_ui(mpq_denref(end), DECIMALS_KEPT) <= 0;
    return rounded(pool, end, round, is_short ? mpz_get_ui(mpq_denref(end)) : DECIMALS_KEPT);
}

mx_interval mx_interval_keep(mx_pool *pool, mx_interval a)
{
    return (mx_interval){kept(pool, a.low, mpz_fdiv_q), kept(pool, a.high, mpz_cdiv_q)};
}
