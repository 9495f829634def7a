/* Values flow up a term by interval arithmetic, and what a condition says flows back down to its
 * operands (Benhamou, Goualard, Granvilliers and Puget, "Revising Hull and Box Consistency"). Each
 * branch of an `ite` or an `or` is looked at under its own condition.
 *
 * A wider interval is never wrong, so the recursion simply stops at a fixed depth. */
#include "engine/pass/intervals/survey.h"

#include "engine/model/band.h"
#include "engine/pass/intervals/operators.h"

enum { DEEPEST = 300, MOST_NESTED_CASES = 3 };

struct mx_survey_cell {
    mx_interval assumed;
    mx_interval value; /* under the assumptions of `version` */
    uint32_t version;
};

typedef struct {
    mx_term term;
    mx_interval assumed;
} change;

typedef struct {
    guint changes;
    uint32_t version;
} mark;

void mx_survey_init(mx_survey *survey, const mx_terms *terms)
{
    *survey = (mx_survey){.terms = terms,
                          .cells = g_new0(mx_survey_cell, terms->count),
                          .trail = g_array_new(FALSE, FALSE, sizeof(change)),
                          .version = 1,
                          .versions = 1};
}

void mx_survey_clear(mx_survey *survey)
{
    mx_pool_clear(&survey->pool);
    g_free(survey->cells);
    g_array_unref(survey->trail);
}

static mark here(const mx_survey *self)
{
    return (mark){self->trail->len, self->version};
}

static void go_back(mx_survey *self, mark to)
{
    for (guint i = self->trail->len; i-- > to.changes;) {
        change old = g_array_index(self->trail, change, i);
        self->cells[old.term].assumed = old.assumed;
    }
    g_array_set_size(self->trail, to.changes);
    self->version = to.version;
}

void mx_survey_restart(mx_survey *survey)
{
    go_back(survey, (mark){0, ++survey->versions});
    survey->pool.used = 0;
}

/* NOLINTBEGIN(misc-no-recursion) */

static mx_interval value_of(mx_survey *self, mx_term term, int depth);
static bool assume(mx_survey *self, mx_term formula, bool holds, int depth);

/* The hull of one term where `condition` holds and another where it fails. */
static mx_interval either(mx_survey *self, mx_term condition, const mx_term *branches,
                          mx_interval (*measure)(mx_survey *, mx_term, int), int argument,
                          int depth)
{
    mx_interval hull = {0};
    bool has_case = false;
    for (int i = 0; i < 2; i++) {
        mark before = here(self);
        if (assume(self, condition, i == 0, depth)) {
            mx_interval part = measure(self, branches[i], argument);
            hull = has_case ? mx_interval_hull(hull, part) : part;
            has_case = true;
        }
        go_back(self, before);
    }
    return has_case ? hull : mx_interval_whole(&self->pool, mx_sort_of(self->terms, *branches));
}

static bool is_comparison(mx_op op)
{
    return op == MX_EQUAL || op == MX_AT_MOST || op == MX_LESS || op == MX_BV_ULT ||
           op == MX_BV_SLT;
}

static void note_operand(mx_survey *self, mx_node node, uint32_t position,
                         const mx_interval *operands, int depth)
{
    mx_node operand = mx_node_of(self->terms, node.args[position]);
    if (operand.op == MX_VARIABLE && is_comparison(node.op) && self->on_comparison)
        self->on_comparison(self->listener, node.args[position], operands[1 - position]);
    if (operand.op == MX_ITE && node.op != MX_ITE && !self->undecided &&
        !mx_interval_is_point(value_of(self, operand.args[0], depth)))
        self->undecided = operand.args[0];
}

static mx_interval compute(mx_survey *self, mx_term term, int depth)
{
    mx_node node = mx_node_of(self->terms, term);
    if (node.op == MX_NUMBER)
        return (mx_interval){mx_number_of(self->terms, term), mx_number_of(self->terms, term)};
    if (node.op == MX_BOOL)
        return mx_interval_from(&self->pool, term == MX_TRUE, term == MX_TRUE);
    bool is_number = node.sort->kind == MX_SORT_BOOL || mx_sort_has_order(node.sort);
    if (node.arity == 0 || !is_number || depth > DEEPEST || self->effort < 0)
        return mx_interval_whole(&self->pool, node.sort);
    if (node.op == MX_ITE) {
        mx_interval condition = value_of(self, node.args[0], depth);
        if (mx_interval_is_point(condition))
            return value_of(self, node.args[mpq_sgn(condition.low) ? 1 : 2], depth);
        if (self->splits)
            return either(self, node.args[0], node.args + 1, value_of, depth, depth);
    }
    g_autofree mx_interval *operands = g_new0(mx_interval, node.arity);
    for (uint32_t i = 0; i < node.arity; i++)
        operands[i] = value_of(self, node.args[i], depth);
    for (uint32_t i = 0; i < node.arity; i++)
        note_operand(self, node, i, operands, depth);
    return mx_interval_of_node(&self->pool, self->terms, node, operands);
}

static mx_interval value_of(mx_survey *self, mx_term term, int depth)
{
    mx_survey_cell *cell = &self->cells[term];
    self->effort--;
    if (cell->version != self->version) {
        mx_interval computed = compute(self, term, depth + 1);
        mx_interval both = mx_interval_meet(computed, cell->assumed);
        /* If they are apart there is no state, and any interval is right. */
        cell->value = mx_interval_is_empty(both) ? computed : both;
        cell->version = self->version;
    }
    return cell->value;
}

/* In x + ite(x < 5, 2, 0) the condition also bounds the first x, so it is split at the top. */
static mx_interval by_cases(mx_survey *self, mx_term term, int cases)
{
    self->undecided = MX_NO_TERM;
    self->version = self->splits ? ++self->versions : self->version;
    mx_interval whole = value_of(self, term, 0);
    if (!self->undecided || !self->splits || cases == 0)
        return whole;
    mx_interval both = mx_interval_meet(
        whole, either(self, self->undecided, (mx_term[]){term, term}, by_cases, cases - 1, 0));
    return mx_interval_is_empty(both) ? whole : both;
}

static bool confine(mx_survey *self, mx_term term, mx_interval interval, int depth);

/* Each operand of a sum or a product is the result, less or over the others. */
static bool confine_operands(mx_survey *self, mx_node node, mx_interval result, int depth)
{
    mx_pool *pool = &self->pool;
    bool is_sum = node.op == MX_ADD;
    for (uint32_t i = 0; i < node.arity && self->effort >= 0; i++) {
        mx_interval own = result;
        for (uint32_t j = 0; j < node.arity; j++)
            if (j != i)
                own = (is_sum ? mx_interval_subtract
                              : mx_interval_divide)(pool, own, value_of(self, node.args[j], depth));
        if (!confine(self, node.args[i], own, depth))
            return false;
    }
    return true;
}

static bool confine(mx_survey *self, mx_term term, mx_interval interval, int depth)
{
    mx_node node = mx_node_of(self->terms, term);
    mx_interval old = value_of(self, term, depth);
    if (mx_interval_covers(interval, old))
        return true;
    mx_interval new = mx_interval_meet(old, interval);
    if (node.sort->kind != MX_SORT_REAL)
        new = mx_interval_integers(&self->pool, new);
    if (mx_interval_is_empty(new))
        return false;
    g_array_append_vals(self->trail, &(change){term, self->cells[term].assumed}, 1);
    self->cells[term].assumed = new;
    self->version = ++self->versions;
    if (depth > DEEPEST)
        return true;
    if (node.op == MX_ADD || node.op == MX_MULTIPLY)
        return confine_operands(self, node, new, depth + 1);
    bool is_padded = node.op == MX_CONCAT && mx_op_of(self->terms, node.args[0]) == MX_NUMBER &&
                     mpq_sgn(mx_number_of(self->terms, node.args[0])) == 0;
    return !(is_padded || node.op == MX_TO_REAL) ||
           confine(self, node.args[node.arity - 1], new, depth + 1);
}

static bool assume_order(mx_survey *self, mx_term a, mx_term b, bool is_strict, int depth)
{
    bool has_gap = is_strict && mx_sort_of(self->terms, a)->kind != MX_SORT_REAL;
    mx_interval gap = mx_interval_from(&self->pool, has_gap, has_gap);
    mx_interval below = mx_interval_subtract(&self->pool, value_of(self, b, depth), gap);
    mx_interval above = mx_interval_add(&self->pool, value_of(self, a, depth), gap);
    return confine(self, a, (mx_interval){NULL, below.high}, depth) &&
           confine(self, b, (mx_interval){above.low, NULL}, depth);
}

static bool assume_comparison(mx_survey *self, mx_node node, bool holds, int depth)
{
    mx_term a = node.args[0], b = node.args[1];
    mx_interval first = value_of(self, a, depth), second = value_of(self, b, depth);
    if (node.op == MX_EQUAL && holds)
        return confine(self, a, second, depth) && confine(self, b, first, depth);
    if (node.op == MX_EQUAL && mx_interval_precedes(second, first, false))
        return assume_order(self, b, a, true, depth);
    if (node.op == MX_EQUAL)
        return !mx_interval_precedes(first, second, false) || assume_order(self, a, b, true, depth);
    if (node.op == MX_BV_SLT &&
        !mx_interval_lacks_sign(&self->pool, mx_interval_hull(first, second),
                                mx_sort_of(self->terms, a)))
        return true;
    bool is_strict = node.op != MX_AT_MOST;
    return holds ? assume_order(self, a, b, is_strict, depth)
                 : assume_order(self, b, a, !is_strict, depth);
}

/* Equations go last, since they pass on what the guards beside them have shown. */
static bool assume_each(mx_survey *self, mx_node node, bool holds, int depth)
{
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < node.arity; i++)
            if ((mx_op_of(self->terms, node.args[i]) == MX_EQUAL) == pass &&
                !assume(self, node.args[i], holds, depth))
                return false;
    return true;
}

/* One way for a disjunction or an `ite` to be as `holds` says. */
static bool assume_case(mx_survey *self, mx_node node, uint32_t which, bool holds, int depth)
{
    if (node.op == MX_ITE)
        return assume(self, node.args[0], which == 0, depth) &&
               assume(self, node.args[1 + which], holds, depth);
    return assume(self, node.args[which], holds, depth);
}

/* Keeps the hull of what each possible case says of a variable. */
static bool assume_some(mx_survey *self, mx_node node, bool holds, int depth)
{
    g_autoptr(GArray) hulls = NULL;
    mark before = here(self);
    for (uint32_t which = 0; which < node.arity - (node.op == MX_ITE); which++) {
        bool is_possible = assume_case(self, node, which, holds, depth);
        if (is_possible && !hulls) {
            hulls = g_array_new(FALSE, FALSE, sizeof(change));
            for (guint i = before.changes; i < self->trail->len; i++) {
                mx_term term = g_array_index(self->trail, change, i).term;
                if (mx_op_of(self->terms, term) == MX_VARIABLE)
                    g_array_append_vals(hulls, &(change){term, value_of(self, term, depth)}, 1);
            }
        }
        for (guint i = 0; is_possible && i < hulls->len; i++) {
            change *hull = &g_array_index(hulls, change, i);
            hull->assumed = mx_interval_hull(hull->assumed, value_of(self, hull->term, depth));
        }
        go_back(self, before);
    }
    for (guint i = 0; hulls && i < hulls->len; i++) {
        change hull = g_array_index(hulls, change, i);
        if (!confine(self, hull.term, hull.assumed, depth))
            return false;
    }
    return hulls != NULL;
}

static bool assume(mx_survey *self, mx_term formula, bool holds, int depth)
{
    mx_node node = mx_node_of(self->terms, formula);
    if (--self->effort < 0 || ++depth > DEEPEST)
        return true;
    if (node.op == MX_NOT)
        return assume(self, node.args[0], !holds, depth);
    if (node.op == (holds ? MX_AND : MX_OR))
        return assume_each(self, node, holds, depth);
    if (!confine(self, formula, mx_interval_from(&self->pool, holds, holds), depth))
        return false;
    if (node.op == MX_AND || node.op == MX_OR || node.op == MX_ITE)
        return !self->splits || assume_some(self, node, holds, depth);
    if (!is_comparison(node.op))
        return true;
    const mx_sort *sort = mx_sort_of(self->terms, node.args[0]);
    return !(sort->kind == MX_SORT_BOOL || mx_sort_has_order(sort)) ||
           assume_comparison(self, node, holds, depth);
}

/* NOLINTEND(misc-no-recursion) */

bool mx_survey_confine(mx_survey *survey, mx_term term, mx_interval interval)
{
    return confine(survey, term, interval, 0);
}

bool mx_survey_assume(mx_survey *survey, mx_term formula)
{
    return assume(survey, formula, true, 0);
}

mx_interval mx_survey_measure(mx_survey *survey, mx_term term)
{
    return by_cases(survey, term, MOST_NESTED_CASES);
}
