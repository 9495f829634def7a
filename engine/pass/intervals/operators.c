#include "engine/pass/intervals/operators.h"

bool mx_interval_lacks_sign(mx_pool *pool, mx_interval a, const mx_sort *sort)
{
    return mx_interval_precedes(a, mx_interval_power(pool, sort->width - 1), true);
}

static mx_interval truth(mx_pool *pool, bool must_hold, bool must_fail)
{
    return mx_interval_from(pool, must_hold, must_hold || !must_fail);
}

static mx_interval order(mx_pool *pool, mx_interval a, mx_interval b, bool is_strict)
{
    return truth(pool, mx_interval_precedes(a, b, is_strict),
                 mx_interval_precedes(b, a, !is_strict));
}

static mx_interval connective(mx_pool *pool, mx_node node, const mx_interval *operands)
{
    uint32_t true_count = 0, false_count = 0;
    for (uint32_t i = 0; i < node.arity; i++) {
        true_count += mpq_sgn(operands[i].low) > 0;
        false_count += mpq_sgn(operands[i].high) == 0;
    }
    if (node.op == MX_NOT)
        return truth(pool, false_count, true_count);
    return node.op == MX_AND ? truth(pool, true_count == node.arity, false_count)
                             : truth(pool, true_count, false_count == node.arity);
}

static mx_interval sum(mx_pool *pool, mx_node node, const mx_interval *operands)
{
    mx_interval total = operands[0];
    for (uint32_t i = 1; i < node.arity; i++)
        total = mx_interval_add(pool, total, operands[i]);
    return total;
}

static mx_interval product(mx_pool *pool, mx_node node, const mx_interval *operands)
{
    mx_interval total = {0};
    for (uint32_t i = 0; i < node.arity;) {
        bool is_square = i + 1 < node.arity && node.args[i] == node.args[i + 1];
        mx_interval factor = is_square ? mx_interval_square(pool, operands[i]) : operands[i];
        total = i ? mx_interval_multiply(pool, total, factor) : factor;
        i += 1 + is_square;
    }
    return total;
}

static bool is_positive(mx_interval a)
{
    return a.low && mpq_sgn(a.low) > 0;
}

static mx_interval quotient(mx_pool *pool, mx_interval a, mx_interval b)
{
    return mx_interval_floor(pool, mx_interval_divide(pool, a, b));
}

static mx_interval remainder_of(mx_pool *pool, mx_interval a, mx_interval divisor)
{
    mx_interval bit = mx_interval_from(pool, 0, 1);
    if (a.low && mpq_sgn(a.low) >= 0 && mx_interval_precedes(a, divisor, true))
        return a;
    return (mx_interval){
        bit.low, mx_interval_subtract(pool, divisor, (mx_interval){bit.high, bit.high}).high};
}

/* As numbers, before any wrap. Infinite if there is no rule. */
static mx_interval word(mx_pool *pool, const mx_terms *terms, mx_node node, mx_interval a,
                        mx_interval b)
{
    mpq_srcptr zero = mx_interval_from(pool, 0, 0).low;
    switch (node.op) {
    case MX_BV_ADD:
        return mx_interval_add(pool, a, b);
    case MX_BV_SUB:
        return mx_interval_subtract(pool, a, b);
    case MX_BV_MUL:
        return mx_interval_multiply(pool, a, b);
    case MX_BV_NOT:
        return mx_interval_subtract(pool, mx_interval_from(pool, -1, -1), a);
    case MX_BV_AND:
        return (mx_interval){zero, mx_interval_meet(a, b).high};
    case MX_BV_LSHR:
        return (mx_interval){zero, a.high};
    case MX_BV_UDIV:
        return quotient(pool, a, b);
    case MX_BV_UREM:
        return is_positive(b) ? remainder_of(pool, a, b) : (mx_interval){zero, a.high};
    case MX_EXTRACT:
        return quotient(pool, a, mx_interval_power(pool, node.index));
    case MX_SIGN_EXTEND:
        return mx_interval_lacks_sign(pool, a, mx_sort_of(terms, node.args[0])) ? a
                                                                                : (mx_interval){0};
    case MX_CONCAT: {
        mx_interval shift = mx_interval_power(pool, mx_sort_of(terms, node.args[1])->width);
        return mx_interval_add(pool, mx_interval_multiply(pool, a, shift), b);
    }
    default:
        return (mx_interval){0};
    }
}

mx_interval mx_interval_of_node(mx_pool *pool, const mx_terms *terms, mx_node node,
                                const mx_interval *operands)
{
    mx_interval a = operands[0], b = operands[node.arity > 1];
    if (node.op == MX_ITE)
        return mx_interval_hull(b, operands[2]);
    if (node.sort->kind == MX_SORT_BITS)
        return mx_interval_wrap(pool, word(pool, terms, node, a, b), node.sort);
    switch (node.op) {
    case MX_NOT:
    case MX_AND:
    case MX_OR:
        return connective(pool, node, operands);
    case MX_EQUAL:
        return truth(pool, mx_interval_is_point(mx_interval_hull(a, b)),
                     mx_interval_is_empty(mx_interval_meet(a, b)));
    case MX_AT_MOST:
        return order(pool, a, b, false);
    case MX_LESS:
    case MX_BV_ULT:
        return order(pool, a, b, true);
    case MX_BV_SLT:
        return mx_interval_lacks_sign(pool, mx_interval_hull(a, b), mx_sort_of(terms, node.args[0]))
                   ? order(pool, a, b, true)
                   : truth(pool, false, false);
    case MX_ADD:
        return sum(pool, node, operands);
    case MX_MULTIPLY:
        return product(pool, node, operands);
    case MX_DIVIDE:
        return mx_interval_divide(pool, a, b);
    case MX_DIV:
        return is_positive(b) ? quotient(pool, a, b) : (mx_interval){0};
    case MX_MOD:
        return is_positive(b) ? remainder_of(pool, a, b) : (mx_interval){0};
    case MX_TO_REAL:
        return a;
    case MX_TO_INT:
        return mx_interval_floor(pool, a);
    default:
        return mx_interval_whole(pool, node.sort);
    }
}
