/* Virtual substitution (Loos and Weispfenning, "Applying Linear Quantifier Elimination"), with the
 * case that the model is in. Bounds on x leave room for a value if the greatest lower bound is
 * below each upper bound. The model tells which that is, so it remains to say that it is the
 * greatest, and to compare it with the upper ones. Over the integers it must be whole too, so there
 * x goes only if the bound has no coefficient, or if one side has no bound at all. */
#include "engine/search/ic3/eliminate.h"

#include "engine/model/derived.h"
#include "engine/model/walk.h"
#include "engine/pass/linear.h"
#include "engine/pass/simplify.h"

/* factor * x + rest < 0, or <= 0. It is a lower bound if the factor is negative. */
typedef struct {
    mx_term factor, rest;
    bool is_strict;
} bound;

typedef struct {
    mx_terms *terms;
    mx_evaluator *model;
    mx_term variable;
} unknown;

/* In place of a factor: the term lacks the variable, or is not linear in it. */
enum { ABSENT = MX_FALSE, TANGLED = MX_TRUE };

static uint32_t factor_in(void *context, mx_term term, const uint32_t *factors)
{
    const unknown *x = context;
    mx_node node = mx_node_of(x->terms, term);
    if (term == x->variable)
        return mx_small(x->terms, node.sort, 1);
    bool scales =
        node.op == MX_MULTIPLY && node.arity == 2 && mx_op_of(x->terms, node.args[0]) == MX_NUMBER;
    g_auto(mx_list) parts = {0};
    for (uint32_t i = 0; i < node.arity; i++) {
        if (factors[i] == ABSENT)
            continue;
        if (factors[i] == TANGLED || !(scales || node.op == MX_ADD))
            return TANGLED;
        mx_list_push(&parts, factors[i]);
    }
    if (parts.count && scales)
        mx_list_push(&parts, node.args[0]);
    if (parts.count < 2)
        return parts.count ? parts.items[0] : ABSENT;
    return mx_evaluate(x->model, mx_nary(x->terms, node.op, parts.items, parts.count));
}

static int sign_of(const unknown *x, mx_term number)
{
    return mpq_sgn(mx_number_of(x->terms, number));
}

/* Sorts literals into bounds and those without the variable. False if one is neither. */
static bool find_bounds(unknown *x, const mx_list *literals, GArray *bounds, mx_list *others)
{
    mx_terms *terms = x->terms;
    const mx_sort *sort = mx_sort_of(terms, x->variable);
    g_auto(mx_map) factors = {0};
    g_auto(mx_map) zeroed = {0};
    mx_map_put(&zeroed, x->variable, mx_small(terms, sort, 0));
    for (uint32_t i = 0; i < literals->count; i++) {
        mx_term literal = literals->items[i];
        if (mx_walk(terms, literal, &factors, factor_in, x) == ABSENT) {
            mx_list_push(others, literal);
            continue;
        }
        bool is_negated = mx_op_of(terms, literal) == MX_NOT;
        mx_node atom = mx_node_of(terms, is_negated ? mx_arg_of(terms, literal, 0) : literal);
        if (atom.op != MX_AT_MOST && atom.op != MX_LESS)
            return false;
        mx_term gap = mx_subtract(terms, atom.args[is_negated], atom.args[!is_negated]);
        bound found = {mx_walk(terms, gap, &factors, factor_in, x),
                       mx_simplify(terms, gap, &zeroed), (atom.op == MX_LESS) != is_negated};
        if (found.factor <= TANGLED || sign_of(x, found.factor) == 0)
            return false;
        if (found.is_strict && sort->kind == MX_SORT_INT) {
            found.rest = mx_binary(terms, MX_ADD, found.rest, mx_small(terms, sort, 1));
            found.is_strict = false;
        }
        g_array_append_val(bounds, found);
    }
    return true;
}

/* That `other` holds where x meets the lower bound `low`, or just above if that is strict. */
static mx_term holds_at(const unknown *x, bound low, bound other)
{
    mx_terms *terms = x->terms;
    bool is_upper = sign_of(x, other.factor) > 0;
    bool is_strict =
        is_upper ? low.is_strict || other.is_strict : other.is_strict && !low.is_strict;
    return mx_linear_compare(terms, is_strict ? MX_LESS : MX_AT_MOST,
                             mx_binary(terms, MX_MULTIPLY, other.factor, low.rest),
                             mx_binary(terms, MX_MULTIPLY, low.factor, other.rest));
}

/* Replaces `literals`, unless the variable has to stay. */
static void remove_variable(unknown *x, mx_list *literals)
{
    g_autoptr(GArray) bounds = g_array_new(FALSE, FALSE, sizeof(bound));
    g_auto(mx_list) kept = {0};
    if (!find_bounds(x, literals, bounds, &kept))
        return;
    const bound *greatest = NULL;
    bool has_upper = false;
    for (guint i = 0; i < bounds->len; i++) {
        const bound *own = &g_array_index(bounds, bound, i);
        if (sign_of(x, own->factor) > 0)
            has_upper = true;
        else if (!greatest || mx_evaluate(x->model, holds_at(x, *greatest, *own)) != MX_TRUE)
            greatest = own;
    }
    const mx_sort *sort = mx_sort_of(x->terms, x->variable);
    if (greatest && has_upper) {
        if (sort->kind == MX_SORT_INT && greatest->factor != mx_small(x->terms, sort, -1))
            return;
        for (guint i = 0; i < bounds->len; i++)
            mx_list_push(&kept, holds_at(x, *greatest, g_array_index(bounds, bound, i)));
    }
    mx_list_assign(literals, &kept);
}

mx_term mx_eliminate(mx_evaluator *model, const mx_list *variables, mx_term formula)
{
    g_auto(mx_list) literals = {0};
    mx_conjuncts(model->terms, formula, &literals);
    for (uint32_t i = 0; i < variables->count; i++)
        remove_variable(&(unknown){model->terms, model, variables->items[i]}, &literals);
    return mx_all(model->terms, &literals);
}
