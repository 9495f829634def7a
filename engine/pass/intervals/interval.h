/* Closed intervals of rationals, and arithmetic that never gives one too narrow. A Boolean is 0 or
 * 1, and a bit-vector an unsigned number. */
#ifndef MX_PASS_INTERVALS_INTERVAL_H
#define MX_PASS_INTERVALS_INTERVAL_H

#include "engine/model/term.h"

/* An end that is NULL is infinite. The numbers belong to a pool or to the terms. */
typedef struct {
    mpq_srcptr low, high;
} mx_interval;

/* All zeros is the empty pool. Setting `used` to 0 takes back its numbers. */
typedef struct {
    GPtrArray *numbers;
    guint used;
} mx_pool;

void mx_pool_clear(mx_pool *pool);
mpq_ptr mx_pool_take(mx_pool *pool);

mx_interval mx_interval_from(mx_pool *pool, long low, long high);
/* All the values of a sort. */
mx_interval mx_interval_whole(mx_pool *pool, const mx_sort *sort);
/* The one number 2^bits. */
mx_interval mx_interval_power(mx_pool *pool, uint32_t bits);

bool mx_interval_is_empty(mx_interval a);
bool mx_interval_is_point(mx_interval a);
/* Whether each value of `a` is at most each of `b`, or strictly below it. */
bool mx_interval_precedes(mx_interval a, mx_interval b, bool is_strict);
bool mx_interval_covers(mx_interval whole, mx_interval part);
mx_interval mx_interval_meet(mx_interval a, mx_interval b);
mx_interval mx_interval_hull(mx_interval a, mx_interval b);

mx_interval mx_interval_add(mx_pool *pool, mx_interval a, mx_interval b);
mx_interval mx_interval_subtract(mx_pool *pool, mx_interval a, mx_interval b);
mx_interval mx_interval_multiply(mx_pool *pool, mx_interval a, mx_interval b);
mx_interval mx_interval_square(mx_pool *pool, mx_interval a);
/* Everything, if `b` holds 0. */
mx_interval mx_interval_divide(mx_pool *pool, mx_interval a, mx_interval b);

mx_interval mx_interval_floor(mx_pool *pool, mx_interval a);
/* The whole numbers in `a`. */
mx_interval mx_interval_integers(mx_pool *pool, mx_interval a);
/* Whole numbers, modulo the range of a bit-vector sort. */
mx_interval mx_interval_wrap(mx_pool *pool, mx_interval a, const mx_sort *sort);
/* A copy in `pool`, with long fractions rounded outwards to six decimals. */
mx_interval mx_interval_keep(mx_pool *pool, mx_interval a);

#endif
