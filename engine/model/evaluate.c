#include "engine/model/evaluate.h"

#include "engine/model/fold.h"
#include "engine/model/value.h"
#include "engine/model/walk.h"

void mx_evaluator_clear(mx_evaluator *evaluator)
{
    mx_map_clear(&evaluator->values);
}

static mx_term ask(mx_oracle oracle, mx_term ground)
{
    return oracle.value_of ? oracle.value_of(oracle.context, ground) : MX_NO_TERM;
}

static mx_term compare(mx_evaluator *evaluator, mx_term a, mx_term b)
{
    mx_terms *terms = evaluator->terms;
    if (a == b || !(mx_has(terms, a, MX_HAS_INEXACT) || mx_has(terms, b, MX_HAS_INEXACT)))
        return mx_bool(a == b);
    return ask(evaluator->inexact, mx_binary(terms, MX_EQUAL, a, b));
}

/* Whether two applications are of one symbol to equal values. */
static mx_term compare_applications(mx_evaluator *evaluator, mx_node a, mx_node b)
{
    if (a.op != b.op || a.index != b.index || a.sort != b.sort)
        return MX_FALSE;
    for (uint32_t i = 0; i < a.arity; i++) {
        if (mx_sort_of(evaluator->terms, a.args[i]) != mx_sort_of(evaluator->terms, b.args[i]))
            return MX_FALSE;
        mx_term same = compare(evaluator, a.args[i], b.args[i]);
        if (same != MX_TRUE)
            return same;
    }
    return MX_TRUE;
}

static bool may_be_inexact(const mx_terms *terms, mx_node node)
{
    for (uint32_t i = 0; i < node.arity; i++) {
        const mx_sort *sort = mx_sort_of(terms, node.args[i]);
        if (sort->kind == MX_SORT_REAL || sort->kind == MX_SORT_ARRAY ||
            (sort->kind == MX_SORT_DATATYPE && !sort->is_enumeration))
            return true;
    }
    return false;
}

static mx_term rigid_value(mx_evaluator *evaluator, mx_term ground)
{
    mx_terms *terms = evaluator->terms;
    const mx_map *rigid = evaluator->rigid;
    mx_term value = mx_map_get(rigid, ground);
    if (value)
        return value;
    /* A function must agree on equal arguments, however they are spelled. */
    mx_node node = mx_node_of(terms, ground);
    for (uint32_t i = 0; may_be_inexact(terms, node) && !value && i < rigid->capacity; i++) {
        if (!rigid->slots[i].value)
            continue;
        mx_term same =
            compare_applications(evaluator, node, mx_node_of(terms, rigid->slots[i].key));
        if (!same)
            return MX_NO_TERM;
        value = same == MX_TRUE ? rigid->slots[i].value : MX_NO_TERM;
    }
    if (!value && evaluator->chooser.value_of)
        value = ask(evaluator->chooser, ground);
    if (!value)
        value = mx_value_default(terms, node.sort);
    mx_map_put(evaluator->rigid, ground, value);
    return value;
}

/* The outermost store at `index`, or the constant array under them all. */
static mx_term find_cell(mx_evaluator *evaluator, mx_term array, mx_term index)
{
    const mx_terms *terms = evaluator->terms;
    for (; mx_op_of(terms, array) == MX_STORE; array = mx_arg_of(terms, array, 0)) {
        mx_term same = compare(evaluator, mx_arg_of(terms, array, 1), index);
        if (same != MX_FALSE)
            return same ? array : MX_NO_TERM;
    }
    return array;
}

static mx_term access_array(mx_evaluator *evaluator, mx_node node)
{
    mx_terms *terms = evaluator->terms;
    mx_term cell = find_cell(evaluator, node.args[0], node.args[1]);
    if (!cell)
        return MX_NO_TERM;
    bool stored = mx_op_of(terms, cell) == MX_STORE;
    if (node.op == MX_SELECT)
        return mx_arg_of(terms, cell, stored ? 2 : 0);
    g_auto(mx_map) cells = {0};
    mx_term otherwise = mx_value_cells(terms, node.args[0], &cells);
    mx_map_put(&cells, stored ? mx_arg_of(terms, cell, 1) : node.args[1], node.args[2]);
    return mx_value_array(terms, node.sort, &cells, otherwise);
}

static bool divides_by_zero(const mx_terms *terms, mx_node node)
{
    return (node.op == MX_DIVIDE || node.op == MX_DIV || node.op == MX_MOD) &&
           mx_op_of(terms, node.args[1]) == MX_NUMBER &&
           mpq_sgn(mx_number_of(terms, node.args[1])) == 0;
}

static uint32_t visit(void *context, mx_term term, const uint32_t *args)
{
    mx_evaluator *evaluator = context;
    mx_terms *terms = evaluator->terms;
    mx_node node = mx_node_of(terms, term);
    node.args = args;
    switch (node.op) {
    case MX_BOOL:
    case MX_NUMBER:
    case MX_ALGEBRAIC:
    case MX_ELEMENT:
    case MX_CONSTRUCT:
    case MX_CONST_ARRAY:
        return mx_term_remake(terms, term, args);
    case MX_VARIABLE:
    case MX_NEXT:
        return node.flags == MX_HAS_RIGID ? rigid_value(evaluator, term) : MX_NO_TERM;
    case MX_APPLY:
        return rigid_value(evaluator, mx_term_remake(terms, term, args));
    case MX_IS:
        return mx_bool(mx_node_of(terms, args[0]).index == node.index);
    case MX_FIELD:
        if (mx_node_of(terms, args[0]).index == node.index / MX_MAX_FIELDS)
            return mx_arg_of(terms, args[0], node.index % MX_MAX_FIELDS);
        return rigid_value(evaluator, mx_term_remake(terms, term, args));
    case MX_EQUAL:
        return compare(evaluator, args[0], args[1]);
    case MX_ITE:
        return args[args[0] == MX_TRUE ? 1 : 2];
    case MX_SELECT:
    case MX_STORE:
        return access_array(evaluator, node);
    default:
        break;
    }
    if (divides_by_zero(terms, node))
        return rigid_value(evaluator, mx_term_remake(terms, term, args));
    for (uint32_t i = 0; i < node.arity; i++)
        if (mx_op_of(terms, args[i]) == MX_ALGEBRAIC)
            return ask(evaluator->inexact, mx_term_remake(terms, term, args));
    return mx_fold(terms, node);
}

mx_term mx_evaluate(mx_evaluator *evaluator, mx_term term)
{
    return mx_walk(evaluator->terms, term, &evaluator->values, visit, evaluator);
}
