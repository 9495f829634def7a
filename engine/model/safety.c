#include "engine/model/safety.h"

#include "engine/model/deadlock.h"
#include "engine/model/tableau.h"
#include "engine/model/walk.h"

typedef struct {
    mx_flat *flat;
    mx_terms *terms;
    mx_safety *safety;
    mx_list init, trans, goal;
    mx_tableau tableau; /* of the formula, if there is one */
} builder;

static mx_term add_monitor(builder *build, const char *prefix, const char *name,
                           const mx_sort *sort)
{
    g_autofree char *full_name = g_strconcat(prefix, "!", name, NULL);
    mx_list_push(&build->safety->variables, mx_flat_monitor(build->flat, full_name, sort));
    return mx_list_last(&build->safety->variables);
}

/* A Boolean that starts false. */
static mx_term add_flag(builder *build, const char *prefix, const char *name)
{
    mx_term flag = add_monitor(build, prefix, name, build->terms->sorts.boolean);
    mx_list_push(&build->init, mx_negate(build->terms, flag));
    return flag;
}

static void define_next(builder *build, mx_term monitor, mx_term value)
{
    mx_list_push(&build->trans,
                 mx_binary(build->terms, MX_EQUAL, mx_next(build->terms, monitor), value));
}

/* A flag that is true from the state after `event` on. */
static mx_term add_memory(builder *build, const char *prefix, const char *name, mx_term event)
{
    mx_term flag = add_flag(build, prefix, name);
    define_next(build, flag, mx_binary(build->terms, MX_OR, flag, event));
    return flag;
}

static mx_term name_in_tableau(void *context, const char *name)
{
    const builder *build = context;
    mx_list_push(&build->safety->variables,
                 mx_flat_monitor(build->flat, name, build->terms->sorts.boolean));
    return mx_list_last(&build->safety->variables);
}

/* Holds in a state once the path up to it may violate the formula. */
static mx_term watch_formula(builder *build)
{
    mx_tableau_init(&build->tableau, build->terms, build->flat->formula, name_in_tableau, build);
    mx_list_push(&build->init, build->tableau.init);
    mx_list_push(&build->trans, build->tableau.trans);
    mx_term goal = build->tableau.goal;
    if (goal == MX_TRUE || build->flat->fairness->len == 0)
        return goal;
    return mx_binary(build->terms, MX_OR, add_memory(build, "met", "ltl", goal), goal);
}

static uint32_t fairness_count(const builder *build)
{
    return build->flat->fairness->len + build->tableau.fairness.count;
}

/* A new flag for one of the query's fairness conditions or, after those, the tableau's. */
static mx_term add_fairness_flag(builder *build, uint32_t position, mx_term *condition)
{
    const GArray *own = build->flat->fairness;
    if (position < own->len) {
        *condition = mx_conjunct_at(own, position)->formula.term;
        return add_flag(build, "fair", mx_conjunct_at(own, position)->formula.name);
    }
    *condition = build->tableau.fairness.items[position - own->len];
    g_autofree char *number = g_strdup_printf("%u", position - own->len);
    return add_flag(build, "kept", number);
}

/* Holds in a state once the path up to it has met every :reachable condition. */
static mx_term all_goals_met(builder *build)
{
    const GArray *goals = build->flat->goals;
    g_auto(mx_list) met = {0};
    for (guint i = 0; i < goals->len; i++) {
        mx_formula goal = mx_conjunct_at(goals, i)->formula;
        bool is_primed = mx_has(build->terms, goal.term, MX_HAS_NEXT);
        if (goals->len == 1 && !is_primed && build->flat->fairness->len == 0)
            return goal.term;
        mx_term flag = add_memory(build, "met", goal.name, goal.term);
        mx_list_push(&met, is_primed ? flag : mx_binary(build->terms, MX_OR, flag, goal.term));
    }
    return mx_all(build->terms, &met);
}

/* Strict semantics: free monitors stand for a successor of the goal state. */
static void require_successor(builder *build)
{
    const mx_flat *flat = build->flat;
    g_auto(mx_map) successor = {0};
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        mx_term copy = add_monitor(build, "next", mx_flat_name(flat, variable),
                                   mx_sort_of(build->terms, variable));
        mx_list_push(&build->safety->successor, copy);
        mx_map_put(&successor, mx_next(build->terms, variable), copy);
    }
    g_auto(mx_list) binding = {0};
    for (guint i = 0; i < flat->trans->len; i++)
        if (!mx_conjunct_at(flat->trans, i)->spares_successor)
            mx_list_push(&binding, mx_conjunct_at(flat->trans, i)->formula.term);
    mx_list_push(&build->goal,
                 mx_substitute(build->terms, mx_all(build->terms, &binding), &successor));
}

/* An invariant speaks of one state, so a flag tells it whether the last step broke a gradient. */
static void watch_gradients(builder *build)
{
    for (guint i = 0; i < build->flat->bands->len; i++) {
        const mx_band *band = mx_band_at(build->flat, i);
        if (!band->steep)
            continue;
        mx_list_push(&build->safety->variables, band->steep);
        mx_list_push(&build->init, mx_negate(build->terms, band->steep));
        define_next(build, band->steep, mx_negate(build->terms, band->gentle));
    }
}

/* Liveness to safety (Biere, Artho and Schuppan, "Liveness Checking as Safety Checking"): at any
 * one step, save the state. The goal is to be in it again, having met each fairness condition
 * since. */
static void watch_for_lasso(builder *build)
{
    mx_terms *terms = build->terms;
    const mx_flat *flat = build->flat;
    mx_term save = add_monitor(build, "loop", "start", terms->sorts.boolean);
    mx_term saved = add_memory(build, "loop", "started", save);
    build->safety->loop_started = saved;
    mx_list_push(&build->goal, saved);
    g_auto(mx_list) state = {0};
    mx_list_assign(&state, &flat->variables);
    mx_list_append(&state, build->tableau.variables.items, build->tableau.variables.count);
    for (uint32_t i = 0; i < state.count; i++) {
        mx_term variable = state.items[i];
        mx_term copy =
            add_monitor(build, "saved", mx_flat_name(flat, variable), mx_sort_of(terms, variable));
        define_next(build, copy, mx_ternary(terms, MX_ITE, saved, copy, variable));
        mx_list_push(&build->goal, mx_binary(terms, MX_EQUAL, variable, copy));
    }
    for (uint32_t i = 0; i < fairness_count(build); i++) {
        mx_term fair = MX_NO_TERM, flag = add_fairness_flag(build, i, &fair);
        mx_term in_loop = mx_binary(terms, MX_AND, mx_binary(terms, MX_OR, saved, save), fair);
        define_next(build, flag, mx_binary(terms, MX_OR, flag, in_loop));
        mx_list_push(&build->goal, flag);
    }
}

/* k-liveness (Claessen and Sorensson, "A Liveness Checking Algorithm that Counts"): once the goals
 * are met, a round ends whenever each fairness condition has held since the last. A fair run has
 * endless rounds, so any bound on them rules it out. They are counted in unary. */
static mx_term count_rounds(builder *build, mx_term goals_met, uint32_t rounds)
{
    mx_terms *terms = build->terms;
    g_auto(mx_list) flags = {0};
    g_auto(mx_list) seen = {0};
    for (uint32_t i = 0; i < fairness_count(build); i++) {
        mx_term fair = MX_NO_TERM;
        mx_list_push(&flags, add_fairness_flag(build, i, &fair));
        mx_list_push(&seen, mx_binary(terms, MX_OR, mx_list_last(&flags), fair));
    }
    mx_list_push(&seen, goals_met);
    mx_term round_ends = mx_all(terms, &seen), counted = MX_TRUE;
    for (uint32_t i = 0; i < flags.count; i++)
        define_next(build, flags.items[i],
                    mx_binary(terms, MX_AND, seen.items[i], mx_negate(terms, round_ends)));
    for (uint32_t round = 1; round <= rounds; round++) {
        g_autofree char *number = g_strdup_printf("%u", round);
        counted =
            add_memory(build, "rounds", number, mx_binary(terms, MX_AND, counted, round_ends));
    }
    return counted;
}

bool mx_flat_is_finite(const mx_flat *flat)
{
    for (uint32_t i = 0; i < flat->variables.count; i++)
        if (!mx_sort_is_finite(mx_sort_of(flat->terms, flat->variables.items[i])))
            return false;
    return true;
}

void mx_safety_init(mx_safety *safety, mx_flat *flat, uint32_t rounds)
{
    *safety = (mx_safety){
        .terms = flat->terms, .inv = mx_flat_conjoin(flat, flat->inv), .proofs_count = true};
    mx_list_assign(&safety->variables, &flat->variables);
    builder build = {.flat = flat, .terms = flat->terms, .safety = safety};
    mx_list_push(&build.init, mx_flat_conjoin(flat, flat->init));
    mx_list_push(&build.trans, mx_flat_conjoin(flat, flat->trans));
    watch_gradients(&build);
    mx_term goal = flat->formula                 ? watch_formula(&build)
                   : flat->query->seeks_deadlock ? mx_deadlock_goal(flat)
                                                 : all_goals_met(&build);
    if (flat->fairness->len && rounds) {
        safety->rounds = rounds;
        goal = count_rounds(&build, goal, rounds);
    } else if (flat->fairness->len) {
        safety->proofs_count = mx_flat_is_finite(flat);
        watch_for_lasso(&build);
    } else if (flat->is_strict) {
        require_successor(&build);
    }
    mx_list_push(&build.goal, goal);
    safety->init = mx_all(flat->terms, &build.init);
    safety->trans = mx_all(flat->terms, &build.trans);
    safety->goal = mx_all(flat->terms, &build.goal);
    mx_list_clear(&build.init);
    mx_list_clear(&build.trans);
    mx_list_clear(&build.goal);
    mx_tableau_clear(&build.tableau);
}

void mx_safety_clear(mx_safety *safety)
{
    mx_list_clear(&safety->variables);
    mx_list_clear(&safety->successor);
}

void mx_safety_shape_trace(const mx_safety *safety, const mx_flat *flat, mx_trace *trace)
{
    if (safety->loop_started) {
        /* The last state is the saved one again. */
        mx_trace_truncate(trace, trace->length - 1);
        trace->has_loop = true;
        while (trace->loop + 1 < trace->length &&
               mx_map_get(&trace->states[trace->loop + 1], safety->loop_started) != MX_TRUE)
            trace->loop++;
    } else if (flat->is_strict) {
        trace->has_successor = true;
        for (uint32_t i = 0; i < safety->successor.count; i++)
            mx_map_put(&trace->successor, flat->variables.items[i],
                       mx_map_get(&trace->states[trace->length - 1], safety->successor.items[i]));
    }
}
