/* Quantifier elimination, following the one case that a model is in (Bjorner and Janota, "Playing
 * with Quantified Satisfaction"). A real goes halfway between its tightest bounds. An integer goes
 * as near its tightest bound as divisibility allows, as in Cooper's method. Either has finitely
 * many cases, so finitely many choices serve all states. */
#include "engine/search/moves/bounds.h"

#include "engine/model/walk.h"

/* A linear form maps terms to their coefficients, and ONE to the constant. Every number in this
 * file is a Real term. */
enum { ONE = MX_TRUE };

typedef enum { SCRATCH, NOT_POSITIVE, NEGATIVE, ZERO, WHOLE, SOLUTION } meaning;

typedef struct {
    mx_map form;
    meaning is;
    mx_term unknown; /* that it is the solution for */
} row;

typedef struct {
    mx_terms *terms;
    mx_evaluator *model;
    GPtrArray *rows;
    mx_list unknowns; /* primed variables, and the quotients and floors of terms that have them */
    mx_map read;      /* from a term to its row, counted from 1 */
} table;

static mx_term number(const table *own, long value)
{
    return mx_small(own->terms, own->terms->sorts.real, value);
}

static mx_term as_real(const table *own, mx_term value)
{
    return mx_rational(own->terms, own->terms->sorts.real, mx_number_of(own->terms, value));
}

static mx_term compute(const table *own, void (*op)(mpq_ptr, mpq_srcptr, mpq_srcptr), mx_term a,
                       mx_term b)
{
    mpq_t result;
    mpq_init(result);
    op(result, mx_number_of(own->terms, a), mx_number_of(own->terms, b));
    mx_term term = mx_rational(own->terms, own->terms->sorts.real, result);
    mpq_clear(result);
    return term;
}

/* From 0 up to `b`, which is positive. */
static void remainder_of(mpq_ptr result, mpq_srcptr a, mpq_srcptr b)
{
    mpq_div(result, a, b);
    mpz_fdiv_r(mpq_numref(result), mpq_numref(result), mpq_denref(result));
    mpq_canonicalize(result);
    mpq_mul(result, result, b);
}

/* The least multiple of the whole number `a` that clears the denominator of `b`. */
static void clear_denominator(mpq_ptr result, mpq_srcptr a, mpq_srcptr b)
{
    mpz_lcm(mpq_numref(result), mpq_numref(a), mpq_denref(b));
}

static int sign_of(const table *own, mx_term value)
{
    return value ? mpq_sgn(mx_number_of(own->terms, value)) : 0;
}

static row *add_row(table *own, meaning is)
{
    row *made = g_new0(row, 1);
    made->is = is;
    g_ptr_array_add(own->rows, made);
    return made;
}

static void free_row(void *data)
{
    mx_map_clear(&((row *)data)->form);
    g_free(data);
}

static void add_term(const table *own, row *sum, mx_term term, mx_term coefficient)
{
    mx_term before = mx_map_get(&sum->form, term);
    mx_map_put(&sum->form, term, before ? compute(own, mpq_add, before, coefficient) : coefficient);
}

static void terms_of(const table *own, const row *sum, mx_list *found)
{
    g_auto(mx_list) keys = {0};
    mx_map_keys(&sum->form, &keys);
    for (uint32_t i = 0; i < keys.count; i++)
        if (sign_of(own, mx_map_get(&sum->form, keys.items[i])))
            mx_list_push(found, keys.items[i]);
}

static row *add_multiple(const table *own, row *sum, const row *other, mx_term factor)
{
    g_auto(mx_list) parts = {0};
    terms_of(own, other, &parts);
    for (uint32_t i = 0; i < parts.count; i++)
        add_term(own, sum, parts.items[i],
                 compute(own, mpq_mul, mx_map_get(&other->form, parts.items[i]), factor));
    return sum;
}

static bool has_rational_value(const table *own, mx_term term)
{
    mx_term value = mx_evaluate(own->model, term);
    return value && mx_op_of(own->terms, value) == MX_NUMBER;
}

static mx_term value_of(const table *own, const row *sum)
{
    g_auto(mx_list) parts = {0};
    terms_of(own, sum, &parts);
    mx_term total = number(own, 0);
    for (uint32_t i = 0; i < parts.count; i++) {
        mx_term part = parts.items[i];
        total = compute(own, mpq_add, total,
                        compute(own, mpq_mul, mx_map_get(&sum->form, part),
                                part == ONE ? number(own, 1) : mx_evaluate(own->model, part)));
    }
    return total;
}

static bool has_reals(const table *own, const row *sum)
{
    g_auto(mx_list) parts = {0};
    terms_of(own, sum, &parts);
    for (uint32_t i = 0; i < parts.count; i++)
        if (mx_sort_of(own->terms, parts.items[i])->kind == MX_SORT_REAL)
            return true;
    return false;
}

/* The form as a term of `sort`; as an Int, rounded down. */
static mx_term spell(const table *own, const row *sum, const mx_sort *sort)
{
    mx_terms *terms = own->terms;
    const mx_sort *inner = has_reals(own, sum) ? terms->sorts.real : sort;
    g_auto(mx_list) parts = {0};
    terms_of(own, sum, &parts);
    mx_term scale = number(own, 1), total = mx_small(terms, inner, 0);
    for (uint32_t i = 0; inner->kind == MX_SORT_INT && i < parts.count; i++)
        scale = compute(own, clear_denominator, scale, mx_map_get(&sum->form, parts.items[i]));
    for (uint32_t i = 0; i < parts.count; i++) {
        mx_term part = parts.items[i];
        mx_term product = mx_rational(
            terms, inner,
            mx_number_of(terms, compute(own, mpq_mul, mx_map_get(&sum->form, part), scale)));
        if (part != ONE)
            product = mx_binary(
                terms, MX_MULTIPLY, product,
                mx_sort_of(terms, part) == inner ? part : mx_unary(terms, MX_TO_REAL, part));
        total = mx_binary(terms, MX_ADD, total, product);
    }
    if (scale != number(own, 1))
        return mx_binary(terms, MX_DIV, total,
                         mx_rational(terms, sort, mx_number_of(terms, scale)));
    return inner == sort ? total : mx_unary(terms, MX_TO_INT, total);
}

static const row *row_at(const table *own, uint32_t place)
{
    return own->rows->pdata[place - 1];
}

/* Makes `quotient` an unknown with 0 <= `dividend` - `divisor` * `quotient` < |`divisor`|, and
 * returns that difference. */
static const row *divide(table *own, mx_term quotient, const row *dividend, mx_term divisor)
{
    mx_term minus = number(own, -1), opposite = compute(own, mpq_mul, divisor, minus);
    row *rest = add_multiple(own, add_row(own, SCRATCH), dividend, number(own, 1));
    add_term(own, rest, quotient, opposite);
    add_multiple(own, add_row(own, NOT_POSITIVE), rest, minus);
    add_term(own, add_multiple(own, add_row(own, NEGATIVE), rest, number(own, 1)), ONE,
             sign_of(own, divisor) > 0 ? opposite : divisor);
    mx_list_push(&own->unknowns, quotient);
    return rest;
}

static bool read_division(table *own, row *sum, mx_term term, const row *dividend)
{
    mx_node node = mx_node_of(own->terms, term);
    mx_term divisor = node.op == MX_TO_INT ? number(own, 1) : node.args[1];
    if (mx_op_of(own->terms, divisor) != MX_NUMBER || !sign_of(own, divisor))
        return false;
    if (node.op == MX_DIVIDE) {
        add_multiple(own, sum, dividend, compute(own, mpq_div, number(own, 1), divisor));
    } else if (node.op == MX_MOD) {
        mx_term quotient = mx_binary(own->terms, MX_DIV, node.args[0], divisor);
        add_multiple(own, sum, divide(own, quotient, dividend, as_real(own, divisor)),
                     number(own, 1));
    } else {
        divide(own, term, dividend, as_real(own, divisor));
        add_term(own, sum, term, number(own, 1));
    }
    return true;
}

static bool read_product(const table *own, row *sum, mx_node node, const uint32_t *operands)
{
    mx_term factor = number(own, 1);
    uint32_t variable = 0;
    for (uint32_t i = 0; i < node.arity; i++) {
        if (mx_op_of(own->terms, node.args[i]) == MX_NUMBER)
            factor = compute(own, mpq_mul, factor, node.args[i]);
        else if (variable)
            return false;
        else
            variable = operands[i];
    }
    add_multiple(own, sum, row_at(own, variable), factor);
    return true;
}

static uint32_t read_term(void *context, mx_term term, const uint32_t *operands)
{
    table *own = context;
    mx_node node = mx_node_of(own->terms, term);
    row *sum = add_row(own, SCRATCH);
    uint32_t place = own->rows->len;
    if (!mx_sort_is_numeric(node.sort))
        return node.flags & MX_HAS_NEXT ? 0 : place;
    if (!has_rational_value(own, term))
        return 0;
    if (node.op == MX_NEXT)
        mx_list_push(&own->unknowns, term);
    if (node.op == MX_NUMBER) {
        add_term(own, sum, ONE, as_real(own, term));
    } else if (node.op == MX_NEXT || !(node.flags & MX_HAS_NEXT)) {
        add_term(own, sum, term, number(own, 1));
    } else if (node.op == MX_ADD || node.op == MX_TO_REAL) {
        for (uint32_t i = 0; i < node.arity; i++)
            add_multiple(own, sum, row_at(own, operands[i]), number(own, 1));
    } else if (node.op == MX_MULTIPLY) {
        return read_product(own, sum, node, operands) ? place : 0;
    } else {
        bool divides =
            node.op == MX_DIVIDE || node.op == MX_DIV || node.op == MX_MOD || node.op == MX_TO_INT;
        return divides && read_division(own, sum, term, row_at(own, operands[0])) ? place : 0;
    }
    return place;
}

static bool read_literal(table *own, mx_term literal)
{
    bool is_denied = mx_op_of(own->terms, literal) == MX_NOT;
    mx_node atom = mx_node_of(own->terms, is_denied ? mx_arg_of(own->terms, literal, 0) : literal);
    if ((atom.op != MX_EQUAL && atom.op != MX_LESS && atom.op != MX_AT_MOST) ||
        !mx_sort_is_numeric(mx_sort_of(own->terms, atom.args[0])))
        return false;
    row *difference = add_row(own, SCRATCH);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t side = mx_walk(own->terms, atom.args[i], &own->read, read_term, own);
        if (!side)
            return false;
        add_multiple(own, difference, row_at(own, side), number(own, i ? -1 : 1));
    }
    bool is_equation = atom.op == MX_EQUAL;
    bool turns = is_equation ? sign_of(own, value_of(own, difference)) > 0 : is_denied;
    meaning is = is_equation                         ? (is_denied ? NEGATIVE : ZERO)
                 : (atom.op == MX_LESS) != is_denied ? NEGATIVE
                                                     : NOT_POSITIVE;
    add_multiple(own, add_row(own, is), difference, number(own, turns ? -1 : 1));
    return true;
}

/* The form that `unknown` must equal for `constraint` to be zero. */
static row *edge_of(table *own, const row *constraint, mx_term unknown)
{
    mx_term coefficient = mx_map_get(&constraint->form, unknown);
    row *edge = add_multiple(own, add_row(own, SCRATCH), constraint,
                             compute(own, mpq_div, number(own, -1), coefficient));
    mx_map_put(&edge->form, unknown, number(own, 0));
    return edge;
}

typedef struct {
    row *edge;
    mx_term slack; /* from the unknown's value to the edge's */
    bool is_strict;
} bound;

/* `side` is 1 for a lower bound, and -1 for an upper one. */
static bound tightest(table *own, mx_term unknown, int side)
{
    bound best = {0};
    for (guint i = 0, count = own->rows->len; i < count; i++) {
        const row *constraint = own->rows->pdata[i];
        mx_term coefficient = mx_map_get(&constraint->form, unknown);
        if ((constraint->is != NEGATIVE && constraint->is != NOT_POSITIVE) ||
            sign_of(own, coefficient) != -side)
            continue;
        mx_term slack = compute(own, mpq_div, value_of(own, constraint),
                                compute(own, mpq_mul, coefficient, number(own, side)));
        int order = best.edge ? sign_of(own, compute(own, mpq_sub, slack, best.slack)) : -1;
        if (order < 0 || (order == 0 && constraint->is == NEGATIVE))
            best = (bound){edge_of(own, constraint, unknown), slack, constraint->is == NEGATIVE};
    }
    return best;
}

static row *place_real(table *own, bound lower, bound upper)
{
    row *place = add_row(own, SCRATCH);
    if (lower.edge && upper.edge) {
        mx_term half = compute(own, mpq_div, number(own, 1), number(own, 2));
        return add_multiple(own, add_multiple(own, place, lower.edge, half), upper.edge, half);
    }
    if (lower.edge || upper.edge) {
        add_multiple(own, place, lower.edge ? lower.edge : upper.edge, number(own, 1));
        add_term(own, place, ONE, number(own, lower.edge ? 1 : -1));
    }
    return place;
}

/* Rounds the part of `edge` that has no unknowns, so that an integer's distance from it has
 * finitely many fractional parts. */
static row *round_reals(table *own, row *edge)
{
    if (!has_reals(own, edge))
        return edge;
    g_auto(mx_list) parts = {0};
    terms_of(own, edge, &parts);
    row *rounded = add_row(own, SCRATCH), *known = add_row(own, SCRATCH);
    mx_term scale = number(own, 1);
    for (uint32_t i = 0; i < parts.count; i++) {
        bool is_unknown = mx_has(own->terms, parts.items[i], MX_HAS_NEXT);
        mx_term coefficient = mx_map_get(&edge->form, parts.items[i]);
        add_term(own, is_unknown ? rounded : known, parts.items[i], coefficient);
        scale = is_unknown ? compute(own, clear_denominator, scale, coefficient) : scale;
    }
    const row *scaled = add_multiple(own, add_row(own, SCRATCH), known, scale);
    add_term(own, rounded, spell(own, scaled, own->terms->sorts.integer),
             compute(own, mpq_div, number(own, 1), scale));
    return rounded;
}

static row *place_integer(table *own, mx_term unknown, bound nearest, int side)
{
    mx_term period = number(own, 1), value = mx_evaluate(own->model, unknown);
    for (guint i = 0; i < own->rows->len; i++) {
        const row *constraint = own->rows->pdata[i];
        if (constraint->is == WHOLE && mx_map_get(&constraint->form, unknown))
            period =
                compute(own, clear_denominator, period, mx_map_get(&constraint->form, unknown));
    }
    mx_term wanted = compute(own, remainder_of, value, period);
    row *place = nearest.edge ? round_reals(own, nearest.edge) : add_row(own, SCRATCH);
    if (nearest.edge) {
        mx_term gap = compute(own, remainder_of, nearest.slack, period);
        gap = nearest.is_strict && !sign_of(own, gap) ? period : gap;
        wanted = compute(own, side > 0 ? mpq_add : mpq_sub, value_of(own, nearest.edge), gap);
    }
    add_term(own, place, ONE, compute(own, mpq_sub, wanted, value_of(own, place)));
    return place;
}

static row *place_unknown(table *own, mx_term unknown, bool is_integer)
{
    for (guint i = 0; i < own->rows->len; i++) {
        const row *constraint = own->rows->pdata[i];
        if (constraint->is == ZERO && sign_of(own, mx_map_get(&constraint->form, unknown)))
            return edge_of(own, constraint, unknown);
    }
    bound lower = tightest(own, unknown, 1), upper = tightest(own, unknown, -1);
    if (!is_integer)
        return place_real(own, lower, upper);
    return place_integer(own, unknown, lower.edge ? lower : upper, lower.edge ? 1 : -1);
}

static void eliminate(table *own, mx_term unknown, bool is_integer)
{
    row *place = place_unknown(own, unknown, is_integer);
    for (guint i = 0; i < own->rows->len; i++) {
        row *other = own->rows->pdata[i];
        mx_term coefficient = mx_map_get(&other->form, unknown);
        if (other->is != SCRATCH && sign_of(own, coefficient))
            mx_map_put(&add_multiple(own, other, place, coefficient)->form, unknown,
                       number(own, 0));
    }
    if (is_integer)
        add_multiple(own, add_row(own, WHOLE), place, number(own, 1));
    place->is = SOLUTION;
    place->unknown = unknown;
}

static void solve(table *own, mx_map *chosen)
{
    mx_list_sort_unique(&own->unknowns);
    for (int is_integer = 0; is_integer < 2; is_integer++)
        for (uint32_t i = 0; i < own->unknowns.count; i++)
            if ((mx_sort_of(own->terms, own->unknowns.items[i])->kind == MX_SORT_INT) == is_integer)
                eliminate(own, own->unknowns.items[i], is_integer);
    for (guint i = 0; i < own->rows->len; i++) {
        const row *solution = own->rows->pdata[i];
        if (solution->is == SOLUTION && mx_op_of(own->terms, solution->unknown) == MX_NEXT)
            mx_map_put(chosen, solution->unknown,
                       spell(own, solution, mx_sort_of(own->terms, solution->unknown)));
    }
}

mx_term mx_choose_within_bounds(mx_evaluator *model, const mx_list *literals, mx_map *chosen)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
    table own = {model->terms, model, .rows = rows};
    mx_term obstacle = MX_NO_TERM;
    for (uint32_t i = 0; !obstacle && i < literals->count; i++)
        obstacle = read_literal(&own, literals->items[i]) ? MX_NO_TERM : literals->items[i];
    if (!obstacle)
        solve(&own, chosen);
    mx_list_clear(&own.unknowns);
    mx_map_clear(&own.read);
    return obstacle;
}
