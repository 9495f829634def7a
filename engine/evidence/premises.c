#include "engine/evidence/premises.h"

#include "engine/model/walk.h"

enum { LINEAR = 1, NONLINEAR };

void mx_premises_init(mx_premises *given, mx_context *context, mx_terms *terms, unsigned features)
{
    *given = (mx_premises){.terms = terms,
                           .context = context,
                           .features = features,
                           .all = mx_smt_new(context, features)};
    if (features & MX_USES_NONLINEAR)
        given->linear = mx_smt_new(context, features & ~(unsigned)MX_USES_NONLINEAR);
}

void mx_premises_clear(mx_premises *given)
{
    mx_smt_free(given->all);
    mx_smt_free(given->linear);
    mx_list_clear(&given->dated);
    mx_map_clear(&given->seen);
    mx_map_clear(&given->kind);
}

static uint32_t classify(void *context, mx_term term, const uint32_t *operands)
{
    mx_premises *given = context;
    /* The operands have been seen, so these are the features of this one node. */
    bool is_nonlinear = mx_features_of(given->terms, term, &given->seen) & MX_USES_NONLINEAR;
    for (uint32_t i = 0; i < mx_node_of(given->terms, term).arity; i++)
        is_nonlinear |= operands[i] == NONLINEAR;
    return is_nonlinear ? NONLINEAR : LINEAR;
}

static bool is_linear(mx_premises *given, mx_term formula)
{
    return mx_walk(given->terms, formula, &given->kind, classify, given) == LINEAR;
}

void mx_premises_add(mx_premises *given, mx_term premise, uint32_t first_state)
{
    mx_smt_assert(given->all, premise);
    if (!given->linear)
        return;
    mx_list_append(&given->dated, (uint32_t[]){premise, first_state}, 2);
    g_auto(mx_list) conjuncts = {0};
    mx_conjuncts(given->terms, premise, &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++)
        if (is_linear(given, conjuncts.items[i]))
            mx_smt_assert(given->linear, conjuncts.items[i]);
}

static bool is_ruled_out_from(const mx_premises *given, mx_term formula, uint32_t first_state)
{
    g_autoptr(mx_smt) recent = mx_smt_new(given->context, given->features);
    for (uint32_t i = 0; i < given->dated.count; i += 2)
        if (given->dated.items[i + 1] >= first_state)
            mx_smt_assert(recent, given->dated.items[i]);
    return mx_smt_check(recent, &formula, 1) == MX_UNSAT;
}

mx_answer mx_premises_allow(mx_premises *given, mx_term formula, uint32_t state)
{
    if (given->linear && is_linear(given, formula) &&
        mx_smt_check(given->linear, &formula, 1) == MX_UNSAT)
        return MX_UNSAT;
    for (uint32_t steps = 1; given->linear && steps < state; steps *= 2)
        if (is_ruled_out_from(given, formula, state - steps))
            return MX_UNSAT;
    return mx_smt_check(given->all, &formula, 1);
}
