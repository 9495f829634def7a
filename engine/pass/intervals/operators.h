/* The interval of an operator's value, from those of its operands. */
#ifndef MX_PASS_INTERVALS_OPERATORS_H
#define MX_PASS_INTERVALS_OPERATORS_H

#include "engine/pass/intervals/interval.h"

/* For any node with operands; it is the whole sort if there is no rule for the operator. */
mx_interval mx_interval_of_node(mx_pool *pool, const mx_terms *terms, mx_node node,
                                const mx_interval *operands);

/* Whether signed and unsigned order agree on `a`, a bit-vector of this sort. */
bool mx_interval_lacks_sign(mx_pool *pool, mx_interval a, const mx_sort *sort);

#endif
