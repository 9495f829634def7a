/* The model's own next values would serve few states but its own. So, until no prime is left: solve
 * the equations; or else take the model's side of each choice; or else place numbers within their
 * linear bounds; or else give one variable the most general term that fits. */
#include "engine/search/moves/choose.h"

#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"
#include "engine/search/moves/bounds.h"

typedef struct {
    mx_terms *terms;
    mx_evaluator *model;
    mx_list kept; /* conjuncts that are true in the model */
} chooser;

static bool holds(const chooser *own, mx_term formula)
{
    return mx_evaluate(own->model, formula) == MX_TRUE;
}

static void keep_as_in_model(chooser *own, mx_term formula)
{
    mx_list_push(&own->kept, holds(own, formula) ? formula : mx_negate(own->terms, formula));
}

static uint32_t take_branch(void *context, mx_term term, const uint32_t *operands)
{
    chooser *own = context;
    mx_node node = mx_node_of(own->terms, term);
    if (!(node.flags & MX_HAS_NEXT))
        return term;
    if (node.op != MX_ITE)
        return mx_term_remake(own->terms, term, operands);
    keep_as_in_model(own, node.args[0]);
    return operands[holds(own, node.args[0]) ? 1 : 2];
}

/* Keeps formulas that imply `conjunct`. Returns whether they have fewer choices in them. */
static bool narrow(chooser *own, mx_term conjunct)
{
    bool is_denied = mx_op_of(own->terms, conjunct) == MX_NOT;
    mx_node node =
        mx_node_of(own->terms, is_denied ? mx_arg_of(own->terms, conjunct, 0) : conjunct);
    if (node.op == MX_OR || node.op == MX_AND) {
        mx_term reason = node.args[0];
        for (uint32_t i = node.arity; i-- > 0;)
            if (holds(own, node.args[i]) != is_denied &&
                (holds(own, reason) == is_denied || mx_has(own->terms, reason, MX_HAS_NEXT)))
                reason = node.args[i];
        keep_as_in_model(own, reason);
    } else if (node.op == MX_ITE) {
        keep_as_in_model(own, node.args[0]);
        keep_as_in_model(own, node.args[holds(own, node.args[0]) ? 1 : 2]);
    } else if (node.op == MX_EQUAL && mx_sort_of(own->terms, node.args[0])->kind == MX_SORT_BOOL) {
        keep_as_in_model(own, node.args[0]);
        keep_as_in_model(own, node.args[1]);
    } else {
        g_auto(mx_map) done = {0};
        mx_term plain = mx_walk(own->terms, conjunct, &done, take_branch, own);
        mx_list_push(&own->kept, plain);
        return plain != conjunct;
    }
    return true;
}

/* Those that mention the current state go first: their equations are the more general. */
static bool narrow_some(chooser *own, const mx_list *conjuncts)
{
    bool is_narrower = false;
    for (int takes_all = 0; takes_all < 2 && !is_narrower; takes_all++) {
        own->kept.count = 0;
        for (uint32_t i = 0; i < conjuncts->count; i++) {
            if (takes_all || mx_has(own->terms, conjuncts->items[i], MX_HAS_STATE))
                is_narrower |= narrow(own, conjuncts->items[i]);
            else
                mx_list_push(&own->kept, conjuncts->items[i]);
        }
    }
    return is_narrower;
}

/* The bit-vectors that `unknown` is compared with, and their neighbours. */
static void add_neighbours(const chooser *own, mx_term unknown, mx_list *candidates)
{
    mx_terms *terms = own->terms;
    const mx_sort *sort = mx_sort_of(terms, unknown);
    for (uint32_t i = 0; sort->kind == MX_SORT_BITS && i < own->kept.count; i++) {
        mx_term literal = own->kept.items[i];
        mx_node atom = mx_node_of(
            terms, mx_op_of(terms, literal) == MX_NOT ? mx_arg_of(terms, literal, 0) : literal);
        if (atom.arity != 2 || (atom.args[0] != unknown && atom.args[1] != unknown))
            continue;
        mx_term other = atom.args[atom.args[0] == unknown];
        if (mx_has(terms, other, MX_HAS_NEXT) || mx_sort_of(terms, other) != sort)
            continue;
        mx_term one = mx_small(terms, sort, 1);
        mx_list_append(candidates,
                       (mx_term[]){other, mx_binary(terms, MX_BV_ADD, other, one),
                                   mx_binary(terms, MX_BV_SUB, other, one)},
                       3);
    }
}

static void guess_one(const chooser *own, mx_term literal, mx_map *found)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) variables = {0};
    g_auto(mx_list) candidates = {0};
    mx_variables(own->terms, literal, &seen, &variables);
    while (mx_op_of(own->terms, mx_list_last(&variables)) != MX_NEXT)
        variables.count--;
    mx_term unknown = mx_list_last(&variables), formula = mx_all(own->terms, &own->kept);
    mx_map_put(found, unknown, mx_evaluate(own->model, unknown));
    mx_list_push(&candidates, mx_current(own->terms, unknown));
    add_neighbours(own, unknown, &candidates);
    for (uint32_t i = 0; i < candidates.count; i++) {
        g_auto(mx_map) trial = {0};
        mx_map_put(&trial, unknown, candidates.items[i]);
        if (holds(own, mx_substitute(own->terms, formula, &trial))) {
            mx_map_put(found, unknown, candidates.items[i]);
            return;
        }
    }
}

/* Puts some terms into `found`, or simplifies the formula. Returns what is left of it. */
static mx_term advance(chooser *own, mx_term formula, mx_map *found)
{
    mx_term rest = mx_solve_equations(own->terms, formula, MX_NEXT, found);
    if (found->count || !mx_has(own->terms, rest, MX_HAS_NEXT))
        return rest;
    g_auto(mx_list) all = {0};
    g_auto(mx_list) open = {0};
    mx_conjuncts(own->terms, rest, &all);
    for (uint32_t i = 0; i < all.count; i++)
        if (mx_has(own->terms, all.items[i], MX_HAS_NEXT))
            mx_list_push(&open, all.items[i]);
    if (!narrow_some(own, &open)) {
        mx_term obstacle = mx_choose_within_bounds(own->model, &open, found);
        if (obstacle)
            guess_one(own, obstacle, found);
    }
    return mx_all(own->terms, &own->kept);
}

void mx_choose_next_values(mx_evaluator *model, mx_term formula, mx_map *chosen)
{
    chooser own = {model->terms, model, {0}};
    while (mx_has(own.terms, formula, MX_HAS_NEXT)) {
        g_auto(mx_map) found = {0};
        g_auto(mx_map) replacements = {0};
        formula = advance(&own, formula, &found);
        mx_map_merge(&replacements, &found);
        formula = mx_simplify(own.terms, formula, &replacements);
        mx_rewrite_definitions(own.terms, chosen, &replacements);
        mx_map_merge(chosen, &found);
    }
    mx_list_clear(&own.kept);
}
