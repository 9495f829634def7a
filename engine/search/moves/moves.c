/* Counterexample-guided instantiation (Reynolds, King and Kuncak, "Solving Quantified Linear
 * Arithmetic by Counterexample-Guided Instantiation"): find a transition from a state in which no
 * move works yet, and make a move of it. Most systems run out of such states after a few moves. For
 * the rest, only the states that an engine reaches get more. */
#include "engine/search/moves/moves.h"

#include "engine/model/deadlock.h"
#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"
#include "engine/search/moves/choose.h"
#include "engine/solver/smt.h"

/* Of the first batch. Each move adds a copy of the transition relation to the goal. */
enum { MOST_MOVES = 128, MOST_TERMS = 1000000 };

struct mx_mover {
    mx_flat *flat;
    mx_terms *terms;
    mx_map functions; /* the next values that equations give in every state */
    mx_term step;     /* what the others must meet */
    mx_list later;    /* a variable for each prime, as the solver knows it */
    mx_context *context;
    mx_smt *smt; /* holds the transitions from states in which no move works */
    bool is_done;
};

/* An element of a declared sort exists only in its model, and a root has no term in a certificate.
 */
static bool is_portable(const mx_terms *terms, mx_term value)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) parts = {0};
    mx_subterms(terms, value, &seen, &parts);
    while (parts.count && mx_op_of(terms, mx_list_last(&parts)) != MX_ELEMENT &&
           mx_op_of(terms, mx_list_last(&parts)) != MX_ALGEBRAIC)
        parts.count--;
    return parts.count == 0;
}

static bool load_model(const mx_mover *mover, mx_evaluator *model)
{
    const mx_list *variables = &mover->flat->variables;
    for (uint32_t i = 0; i < variables->count; i++) {
        mx_term now = mx_smt_value(mover->smt, variables->items[i]);
        mx_term next = mx_smt_value(mover->smt, mover->later.items[i]);
        if (!now || !next)
            return false;
        mx_map_put(&model->values, variables->items[i], now);
        mx_map_put(&model->values, mx_next(mover->terms, variables->items[i]), next);
    }
    return mx_evaluate(model, mover->step) == MX_TRUE;
}

/* After MX_SAT. */
static bool add_move(mx_mover *mover)
{
    mx_terms *terms = mover->terms;
    const mx_list *variables = &mover->flat->variables;
    g_auto(mx_map) rigid = {0};
    g_auto(mx_evaluator)
        model = {terms, &rigid, mx_smt_chooser(mover->smt), mx_context_oracle(mover->context), {0}};
    g_auto(mx_map) chosen = {0};
    if (!load_model(mover, &model))
        return false;
    mx_choose_next_values(&model, mover->step, &chosen);

    g_auto(mx_map) staying = {0};
    g_auto(mx_map) taken = {0};
    g_auto(mx_map) move = {0};
    for (uint32_t i = 0; i < variables->count; i++)
        mx_map_put(&staying, mx_next(terms, variables->items[i]), variables->items[i]);
    mx_map_merge(&taken, &staying);
    mx_rewrite_definitions(terms, &chosen, &staying);
    mx_map_merge(&taken, &chosen);
    for (uint32_t i = 0; i < variables->count; i++) {
        mx_term primed = mx_next(terms, variables->items[i]);
        mx_term function = mx_map_get(&mover->functions, primed);
        if (mx_map_get(&chosen, primed) && !is_portable(terms, mx_map_get(&chosen, primed)))
            return false;
        mx_map_put(&move, variables->items[i],
                   mx_simplify(terms, function ? function : primed, &taken));
    }
    mx_term works = mx_simplify(terms, mover->step, &taken);
    if (mx_evaluate(&model, works) != MX_TRUE)
        return false;
    mx_deadlock_add_move(mover->flat, &move);
    mx_smt_assert(mover->smt, mx_negate(terms, works));
    return true;
}

mx_mover *mx_mover_new(mx_flat *flat)
{
    mx_terms *terms = flat->terms;
    mx_mover *mover = g_new0(mx_mover, 1);
    *mover = (mx_mover){flat, terms, .context = mx_search_context_new(terms)};
    g_auto(mx_map) memo = {0};
    g_auto(mx_map) renaming = {0};
    g_auto(mx_map) seen = {0};
    mx_term step = mx_deadlock_step(flat);
    unsigned features = mx_features_of(terms, step, &seen);
    mover->step =
        mx_solve_equations(terms, mx_simplify(terms, step, &memo), MX_NEXT, &mover->functions);
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        features |= mx_features_of(terms, variable, &seen);
        mx_list_push(&mover->later, mx_variable_new(terms, "later", mx_sort_of(terms, variable)));
        mx_map_put(&renaming, mx_next(terms, variable), mx_list_last(&mover->later));
    }
    mover->smt = mx_smt_new(mover->context, features);
    mx_smt_assert(mover->smt, mx_flat_conjoin(flat, flat->inv));
    mx_smt_assert(mover->smt, mx_substitute(terms, mover->step, &renaming));
    /* A nonlinear question about all states may never be answered. */
    uint32_t most = features & MX_USES_NONLINEAR ? 0 : MIN(MOST_MOVES, MOST_TERMS / seen.count);
    mx_answer answer = MX_UNKNOWN;
    while (flat->moves->len < most && (answer = mx_smt_check(mover->smt, NULL, 0)) == MX_SAT &&
           add_move(mover))
        continue;
    mover->is_done = answer == MX_UNSAT;
    return mover;
}

void mx_mover_free(mx_mover *mover)
{
    if (!mover)
        return;
    mx_smt_free(mover->smt);
    mx_context_free(mover->context);
    mx_map_clear(&mover->functions);
    mx_list_clear(&mover->later);
    g_free(mover);
}

bool mx_mover_is_done(const mx_mover *mover)
{
    return mover->is_done;
}

mx_escape mx_mover_escape(mx_mover *mover, const mx_trace *trace)
{
    if (mover->is_done)
        return MX_STATE_IS_STUCK;
    mx_term here = mx_deadlock_last_state(mover->flat, trace);
    mx_answer answer = mx_smt_check(mover->smt, &here, 1);
    if (answer == MX_UNSAT)
        return MX_STATE_IS_STUCK;
    return answer == MX_SAT && add_move(mover) ? MX_MOVE_ADDED : MX_NO_MOVE_FOUND;
}
