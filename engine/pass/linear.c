#include "engine/pass/linear.h"

typedef struct {
    mx_term term;
    mpq_t coefficient;
} monomial;

static void free_monomial(gpointer data)
{
    monomial *own = data;
    mpq_clear(own->coefficient);
    g_free(own);
}

static gint compare_handles(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) -
           (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

static void add_to(GTree *sum, mx_term term, mpq_srcptr coefficient)
{
    monomial *own = g_tree_lookup(sum, GUINT_TO_POINTER(term));
    if (!own) {
        own = g_new(monomial, 1);
        own->term = term;
        mpq_init(own->coefficient);
        g_tree_insert(sum, GUINT_TO_POINTER(term), own);
    }
    mpq_add(own->coefficient, own->coefficient, coefficient);
}

/* a - b, as monomials and a constant. Opening the highest handle first opens each term once. */
static GPtrArray *flatten(const mx_terms *terms, mx_term a, mx_term b, mpq_ptr constant)
{
    GPtrArray *flat = g_ptr_array_new_with_free_func(free_monomial);
    GTree *open = g_tree_new_full(compare_handles, NULL, NULL, NULL);
    mpq_t factor;
    mpq_init(factor);
    for (int sign = -1; sign <= 1; sign += 2) {
        mpq_set_si(factor, sign, 1);
        add_to(open, sign > 0 ? a : b, factor);
    }
    while (g_tree_nnodes(open)) {
        monomial *top = g_tree_node_value(g_tree_node_last(open));
        g_tree_remove(open, GUINT_TO_POINTER(top->term));
        mx_node node = mx_node_of(terms, top->term);
        if (node.op == MX_NUMBER) {
            mpq_mul(factor, top->coefficient, mx_number_of(terms, top->term));
            mpq_add(constant, constant, factor);
        } else if (node.op == MX_ADD) {
            for (uint32_t i = 0; i < node.arity; i++)
                add_to(open, node.args[i], top->coefficient);
        } else if (node.op == MX_MULTIPLY && node.arity == 2 &&
                   mx_op_of(terms, node.args[0]) == MX_NUMBER) {
            mpq_mul(factor, top->coefficient, mx_number_of(terms, node.args[0]));
            add_to(open, node.args[1], factor);
        } else if (mpq_sgn(top->coefficient) != 0) {
            g_ptr_array_insert(flat, 0, top);
            continue;
        }
        free_monomial(top);
    }
    mpq_clear(factor);
    g_tree_unref(open);
    return flat;
}

/* Scales so that the coefficients are whole and share no factor. */
static void scale(GPtrArray *flat, mpq_ptr constant, bool flips)
{
    mpq_t divisor;
    mpq_init(divisor);
    for (guint i = 0; i < flat->len; i++) {
        const monomial *own = flat->pdata[i];
        mpz_gcd(mpq_numref(divisor), mpq_numref(divisor), mpq_numref(own->coefficient));
        mpz_lcm(mpq_denref(divisor), mpq_denref(divisor), mpq_denref(own->coefficient));
    }
    if (flips)
        mpq_neg(divisor, divisor);
    for (guint i = 0; i < flat->len; i++) {
        monomial *own = flat->pdata[i];
        mpq_div(own->coefficient, own->coefficient, divisor);
    }
    mpq_div(constant, constant, divisor);
    mpq_clear(divisor);
}

static mx_term sum_of(mx_terms *terms, const mx_sort *sort, const mx_list *parts)
{
    if (parts->count < 2)
        return parts->count ? parts->items[0] : mx_small(terms, sort, 0);
    return mx_nary(terms, MX_ADD, parts->items, parts->count);
}

/* `flat + constant op 0`, with what is negative moved to the right. */
static mx_term write_comparison(mx_terms *terms, mx_op op, const mx_sort *sort, GPtrArray *flat,
                                mpq_ptr constant)
{
    mx_list sides[2] = {0};
    for (guint i = 0; i < flat->len; i++) {
        monomial *own = flat->pdata[i];
        mx_list *side = &sides[mpq_sgn(own->coefficient) < 0];
        mpq_abs(own->coefficient, own->coefficient);
        mx_list_push(side, mpq_cmp_si(own->coefficient, 1, 1) == 0
                               ? own->term
                               : mx_binary(terms, MX_MULTIPLY,
                                           mx_rational(terms, sort, own->coefficient), own->term));
    }
    bool goes_right = sides[0].count > 0;
    if (goes_right)
        mpq_neg(constant, constant);
    if (mpq_sgn(constant) != 0)
        mx_list_push(&sides[goes_right], mx_rational(terms, sort, constant));
    mx_term left = sum_of(terms, sort, &sides[0]), right = sum_of(terms, sort, &sides[1]);
    mx_list_clear(&sides[0]);
    mx_list_clear(&sides[1]);
    return mx_binary(terms, op, left, right);
}

static mx_term normalise(mx_terms *terms, mx_op op, const mx_sort *sort, GPtrArray *flat,
                         mpq_ptr constant)
{
    int sign = mpq_sgn(constant);
    if (flat->len == 0)
        return mx_bool(op == MX_EQUAL ? sign == 0 : op == MX_LESS ? sign < 0 : sign <= 0);
    if (sort->kind == MX_SORT_INT && op == MX_LESS) {
        mpz_add_ui(mpq_numref(constant), mpq_numref(constant), 1);
        op = MX_AT_MOST;
    }
    const monomial *first = flat->pdata[0];
    scale(flat, constant, op == MX_EQUAL && mpq_sgn(first->coefficient) < 0);
    if (sort->kind == MX_SORT_INT && mpz_cmp_ui(mpq_denref(constant), 1) != 0) {
        if (op == MX_EQUAL)
            return MX_FALSE;
        mpz_cdiv_q(mpq_numref(constant), mpq_numref(constant), mpq_denref(constant));
        mpz_set_ui(mpq_denref(constant), 1);
    }
    return write_comparison(terms, op, sort, flat, constant);
}

mx_term mx_linear_compare(mx_terms *terms, mx_op op, mx_term a, mx_term b)
{
    mpq_t constant;
    mpq_init(constant);
    g_autoptr(GPtrArray) flat = flatten(terms, a, b, constant);
    mx_term result = normalise(terms, op, mx_sort_of(terms, a), flat, constant);
    mpq_clear(constant);
    return result;
}
