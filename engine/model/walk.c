#include "engine/model/walk.h"

uint32_t mx_walk(const mx_terms *terms, mx_term root, mx_map *done, mx_visitor visit, void *context)
{
    uint32_t result = mx_map_get(done, root);
    if (result)
        return result;
    /* `open` holds pairs: a term, and where its operands' results start in `results`. */
    g_auto(mx_list) open = {0};
    g_auto(mx_list) results = {0};
    mx_list_reserve(&results, 32);
    mx_list_reserve(&open, 32);
    mx_list_push(&open, root);
    mx_list_push(&open, 0);
    while (open.count) {
        mx_term term = open.items[open.count - 2];
        uint32_t start = mx_list_last(&open);
        mx_node node = mx_node_of(terms, term);
        if (results.count - start < node.arity) {
            mx_term operand = node.args[results.count - start];
            uint32_t known = mx_map_get(done, operand);
            if (known) {
                mx_list_push(&results, known);
            } else {
                mx_list_push(&open, operand);
                mx_list_push(&open, results.count);
            }
            continue;
        }
        result = visit(context, term, results.items + start);
        if (!result)
            return 0;
        mx_map_put(done, term, result);
        open.count -= 2;
        results.count = start;
        mx_list_push(&results, result);
    }
    return result;
}

static uint32_t remake(void *terms, mx_term term, const uint32_t *args)
{
    return mx_term_remake(terms, term, args);
}

mx_term mx_substitute(mx_terms *terms, mx_term root, mx_map *replacements)
{
    return mx_walk(terms, root, replacements, remake, terms);
}

static uint32_t collect(void *found, mx_term term, const uint32_t *args G_GNUC_UNUSED)
{
    mx_list_push(found, term);
    return term;
}

void mx_subterms(const mx_terms *terms, mx_term root, mx_map *seen, mx_list *found)
{
    mx_walk(terms, root, seen, collect, found);
}

void mx_variables(const mx_terms *terms, mx_term root, mx_map *seen, mx_list *found)
{
    g_auto(mx_list) all = {0};
    mx_subterms(terms, root, seen, &all);
    for (uint32_t i = 0; i < all.count; i++) {
        mx_op op = mx_op_of(terms, all.items[i]);
        if (op == MX_VARIABLE || op == MX_NEXT)
            mx_list_push(found, all.items[i]);
    }
}

void mx_conjuncts(mx_terms *terms, mx_term root, mx_list *found)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) open = {0};
    mx_list_push(&open, root);
    while (open.count) {
        mx_term term = mx_list_pop(&open);
        if (term == MX_TRUE || mx_map_get(&seen, term))
            continue;
        mx_map_put(&seen, term, 1);
        bool negated = mx_op_of(terms, term) == MX_NOT;
        mx_node node = mx_node_of(terms, negated ? mx_arg_of(terms, term, 0) : term);
        if (node.op != (negated ? MX_OR : MX_AND)) {
            mx_list_push(found, term);
            continue;
        }
        for (uint32_t i = node.arity; i-- > 0;)
            mx_list_push(&open, negated ? mx_negate(terms, node.args[i]) : node.args[i]);
    }
}
