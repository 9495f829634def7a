/* A conjunct `x = t`, `x` or `not x` defines x, unless x is defined already or t depends on x
 * through other definitions. Applying definitions can bring new ones to light, so it goes in
 * rounds. */
#include "engine/pass/solve.h"

#include "engine/model/walk.h"
#include "engine/pass/simplify.h"

/* Each round rewrites the whole formula, and later ones find little. */
enum { MAX_ROUNDS = 8 };

typedef struct {
    mx_terms *terms;
    mx_op unknown;
    const mx_map *only; /* narrows the unknowns, unless NULL */
    mx_map proposed;    /* from an unknown to its term */
    mx_map source;      /* from an unknown to the conjunct behind that */
    mx_list order;      /* unknowns, each after those that its term mentions */
} solver;

static bool is_unknown(const solver *solve, mx_term term)
{
    return mx_op_of(solve->terms, term) == solve->unknown &&
           !mx_has(solve->terms, term, MX_HAS_RIGID) &&
           (!solve->only || mx_map_get(solve->only, term));
}

/* The t for which `formula` says `x = t`, or MX_NO_TERM. */
static mx_term value_in(const solver *solve, mx_term formula, mx_term x)
{
    mx_terms *terms = solve->terms;
    bool negated = mx_op_of(terms, formula) == MX_NOT;
    mx_term atom = negated ? mx_arg_of(terms, formula, 0) : formula;
    if (atom == x)
        return mx_bool(!negated);
    mx_node node = mx_node_of(terms, atom);
    if (node.op != MX_EQUAL || (negated && mx_sort_of(terms, x)->kind != MX_SORT_BOOL) ||
        (node.args[0] != x && node.args[1] != x))
        return MX_NO_TERM;
    mx_term other = node.args[node.args[0] == x];
    return negated ? mx_negate(terms, other) : other;
}

/* The up to two unknowns that `formula` might define, the younger first. */
static uint32_t candidates_of(const solver *solve, mx_term formula, mx_term candidates[2])
{
    mx_terms *terms = solve->terms;
    mx_term atom = mx_op_of(terms, formula) == MX_NOT ? mx_arg_of(terms, formula, 0) : formula;
    bool is_equation = mx_op_of(terms, atom) == MX_EQUAL;
    uint32_t count = 0;
    for (uint32_t i = is_equation ? 2 : 1; i-- > 0;) {
        mx_term side = is_equation ? mx_arg_of(terms, atom, i) : atom;
        if (is_unknown(solve, side) && value_in(solve, formula, side))
            candidates[count++] = side;
    }
    return count;
}

/* One equation for `condition ? then : otherwise` if both define the same unknown. */
static mx_term merge_branches(const solver *solve, mx_term condition, mx_term then,
                              mx_term otherwise)
{
    mx_term candidates[2];
    for (uint32_t i = 0, count = candidates_of(solve, then, candidates); i < count; i++) {
        mx_term other = value_in(solve, otherwise, candidates[i]);
        if (other)
            return mx_simple_equal(solve->terms, candidates[i],
                                   mx_simple_ite(solve->terms, condition,
                                                 value_in(solve, then, candidates[i]), other));
    }
    return MX_NO_TERM;
}

/* Merges a chain `ite(c, x = a, ite(d, x = b, x = e))`, from its far end. */
static mx_term merge_chain(const solver *solve, mx_term formula)
{
    mx_terms *terms = solve->terms;
    g_auto(mx_list) chain = {0};
    mx_term merged = formula;
    while (mx_op_of(terms, merged) == MX_ITE) {
        mx_list_push(&chain, merged);
        merged = mx_arg_of(terms, merged,
                           mx_op_of(terms, mx_arg_of(terms, merged, 1)) == MX_ITE ? 1 : 2);
    }
    while (merged && chain.count) {
        mx_node link = mx_node_of(terms, mx_list_pop(&chain));
        bool went_left = mx_op_of(terms, link.args[1]) == MX_ITE;
        merged = merge_branches(solve, link.args[0], went_left ? merged : link.args[1],
                                went_left ? link.args[2] : merged);
    }
    return merged ? merged : formula;
}

/* A handle for the pair of a formula and an unknown. */
static mx_term pair_key(mx_terms *terms, mx_term formula, mx_term x)
{
    return mx_ternary(terms, MX_ITE, formula, x, x);
}

/* Merges `e or x = a` with `not e or x = b`. `waiting` maps each (e, x) to its conjunct. */
static void merge_guarded(const solver *solve, mx_list *conjuncts, uint32_t position,
                          mx_map *waiting)
{
    mx_terms *terms = solve->terms;
    mx_node clause = mx_node_of(terms, conjuncts->items[position]);
    for (uint32_t side = 0; clause.op == MX_OR && clause.arity == 2 && side < 2; side++) {
        mx_term escape = clause.args[!side], equation = clause.args[side], candidates[2];
        for (uint32_t i = 0, count = candidates_of(solve, equation, candidates); i < count; i++) {
            mx_term opposite = pair_key(terms, mx_negate(terms, escape), candidates[i]);
            uint32_t found = mx_map_get(waiting, opposite);
            mx_node partner = mx_node_of(terms, found ? conjuncts->items[found - 1] : MX_TRUE);
            if (partner.op == MX_OR && found - 1 != position) {
                mx_term other = partner.args[partner.args[0] == mx_negate(terms, escape)];
                mx_term merged = merge_branches(solve, escape, other, equation);
                /* The merged one takes a new place, since `waiting` may still point at the old. */
                conjuncts->items[position] = conjuncts->items[found - 1] = MX_TRUE;
                mx_list_push(conjuncts, merged);
                return;
            }
            mx_map_put(waiting, pair_key(terms, escape, candidates[i]), position + 1);
        }
    }
}

static void propose(solver *solve, mx_list *conjuncts)
{
    g_auto(mx_map) waiting = {0};
    for (uint32_t i = 0; i < conjuncts->count; i++) {
        conjuncts->items[i] = merge_chain(solve, conjuncts->items[i]);
        merge_guarded(solve, conjuncts, i, &waiting);
    }
    /* An equation between two unknowns can define either, so it goes last. */
    for (uint32_t wanted = 1; wanted <= 2; wanted++) {
        for (uint32_t i = 0; i < conjuncts->count; i++) {
            mx_term candidates[2] = {0};
            if (candidates_of(solve, conjuncts->items[i], candidates) != wanted)
                continue;
            mx_term x = candidates[wanted == 2 && mx_map_get(&solve->proposed, candidates[0])];
            if (!mx_map_get(&solve->proposed, x)) {
                mx_map_put(&solve->proposed, x, value_in(solve, conjuncts->items[i], x));
                mx_map_put(&solve->source, x, i + 1);
            }
        }
    }
}

enum { UNSEEN, OPEN, CLOSED };

/* Depth-first search through terms and proposals. On meeting a cycle it withdraws the last
 * proposal that it followed. `path` holds pairs: a term, and how many operands are done. */
static void order_from(solver *solve, mx_term root, mx_map *marks, mx_list *path)
{
    unsigned wanted = solve->unknown == MX_NEXT ? MX_HAS_NEXT : MX_HAS_STATE;
    mx_list_append(path, (uint32_t[]){root, 0}, 2);
    while (path->count) {
        mx_term term = path->items[path->count - 2], proposal = mx_map_get(&solve->proposed, term);
        uint32_t done = path->items[path->count - 1]++;
        mx_node node = mx_node_of(solve->terms, term);
        bool is_finished = done >= (proposal ? 1 : node.arity);
        mx_map_put(marks, term, is_finished ? CLOSED : OPEN);
        if (is_finished) {
            path->count -= 2;
            if (proposal)
                mx_list_push(&solve->order, term);
            continue;
        }
        mx_term operand = proposal ? proposal : node.args[done];
        uint32_t mark = mx_has(solve->terms, operand, wanted) ? mx_map_get(marks, operand) : CLOSED;
        if (mark == UNSEEN)
            mx_list_append(path, (uint32_t[]){operand, 0}, 2);
        if (mark != OPEN)
            continue;
        for (; !mx_map_get(&solve->proposed, path->items[path->count - 2]); path->count -= 2)
            mx_map_put(marks, path->items[path->count - 2], UNSEEN);
        mx_map_put(&solve->proposed, path->items[path->count - 2], MX_NO_TERM);
    }
}

void mx_rewrite_definitions(mx_terms *terms, mx_map *definitions, mx_map *replacements)
{
    g_auto(mx_list) keys = {0};
    mx_map_keys(definitions, &keys);
    for (uint32_t i = 0; i < keys.count; i++)
        mx_map_put(definitions, keys.items[i],
                   mx_simplify(terms, mx_map_get(definitions, keys.items[i]), replacements));
}

/* False if it found nothing. */
static bool run_round(solver solve, mx_term *formula, mx_map *definitions)
{
    mx_terms *terms = solve.terms;
    g_auto(mx_list) conjuncts = {0};
    g_auto(mx_list) unknowns = {0};
    g_auto(mx_list) path = {0};
    g_auto(mx_map) marks = {0};
    mx_conjuncts(terms, *formula, &conjuncts);
    propose(&solve, &conjuncts);
    mx_map_keys(&solve.proposed, &unknowns);
    for (uint32_t i = 0; i < unknowns.count; i++)
        if (mx_map_get(&marks, unknowns.items[i]) == UNSEEN)
            order_from(&solve, unknowns.items[i], &marks, &path);

    g_auto(mx_map) replacements = {0};
    for (uint32_t i = 0; i < solve.order.count; i++) {
        mx_term x = solve.order.items[i];
        mx_map_put(&replacements, x,
                   mx_simplify(terms, mx_map_get(&solve.proposed, x), &replacements));
        conjuncts.items[mx_map_get(&solve.source, x) - 1] = MX_TRUE;
    }
    bool found = solve.order.count > 0;
    if (found) {
        mx_rewrite_definitions(terms, definitions, &replacements);
        *formula = mx_simplify(terms, mx_all(terms, &conjuncts), &replacements);
    }
    for (uint32_t i = 0; i < solve.order.count; i++)
        mx_map_put(definitions, solve.order.items[i],
                   mx_map_get(&replacements, solve.order.items[i]));
    mx_map_clear(&solve.proposed);
    mx_map_clear(&solve.source);
    mx_list_clear(&solve.order);
    return found;
}

static mx_term run_rounds(solver fresh, mx_term formula, mx_map *definitions)
{
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (!run_round(fresh, &formula, definitions))
            break;
    return formula;
}

mx_term mx_solve_equations(mx_terms *terms, mx_term formula, mx_op unknown, mx_map *definitions)
{
    return run_rounds((solver){.terms = terms, .unknown = unknown}, formula, definitions);
}

mx_term mx_solve_for(mx_terms *terms, mx_term formula, const mx_map *unknowns, mx_map *definitions)
{
    return run_rounds((solver){.terms = terms, .unknown = MX_VARIABLE, .only = unknowns}, formula,
                      definitions);
}
