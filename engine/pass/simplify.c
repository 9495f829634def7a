#include "engine/pass/simplify.h"

#include "engine/model/derived.h"
#include "engine/model/fold.h"
#include "engine/model/walk.h"

static mx_term connect(mx_terms *terms, mx_op op, const mx_term *args, uint32_t arity)
{
    mx_term decisive = mx_bool(op == MX_OR), neutral = mx_bool(op == MX_AND);
    g_auto(mx_list) kept = {0};
    g_auto(mx_map) seen = {0}; /* from an unnegated term to the literal that was kept */
    for (uint32_t i = 0; i < arity; i++) {
        mx_term arg = args[i];
        mx_term atom = mx_op_of(terms, arg) == MX_NOT ? mx_arg_of(terms, arg, 0) : arg;
        mx_term earlier = mx_map_get(&seen, atom);
        if (arg == decisive || (earlier && earlier != arg))
            return decisive;
        if (arg != neutral && !earlier) {
            mx_map_put(&seen, atom, arg);
            mx_list_push(&kept, arg);
        }
    }
    return op == MX_AND ? mx_all(terms, &kept) : mx_any(terms, &kept);
}

mx_term mx_simple_and(mx_terms *terms, mx_term a, mx_term b)
{
    return connect(terms, MX_AND, (mx_term[]){a, b}, 2);
}

mx_term mx_simple_or(mx_terms *terms, mx_term a, mx_term b)
{
    return connect(terms, MX_OR, (mx_term[]){a, b}, 2);
}

mx_term mx_simple_all(mx_terms *terms, const mx_list *parts)
{
    return connect(terms, MX_AND, parts->items, parts->count);
}

/* The branch that `term` takes when `condition` has `value`, if it chooses on that condition. */
static mx_term branch_of(const mx_terms *terms, mx_term term, mx_term condition, bool value)
{
    bool chooses = mx_op_of(terms, term) == MX_ITE && mx_arg_of(terms, term, 0) == condition;
    return chooses ? mx_arg_of(terms, term, value ? 1 : 2) : term;
}

mx_term mx_simple_ite(mx_terms *terms, mx_term condition, mx_term then, mx_term otherwise)
{
    if (mx_op_of(terms, condition) == MX_NOT) {
        mx_term swapped = then;
        condition = mx_negate(terms, condition);
        then = otherwise;
        otherwise = swapped;
    }
    then = branch_of(terms, then, condition, true);
    otherwise = branch_of(terms, otherwise, condition, false);
    if (condition == MX_TRUE || then == otherwise)
        return then;
    if (condition == MX_FALSE)
        return otherwise;
    if (then == MX_TRUE || then == condition)
        return mx_simple_or(terms, condition, otherwise);
    if (otherwise == MX_FALSE || otherwise == condition)
        return mx_simple_and(terms, condition, then);
    if (then == MX_FALSE)
        return mx_simple_and(terms, mx_negate(terms, condition), otherwise);
    if (otherwise == MX_TRUE)
        return mx_simple_or(terms, mx_negate(terms, condition), then);
    return mx_ternary(terms, MX_ITE, condition, then, otherwise);
}

static bool chooses_between_atoms(const mx_terms *terms, mx_term term)
{
    return mx_op_of(terms, term) == MX_ITE && mx_is_atom(terms, mx_arg_of(terms, term, 1)) &&
           mx_is_atom(terms, mx_arg_of(terms, term, 2));
}

mx_term mx_simple_equal(mx_terms *terms, mx_term a, mx_term b)
{
    if (a == b || (mx_is_atom(terms, a) && mx_is_atom(terms, b)))
        return mx_bool(a == b);
    /* A value goes on the right; otherwise the older term goes on the left. */
    bool swaps = mx_is_atom(terms, a) || (!mx_is_atom(terms, b) && b < a);
    mx_term left = swaps ? b : a, right = swaps ? a : b;
    if (mx_op_of(terms, right) == MX_BOOL)
        return right == MX_TRUE ? left : mx_negate(terms, left);
    if (mx_op_of(terms, right) == MX_NOT && mx_arg_of(terms, right, 0) == left)
        return MX_FALSE;
    if (mx_is_atom(terms, right) && chooses_between_atoms(terms, left))
        return mx_simple_ite(terms, mx_arg_of(terms, left, 0),
                             mx_bool(mx_arg_of(terms, left, 1) == right),
                             mx_bool(mx_arg_of(terms, left, 2) == right));
    return mx_binary(terms, MX_EQUAL, left, right);
}

static bool is_number(const mx_terms *terms, mx_term term, long value)
{
    return mx_op_of(terms, term) == MX_NUMBER &&
           mpq_cmp_si(mx_number_of(terms, term), value, 1) == 0;
}

/* A sum or a product, with its numbers gathered into one at the front. */
static mx_term gather_numbers(mx_terms *terms, mx_node node)
{
    long neutral = node.op == MX_MULTIPLY;
    g_auto(mx_list) parts = {0};
    mx_list_push(&parts, mx_small(terms, node.sort, neutral));
    for (uint32_t i = 0; i < node.arity; i++) {
        mx_node inner = mx_node_of(terms, node.args[i]);
        bool opens =
            inner.op == node.op && inner.arity == 2 && mx_op_of(terms, inner.args[0]) == MX_NUMBER;
        mx_term number = opens ? inner.args[0] : node.args[i];
        if (mx_op_of(terms, number) == MX_NUMBER)
            parts.items[0] = mx_fold(terms, (mx_node){.op = node.op,
                                                      .sort = node.sort,
                                                      .arity = 2,
                                                      .args = (mx_term[]){parts.items[0], number}});
        if (inner.op != MX_NUMBER)
            mx_list_push(&parts, opens ? inner.args[1] : node.args[i]);
    }
    if (node.op == MX_MULTIPLY && is_number(terms, parts.items[0], 0))
        return parts.items[0];
    uint32_t first = parts.count > 1 && is_number(terms, parts.items[0], neutral);
    return parts.count - first == 1
               ? parts.items[first]
               : mx_nary(terms, node.op, parts.items + first, parts.count - first);
}

/* Looks through the extracts, concatenations and extensions that hold all of the wanted bits. */
static mx_term slice(mx_terms *terms, mx_term word, uint32_t low, uint32_t width)
{
    for (;;) {
        mx_node node = mx_node_of(terms, word);
        uint32_t split = node.arity ? mx_sort_of(terms, node.args[node.arity - 1])->width : 0;
        if (node.op == MX_EXTRACT) {
            low += node.index;
            word = node.args[0];
        } else if ((node.op == MX_CONCAT || node.op == MX_SIGN_EXTEND) && low + width <= split) {
            word = node.args[node.arity - 1];
        } else if (node.op == MX_CONCAT && low >= split) {
            low -= split;
            word = node.args[0];
        } else {
            mx_term result = mx_extract(terms, word, low + width - 1, low);
            return node.op == MX_NUMBER && result != word
                       ? mx_fold(terms, mx_node_of(terms, result))
                       : result;
        }
    }
}

static mx_term shift_by(mx_terms *terms, mx_op op, mx_term word, mpz_srcptr amount)
{
    const mx_sort *sort = mx_sort_of(terms, word);
    uint32_t width = sort->width, most = width - (op == MX_BV_ASHR);
    uint32_t distance = mpz_cmp_ui(amount, most) < 0 ? (uint32_t)mpz_get_ui(amount) : most;
    if (distance == 0 || distance == width)
        return distance ? mx_small(terms, sort, 0) : word;
    if (op == MX_BV_SHL)
        return mx_binary(terms, MX_CONCAT, slice(terms, word, 0, width - distance),
                         mx_small(terms, mx_sort_bits(&terms->sorts, distance), 0));
    return (op == MX_BV_ASHR ? mx_sign_extend : mx_zero_extend)(
        terms, slice(terms, word, distance, width - distance), distance);
}

/* For an associative and commutative operator: (x op c) op d is x op (c op d). MX_NO_TERM if the
 * operands have no such form and neither is zero. */
static mx_term merge_numbers(mx_terms *terms, mx_node node)
{
    bool is_first = mx_op_of(terms, node.args[0]) == MX_NUMBER;
    mx_term number = node.args[!is_first], other = node.args[is_first];
    mx_node inner = mx_node_of(terms, other);
    if (mx_op_of(terms, number) != MX_NUMBER)
        return MX_NO_TERM;
    for (uint32_t side = 0; inner.op == node.op && side < 2; side++) {
        if (mx_op_of(terms, inner.args[side]) == MX_NUMBER) {
            other = inner.args[!side];
            node.args = (mx_term[]){inner.args[side], number};
            number = mx_fold(terms, node);
            return is_number(terms, number, 0) ? other : mx_binary(terms, node.op, other, number);
        }
    }
    return is_number(terms, number, 0) ? other : MX_NO_TERM;
}

/* MX_NO_TERM if no rule applies. */
static mx_term simplify_word(mx_terms *terms, mx_node node)
{
    mx_term a = node.args[0], b = node.args[node.arity - 1];
    switch (node.op) {
    case MX_EXTRACT:
        return slice(terms, a, node.index, node.sort->width);
    case MX_BV_NOT:
        return mx_op_of(terms, a) == MX_BV_NOT ? mx_arg_of(terms, a, 0) : MX_NO_TERM;
    case MX_BV_ADD:
    case MX_BV_OR:
    case MX_BV_XOR:
        return merge_numbers(terms, node);
    case MX_BV_SUB:
        return is_number(terms, b, 0) ? a : MX_NO_TERM;
    case MX_BV_AND:
    case MX_BV_MUL:
        return is_number(terms, a, 0) ? a : is_number(terms, b, 0) ? b : MX_NO_TERM;
    case MX_BV_SHL:
    case MX_BV_LSHR:
    case MX_BV_ASHR:
        return mx_op_of(terms, b) == MX_NUMBER
                   ? shift_by(terms, node.op, a, mpq_numref(mx_number_of(terms, b)))
                   : MX_NO_TERM;
    default:
        return MX_NO_TERM;
    }
}

static mx_term read_cell(mx_terms *terms, mx_term array, mx_term index)
{
    while (mx_op_of(terms, array) == MX_STORE) {
        mx_term written = mx_arg_of(terms, array, 1);
        if (written == index)
            return mx_arg_of(terms, array, 2);
        if (!mx_is_atom(terms, written) || !mx_is_atom(terms, index))
            break;
        array = mx_arg_of(terms, array, 0);
    }
    if (mx_op_of(terms, array) == MX_CONST_ARRAY)
        return mx_arg_of(terms, array, 0);
    return mx_binary(terms, MX_SELECT, array, index);
}

/* MX_NO_TERM if no rule applies. */
static mx_term apply_rules(mx_terms *terms, mx_node node)
{
    const mx_term *args = node.args;
    mx_node first = mx_node_of(terms, args[0]);
    switch (node.op) {
    case MX_NOT:
        return mx_negate(terms, args[0]);
    case MX_AND:
    case MX_OR:
        return connect(terms, node.op, args, node.arity);
    case MX_ITE:
        return mx_simple_ite(terms, args[0], args[1], args[2]);
    case MX_EQUAL:
        return mx_simple_equal(terms, args[0], args[1]);
    case MX_ADD:
    case MX_MULTIPLY:
        return gather_numbers(terms, node);
    case MX_AT_MOST:
    case MX_LESS:
    case MX_BV_ULT:
    case MX_BV_SLT:
        return args[0] == args[1] ? mx_bool(node.op == MX_AT_MOST) : MX_NO_TERM;
    case MX_SELECT:
        return read_cell(terms, args[0], args[1]);
    case MX_IS:
        return first.op == MX_CONSTRUCT ? mx_bool(first.index == node.index) : MX_NO_TERM;
    case MX_FIELD:
        return first.op == MX_CONSTRUCT && first.index == node.index / MX_MAX_FIELDS
                   ? first.args[node.index % MX_MAX_FIELDS]
                   : MX_NO_TERM;
    default:
        return simplify_word(terms, node);
    }
}

mx_term mx_simplify_node(mx_terms *terms, mx_term term, const mx_term *args)
{
    mx_node node = mx_node_of(terms, term);
    if (node.arity == 0)
        return term;
    node.args = args;
    bool all_atoms = true;
    for (uint32_t i = 0; all_atoms && i < node.arity; i++)
        all_atoms = mx_is_atom(terms, args[i]);
    mx_term result = all_atoms ? mx_fold(terms, node) : MX_NO_TERM;
    result = result ? result : apply_rules(terms, node);
    return result ? result : mx_term_remake(terms, term, args);
}

static uint32_t visit(void *terms, mx_term term, const uint32_t *args)
{
    return mx_simplify_node(terms, term, args);
}

mx_term mx_simplify(mx_terms *terms, mx_term root, mx_map *replacements)
{
    return mx_walk(terms, root, replacements, visit, terms);
}
