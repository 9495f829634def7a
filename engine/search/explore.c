/* Ask a solver for a state, check it by evaluation, forbid it, and ask again. */
#include "engine/search/explore.h"

#include "engine/model/walk.h"

/* The solver learns a settled function one application at a time, which need not end. */
enum { MOST_CORRECTIONS = 100 };

typedef struct {
    const mx_explorer *explorer;
    mx_terms *terms;
    mx_smt *smt;
    mx_term demand;    /* on the new state, whose variables are unprimed */
    mx_list constants; /* that tell one initial state from another */
    mx_map settled;    /* rigid values that every new state shares */
} listing;

void mx_position_free(mx_position *position)
{
    if (!position)
        return;
    mx_map_clear(&position->values);
    mx_map_clear(&position->rigid);
    g_free(position);
}

static void add_equations(mx_terms *terms, const mx_map *values, mx_list *equations)
{
    g_auto(mx_list) keys = {0};
    mx_map_keys(values, &keys);
    for (uint32_t i = 0; i < keys.count; i++)
        mx_list_push(equations,
                     mx_binary(terms, MX_EQUAL, keys.items[i], mx_map_get(values, keys.items[i])));
}

static mx_term demand_for(const mx_explorer *explorer, const mx_position *from)
{
    const mx_flat *flat = explorer->flat;
    g_auto(mx_map) shift = {0};
    for (uint32_t i = 0; from && i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        mx_map_put(&shift, variable, mx_map_get(&from->values, variable));
        mx_map_put(&shift, mx_next(flat->terms, variable), variable);
    }
    g_auto(mx_list) parts = {0};
    mx_list_push(
        &parts,
        mx_substitute(flat->terms, mx_flat_conjoin(flat, from ? flat->trans : flat->init), &shift));
    mx_list_push(&parts, mx_flat_conjoin(flat, flat->inv));
    if (explorer->chosen)
        add_equations(flat->terms, explorer->chosen, &parts);
    return mx_all(flat->terms, &parts);
}

static mx_term choose(void *context, mx_term ground)
{
    listing *list = context;
    mx_oracle functions = list->explorer->functions;
    mx_term value = functions.value_of ? functions.value_of(functions.context, ground) : MX_NO_TERM;
    if (value)
        mx_map_put(&list->settled, ground, value);
    return value ? value : mx_smt_value(list->smt, ground);
}

/* Reads the solver's state, and returns the value of the demand in it. */
static mx_term read_position(listing *list, mx_position *position)
{
    const mx_list *variables = &list->explorer->flat->variables;
    g_auto(mx_evaluator) evaluator = {.terms = list->terms,
                                      .rigid = &position->rigid,
                                      .chooser = {choose, list},
                                      .inexact = mx_context_oracle(list->explorer->context)};
    mx_map_merge(&position->rigid, &list->settled);
    for (uint32_t i = 0; i < variables->count; i++) {
        mx_term value = mx_smt_value(list->smt, variables->items[i]);
        if (!value)
            return MX_NO_TERM;
        mx_map_put(&position->values, variables->items[i], value);
    }
    for (uint32_t i = 0; i < list->constants.count; i++)
        mx_evaluate(&evaluator, list->constants.items[i]);
    mx_map_merge(&evaluator.values, &position->values);
    return mx_evaluate(&evaluator, list->demand);
}

static void forbid(listing *list, const mx_position *position)
{
    g_auto(mx_list) same = {0};
    add_equations(list->terms, &position->values, &same);
    for (uint32_t i = 0; i < list->constants.count; i++)
        mx_list_push(&same, mx_binary(list->terms, MX_EQUAL, list->constants.items[i],
                                      mx_map_get(&position->rigid, list->constants.items[i])));
    mx_smt_assert(list->smt, mx_negate(list->terms, mx_all(list->terms, &same)));
}

static mx_term settled_formula(const listing *list)
{
    g_auto(mx_list) equations = {0};
    add_equations(list->terms, &list->settled, &equations);
    return mx_all(list->terms, &equations);
}

static unsigned features_of(const listing *list)
{
    g_auto(mx_list) roots = {0};
    mx_list_assign(&roots, &list->explorer->flat->variables);
    mx_list_append(&roots, list->constants.items, list->constants.count);
    mx_list_append(&roots, (mx_term[]){list->demand, settled_formula(list)}, 2);
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (uint32_t i = 0; i < roots.count; i++)
        features |= mx_features_of(list->terms, roots.items[i], &seen);
    return features;
}

static bool list_all(listing *list, uint32_t limit, GPtrArray *found)
{
    mx_smt_assert(list->smt, list->demand);
    mx_smt_assert(list->smt, settled_formula(list));
    for (uint32_t count = 0, corrections = 0; corrections < MOST_CORRECTIONS;) {
        mx_answer answer = mx_smt_check(list->smt, NULL, 0);
        if (answer != MX_SAT || count == limit)
            return answer == MX_UNSAT;
        mx_position *position = g_new0(mx_position, 1);
        if (read_position(list, position) == MX_TRUE) {
            forbid(list, position);
            g_ptr_array_add(found, position);
            count++;
        } else {
            mx_position_free(position);
            mx_smt_assert(list->smt, settled_formula(list));
            corrections++;
        }
    }
    return false;
}

bool mx_explore(const mx_explorer *explorer, const mx_position *from, uint32_t limit,
                GPtrArray *found)
{
    const mx_script *script = explorer->flat->script;
    listing list = {explorer, script->terms, .demand = demand_for(explorer, from)};
    if (from)
        mx_map_merge(&list.settled, &from->rigid);
    for (uint32_t i = 0; i < script->rigids.count; i++)
        if (mx_symbol_of(list.terms, script->rigids.items[i])->arity == 0)
            mx_list_push(&list.constants, script->rigids.items[i]);
    g_autoptr(mx_smt) smt = mx_smt_new(explorer->context, features_of(&list));
    list.smt = smt;
    bool is_complete = list_all(&list, limit, found);
    mx_list_clear(&list.constants);
    mx_map_clear(&list.settled);
    return is_complete;
}
