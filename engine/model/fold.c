#include "engine/model/fold.h"

static mx_term fold_connective(mx_node node)
{
    mx_term decisive = mx_bool(node.op == MX_OR);
    for (uint32_t i = 0; i < node.arity; i++)
        if (node.args[i] == decisive)
            return decisive;
    return mx_bool(node.op == MX_AND);
}

/* False if the result is left open. */
static bool compute_number(const mx_terms *terms, mx_node node, mpq_ptr result)
{
    mpq_srcptr a = mx_number_of(terms, node.args[0]);
    mpq_srcptr b = mx_number_of(terms, node.args[node.arity - 1]);
    mpq_set(result, a);
    switch (node.op) {
    case MX_ADD:
    case MX_MULTIPLY:
        for (uint32_t i = 1; i < node.arity; i++)
            (node.op == MX_ADD ? mpq_add : mpq_mul)(result, result,
                                                    mx_number_of(terms, node.args[i]));
        return true;
    case MX_TO_REAL:
        return true;
    case MX_TO_INT:
        mpz_fdiv_q(mpq_numref(result), mpq_numref(a), mpq_denref(a));
        mpz_set_ui(mpq_denref(result), 1);
        return true;
    default:
        break;
    }
    if (mpq_sgn(b) == 0)
        return false;
    if (node.op == MX_DIVIDE)
        mpq_div(result, a, b);
    else if (node.op == MX_MOD)
        mpz_mod(mpq_numref(result), mpq_numref(a), mpq_numref(b));
    else /* rounds so that the remainder is never negative */
        (mpq_sgn(b) > 0 ? mpz_fdiv_q : mpz_cdiv_q)(mpq_numref(result), mpq_numref(a),
                                                   mpq_numref(b));
    return true;
}

static mx_term fold_number(mx_terms *terms, mx_node node)
{
    mpq_t result;
    mpq_init(result);
    mx_term value =
        compute_number(terms, node, result) ? mx_rational(terms, node.sort, result) : MX_NO_TERM;
    mpq_clear(result);
    return value;
}

static void set_signed(mpz_ptr result, mpz_srcptr bits, uint32_t width)
{
    if (mpz_tstbit(bits, width - 1))
        mpz_cdiv_r_2exp(result, bits, width);
    else
        mpz_set(result, bits);
}

/* Computes over the integers; the caller wraps the result into its width. */
static void compute_bits(const mx_terms *terms, mx_node node, mpz_ptr result)
{
    mx_term last = node.args[node.arity - 1];
    mpz_srcptr a = mpq_numref(mx_number_of(terms, node.args[0]));
    mpz_srcptr b = mpq_numref(mx_number_of(terms, last));
    uint32_t width = mx_sort_of(terms, node.args[0])->width;
    mp_bitcnt_t shift = mpz_cmp_ui(b, width) < 0 ? mpz_get_ui(b) : width;
    switch (node.op) {
    case MX_BV_NOT:
        mpz_com(result, a);
        break;
    case MX_BV_AND:
        mpz_and(result, a, b);
        break;
    case MX_BV_OR:
        mpz_ior(result, a, b);
        break;
    case MX_BV_XOR:
        mpz_xor(result, a, b);
        break;
    case MX_BV_ADD:
        mpz_add(result, a, b);
        break;
    case MX_BV_SUB:
        mpz_sub(result, a, b);
        break;
    case MX_BV_MUL:
        mpz_mul(result, a, b);
        break;
    case MX_BV_UDIV:
        mpz_sgn(b) ? mpz_fdiv_q(result, a, b) : mpz_set_si(result, -1);
        break;
    case MX_BV_UREM:
        mpz_sgn(b) ? mpz_fdiv_r(result, a, b) : mpz_set(result, a);
        break;
    case MX_BV_SHL:
        mpz_mul_2exp(result, a, shift);
        break;
    case MX_BV_LSHR:
        mpz_fdiv_q_2exp(result, a, shift);
        break;
    case MX_BV_ASHR:
        set_signed(result, a, width);
        mpz_fdiv_q_2exp(result, result, shift);
        break;
    case MX_CONCAT:
        mpz_mul_2exp(result, a, mx_sort_of(terms, last)->width);
        mpz_ior(result, result, b);
        break;
    case MX_EXTRACT:
        mpz_fdiv_q_2exp(result, a, node.index);
        break;
    default:
        set_signed(result, a, width);
    }
}

static mx_term fold_bits(mx_terms *terms, mx_node node)
{
    mpz_t result;
    mpz_init(result);
    compute_bits(terms, node, result);
    mx_term value = mx_integer(terms, node.sort, result);
    mpz_clear(result);
    return value;
}

static mx_term fold_comparison(const mx_terms *terms, mx_node node)
{
    mpq_srcptr a = mx_number_of(terms, node.args[0]), b = mx_number_of(terms, node.args[1]);
    if (node.op == MX_BV_SLT) {
        uint32_t sign = mx_sort_of(terms, node.args[0])->width - 1;
        if (mpz_tstbit(mpq_numref(a), sign) != mpz_tstbit(mpq_numref(b), sign))
            return mx_bool(mpz_tstbit(mpq_numref(a), sign));
    }
    int order = mpq_cmp(a, b);
    return mx_bool(order < 0 || (order == 0 && node.op == MX_AT_MOST));
}

mx_term mx_fold(mx_terms *terms, mx_node node)
{
    switch (node.op) {
    case MX_NOT:
        return mx_bool(node.args[0] == MX_FALSE);
    case MX_AND:
    case MX_OR:
        return fold_connective(node);
    case MX_EQUAL:
        return mx_bool(node.args[0] == node.args[1]);
    case MX_ITE:
        return node.args[node.args[0] == MX_TRUE ? 1 : 2];
    case MX_AT_MOST:
    case MX_LESS:
    case MX_BV_ULT:
    case MX_BV_SLT:
        return fold_comparison(terms, node);
    case MX_ADD:
    case MX_MULTIPLY:
    case MX_DIVIDE:
    case MX_DIV:
    case MX_MOD:
    case MX_TO_REAL:
    case MX_TO_INT:
        return fold_number(terms, node);
    case MX_EXTRACT:
    case MX_SIGN_EXTEND:
    case MX_CONCAT:
        return fold_bits(terms, node);
    default:
        return node.op >= MX_BV_NOT && node.op <= MX_BV_ASHR ? fold_bits(terms, node) : MX_NO_TERM;
    }
}
