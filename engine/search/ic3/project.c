/* Model-based projection (Komuravelli, Gurfinkel and Chaki, "SMT-Based Model Checking for Recursive
 * Programs"). Over infinitely many states, ruling out one at a time never ends. So from a model we
 * take a whole region that behaves alike, in two steps:
 *
 *   1. Keep only the literals that make the formula true in the model, with every `ite` resolved as
 *      the model resolves it. That is a conjunction which implies the formula.
 *   2. Remove the inputs from it. An equation may give one outright. In linear arithmetic the model
 * picks one of the finitely many cases of quantifier elimination. Where that fails, an input takes
 * its value in the model. */
#include "engine/search/ic3/ic3.h"

#include "engine/model/walk.h"
#include "engine/pass/linear.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"
#include "engine/search/ic3/eliminate.h"

typedef struct {
    mx_terms *terms;
    mx_evaluator model;
    mx_list open;   /* formulas whose value in the model has yet to be explained */
    mx_map seen;    /* those that have been */
    mx_map settled; /* from a term to the same without choices */
    mx_list *literals;
    bool keeps_equations; /* which can be solved for an input */
} implicant;

static bool holds(const implicant *cut, mx_term formula)
{
    return mx_map_get(&cut->model.values, formula) == MX_TRUE;
}

/* `term` with its choices made as in the model; their conditions go to `open`. */
static mx_term settle(implicant *cut, mx_term term)
{
    g_auto(mx_list) stack = {0};
    g_auto(mx_list) args = {0};
    mx_list_push(&stack, term);
    while (stack.count) {
        mx_term top = mx_list_last(&stack);
        mx_node node = mx_node_of(cut->terms, top);
        bool is_choice = node.op == MX_ITE;
        if (is_choice) {
            mx_list_push(&cut->open, node.args[0]);
            node.args += holds(cut, node.args[0]) ? 1 : 2;
            node.arity = 1;
        }
        args.count = 0;
        for (uint32_t i = 0; i < node.arity; i++) {
            mx_term known = mx_map_get(&cut->settled, node.args[i]);
            mx_list_push(known ? &args : &stack, known ? known : node.args[i]);
        }
        if (args.count == node.arity)
            mx_map_put(&cut->settled, mx_list_pop(&stack),
                       is_choice && args.count ? args.items[0]
                                               : mx_simplify_node(cut->terms, top, args.items));
    }
    return mx_map_get(&cut->settled, term);
}

/* Comparisons become inequalities, which generalise better than equations and their negations. */
static void add_comparison(implicant *cut, mx_node atom, bool value)
{
    mx_terms *terms = cut->terms;
    mx_term a = settle(cut, atom.args[0]), b = settle(cut, atom.args[1]);
    if (atom.op == MX_EQUAL && value && cut->keeps_equations) {
        mx_list_push(cut->literals, mx_simple_equal(terms, a, b));
        return;
    }
    if (atom.op == MX_EQUAL && value) {
        mx_list_push(cut->literals, mx_linear_compare(terms, MX_AT_MOST, a, b));
        mx_list_push(cut->literals, mx_linear_compare(terms, MX_AT_MOST, b, a));
        return;
    }
    bool as_written = atom.op == MX_EQUAL
                          ? mx_evaluate(&cut->model, mx_binary(terms, MX_LESS, a, b)) == MX_TRUE
                          : value;
    bool is_strict = atom.op == MX_EQUAL || (atom.op == MX_LESS) == value;
    mx_list_push(cut->literals, mx_linear_compare(terms, is_strict ? MX_LESS : MX_AT_MOST,
                                                  as_written ? a : b, as_written ? b : a));
}

/* One operand that decides a conjunction or disjunction; best of all one that is explained. */
static mx_term deciding_operand(const implicant *cut, mx_node node, bool value)
{
    mx_term chosen = MX_NO_TERM;
    for (uint32_t i = 0; i < node.arity; i++)
        if (holds(cut, node.args[i]) == value && (!chosen || mx_map_get(&cut->seen, node.args[i])))
            chosen = node.args[i];
    return chosen;
}

static void explain(implicant *cut, mx_term formula)
{
    mx_node node = mx_node_of(cut->terms, formula);
    const mx_sort *compared = node.arity ? mx_sort_of(cut->terms, node.args[0]) : node.sort;
    bool value = holds(cut, formula), is_connective = node.op == MX_AND || node.op == MX_OR;
    if (is_connective && value == (node.op == MX_OR)) {
        mx_list_push(&cut->open, deciding_operand(cut, node, value));
    } else if (is_connective || node.op == MX_NOT ||
               (node.op == MX_EQUAL && compared->kind == MX_SORT_BOOL)) {
        mx_list_append(&cut->open, node.args, node.arity);
    } else if (node.op == MX_ITE) {
        mx_list_push(&cut->open, node.args[0]);
        mx_list_push(&cut->open, node.args[holds(cut, node.args[0]) ? 1 : 2]);
    } else if ((node.op == MX_EQUAL || node.op == MX_AT_MOST || node.op == MX_LESS) &&
               mx_sort_is_numeric(compared)) {
        add_comparison(cut, node, value);
    } else {
        mx_term atom = settle(cut, formula);
        mx_list_push(cut->literals, value ? atom : mx_negate(cut->terms, atom));
    }
}

static bool load_model(mx_ic3 *ic3, mx_term formula, mx_evaluator *model)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) variables = {0};
    mx_variables(ic3->terms, formula, &seen, &variables);
    for (uint32_t i = 0; i < variables.count; i++)
        if (!mx_map_get(&model->values, variables.items[i]))
            mx_map_put(&model->values, variables.items[i],
                       mx_smt_value(ic3->smt, variables.items[i]));
    return mx_evaluate(model, formula) == MX_TRUE;
}

/* Step 1. Replaces `cut->literals`. */
static bool find_implicant(mx_ic3 *ic3, implicant *cut, mx_term formula)
{
    if (!load_model(ic3, formula, &cut->model))
        return false;
    cut->literals->count = 0;
    mx_map_reset(&cut->seen);
    mx_map_reset(&cut->settled);
    mx_list_push(&cut->open, formula);
    while (cut->open.count) {
        mx_term next = mx_list_pop(&cut->open);
        if (!mx_map_get(&cut->seen, next)) {
            mx_map_put(&cut->seen, next, 1);
            explain(cut, next);
        }
    }
    mx_list_sort_unique(cut->literals);
    if (cut->literals->count && cut->literals->items[0] == MX_TRUE)
        mx_list_remove(cut->literals, 0);
    return true;
}

/* Step 2. */
static mx_term remove_inputs(mx_ic3 *ic3, mx_evaluator *model, mx_term formula)
{
    g_auto(mx_map) values = {0};
    for (uint32_t i = 0; i < ic3->problem->inputs.count; i++) {
        mx_term input = ic3->problem->inputs.items[i], value = mx_map_get(&model->values, input);
        if (value)
            mx_map_put(&values, input, value);
    }
    g_auto(mx_map) solved = {0};
    formula = mx_solve_for(ic3->terms, formula, &values, &solved);

    g_auto(mx_map) seen = {0};
    g_auto(mx_list) left = {0};
    g_auto(mx_list) numeric = {0};
    mx_variables(ic3->terms, formula, &seen, &left);
    for (uint32_t i = 0; i < left.count; i++)
        if (mx_map_get(&values, left.items[i]) &&
            mx_sort_is_numeric(mx_sort_of(ic3->terms, left.items[i])))
            mx_list_push(&numeric, left.items[i]);
    mx_term projected = mx_smt_project(ic3->smt, &numeric, formula);
    if (projected == formula && numeric.count)
        projected = mx_eliminate(model, &numeric, formula);
    return mx_simplify(ic3->terms, projected, &values);
}

/* An element of a declared sort exists only in its model, and a root has no term in a certificate.
 */
static bool can_be_written(const mx_terms *terms, mx_term formula)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) parts = {0};
    mx_subterms(terms, formula, &seen, &parts);
    for (uint32_t i = 0; i < parts.count; i++)
        if (mx_op_of(terms, parts.items[i]) == MX_ELEMENT ||
            mx_op_of(terms, parts.items[i]) == MX_ALGEBRAIC)
            return false;
    return true;
}

bool mx_ic3_project(mx_ic3 *ic3, mx_term formula, mx_list *cube)
{
    g_auto(mx_map) rigid = {0};
    implicant cut = {.terms = ic3->terms,
                     .model = {ic3->terms,
                               &rigid,
                               mx_smt_chooser(ic3->smt),
                               mx_context_oracle(ic3->search->context),
                               {0}},
                     .literals = cube,
                     .keeps_equations = true};
    bool ok = find_implicant(ic3, &cut, formula);
    cut.keeps_equations = false;
    ok = ok &&
         find_implicant(ic3, &cut, remove_inputs(ic3, &cut.model, mx_all(ic3->terms, cube))) &&
         can_be_written(ic3->terms, mx_all(ic3->terms, cube));
    mx_evaluator_clear(&cut.model);
    mx_list_clear(&cut.open);
    mx_map_clear(&cut.seen);
    mx_map_clear(&cut.settled);
    return ok;
}
