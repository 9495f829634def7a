#include "engine/evidence/reduce.h"

#include "engine/model/walk.h"
#include "engine/solver/smt.h"

enum { MOST_ROUNDS = 8 };

static mx_term connect(mx_terms *terms, mx_op op, const mx_term *args, uint32_t arity)
{
    mx_term decisive = mx_bool(op == MX_OR);
    for (uint32_t i = 0; i < arity; i++)
        if (args[i] == decisive)
            return decisive;
    mx_list parts = {(mx_term *)args, arity, arity};
    return op == MX_AND ? mx_all(terms, &parts) : mx_any(terms, &parts);
}

mx_term mx_reduce_node(mx_terms *terms, mx_term term, const mx_term *args)
{
    mx_node node = mx_node_of(terms, term);
    if (node.op == MX_NOT)
        return mx_negate(terms, args[0]);
    if (node.op == MX_AND || node.op == MX_OR)
        return connect(terms, node.op, args, node.arity);
    if (node.op == MX_ITE && (args[0] == MX_TRUE || args[1] == args[2]))
        return args[1];
    if (node.op == MX_ITE && args[0] == MX_FALSE)
        return args[2];
    if (node.op == MX_EQUAL && args[0] == args[1])
        return MX_TRUE;
    for (uint32_t side = 0; node.op == MX_EQUAL && side < 2; side++)
        if (mx_op_of(terms, args[side]) == MX_BOOL)
            return args[side] == MX_TRUE ? args[!side] : mx_negate(terms, args[!side]);
    return mx_term_remake(terms, term, args);
}

static uint32_t visit(void *terms, mx_term term, const uint32_t *args)
{
    return mx_reduce_node(terms, term, args);
}

mx_term mx_reduce(mx_terms *terms, mx_term root, mx_map *replacements)
{
    return mx_walk(terms, root, replacements, visit, terms);
}

static bool define(const mx_terms *terms, mx_term variable, mx_term value, mx_map *definitions)
{
    mx_op op = mx_op_of(terms, variable);
    if ((op != MX_VARIABLE && op != MX_NEXT) || mx_map_get(definitions, variable))
        return false;
    mx_map_put(definitions, variable, value);
    return true;
}

static void note_equation(mx_terms *terms, mx_term conjunct, mx_map *definitions)
{
    bool is_negated = mx_op_of(terms, conjunct) == MX_NOT;
    mx_term atom = is_negated ? mx_arg_of(terms, conjunct, 0) : conjunct;
    mx_node node = mx_node_of(terms, atom);
    if (node.op != MX_EQUAL || is_negated)
        define(terms, atom, mx_bool(!is_negated), definitions);
    else if (!define(terms, node.args[0], node.args[1], definitions))
        define(terms, node.args[1], node.args[0], definitions);
}

/* Each replacement puts equals for equals, so definitions that go round in a circle do no harm. */
void mx_reduce_by_equations(mx_terms *terms, mx_list *roots, const mx_list *kept)
{
    g_auto(mx_map) definitions = {0};
    for (uint32_t i = 0; i < kept->count; i++)
        mx_map_put(&definitions, kept->items[i], kept->items[i]);
    bool has_changed = true;
    for (int round = 0; round < MOST_ROUNDS && has_changed; round++) {
        g_auto(mx_list) conjuncts = {0};
        mx_conjuncts(terms, roots->items[0], &conjuncts);
        for (uint32_t i = 0; i < conjuncts.count; i++)
            note_equation(terms, conjuncts.items[i], &definitions);
        g_auto(mx_map) memo = {0};
        mx_map_merge(&memo, &definitions);
        has_changed = false;
        for (uint32_t i = 0; i < roots->count; i++) {
            mx_term reduced = mx_reduce(terms, roots->items[i], &memo);
            has_changed |= reduced != roots->items[i];
            roots->items[i] = reduced;
        }
    }
}

mx_answer mx_reduce_and_solve(mx_terms *terms, const mx_term *formulas, uint32_t count)
{
    mx_term all = connect(terms, MX_AND, formulas, count);
    mx_reduce_by_equations(terms, &(mx_list){&all, 1, 1}, &(mx_list){0});
    if (all == MX_FALSE)
        return MX_UNSAT;
    g_auto(mx_map) seen = {0};
    g_autoptr(mx_context) context = mx_context_new(terms);
    g_autoptr(mx_smt) smt = mx_smt_new(context, mx_features_of(terms, all, &seen));
    mx_smt_assert(smt, all);
    mx_answer answer = mx_smt_check(smt, NULL, 0);
    return answer == MX_UNSAT && !mx_smt_audit(smt) ? MX_UNKNOWN : answer;
}
