#include "engine/evidence/replay.h"

#include "engine/evidence/stuck.h"
#include "engine/evidence/truth.h"
#include "engine/solver/smt.h"

#define NEVER UINT32_MAX

typedef struct {
    const mx_flat *flat;
    mx_evaluator evaluator;
    mx_finding finding;
    mx_fault *fault;
} replayer;

static bool load_state(replayer *replay, const mx_map *state, uint32_t step, bool as_next)
{
    const mx_flat *flat = replay->flat;
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i], value = mx_map_get(state, variable);
        if (!value || mx_sort_of(flat->terms, value) != mx_sort_of(flat->terms, variable) ||
            mx_has(flat->terms, value, MX_HAS_SYMBOL))
            return mx_fail(replay->fault, 0, "state %u has no value of sort %s for %s", step,
                           mx_sort_of(flat->terms, variable)->text, mx_flat_name(flat, variable));
        mx_map_put(&replay->evaluator.values, as_next ? mx_next(flat->terms, variable) : variable,
                   value);
    }
    return true;
}

/* MX_NO_TERM, with the fault set, if the value cannot be computed. */
static mx_term value_of(replayer *replay, const mx_conjunct *conjunct, uint32_t step)
{
    mx_term value = mx_evaluate(&replay->evaluator, conjunct->formula.term);
    if (!value) {
        g_autofree char *what = mx_flat_describe(replay->flat, conjunct);
        mx_fault_set(replay->fault, conjunct->formula.offset,
                     "%s cannot be evaluated exactly at step %u", what, step);
        replay->finding = MX_UNCHECKED;
    }
    return value;
}

static bool all_hold(replayer *replay, const GArray *conjuncts, uint32_t step, bool is_on_path)
{
    for (guint i = 0; i < conjuncts->len; i++) {
        const mx_conjunct *conjunct = mx_conjunct_at(conjuncts, i);
        if (conjunct->spares_successor && !is_on_path)
            continue;
        mx_term value = value_of(replay, conjunct, step);
        if (value == MX_FALSE) {
            g_autofree char *what = mx_flat_describe(replay->flat, conjunct);
            mx_fault_set(replay->fault, conjunct->formula.offset, "%s %u breaks %s",
                         conjuncts == replay->flat->trans ? "the transition from state" : "state",
                         step, what);
        }
        if (value != MX_TRUE)
            return false;
    }
    return true;
}

/* Notes which of `conditions` hold here for the first time. A primed one needs a transition. */
static bool note_met(replayer *replay, const GArray *conditions, uint32_t step, bool moves_on,
                     mx_list *met_at)
{
    for (guint i = 0; i < met_at->count; i++) {
        const mx_conjunct *condition = mx_conjunct_at(conditions, i);
        if (met_at->items[i] != NEVER ||
            (!moves_on && mx_has(replay->flat->terms, condition->formula.term, MX_HAS_NEXT)))
            continue;
        mx_term value = value_of(replay, condition, step);
        if (!value)
            return false;
        if (value == MX_TRUE)
            met_at->items[i] = step;
    }
    return true;
}

/* Adds this step's row to `truths`, with the formula's atoms filled in. */
static bool note_atoms(replayer *replay, uint32_t step, mx_list *truths)
{
    const mx_ltl *formula = replay->flat->formula;
    for (uint32_t i = 0; formula && i < formula->count; i++) {
        mx_term atom = formula->parts[i].atom;
        mx_term value = atom ? mx_evaluate(&replay->evaluator, atom) : MX_FALSE;
        if (!value) {
            replay->finding = MX_UNCHECKED;
            return mx_fail(replay->fault, 0, "the formula cannot be evaluated exactly at step %u",
                           step);
        }
        mx_list_push(truths, value == MX_TRUE);
    }
    return true;
}

static bool violates_formula(const replayer *replay, mx_trace *trace)
{
    const mx_ltl *formula = replay->flat->formula;
    mx_truth_along(formula, trace, &trace->truths);
    return !trace->truths.items[formula->count - 1] ||
           mx_fail(replay->fault, 0, "the formula holds on this trace");
}

static void start_unmet(mx_list *met_at, const GArray *conditions)
{
    met_at->count = 0;
    for (guint i = 0; i < conditions->len; i++)
        mx_list_push(met_at, NEVER);
}

static bool all_met(replayer *replay, const GArray *conditions, const mx_list *met_at,
                    const char *where)
{
    for (guint i = 0; i < met_at->count; i++) {
        if (met_at->items[i] == NEVER) {
            g_autofree char *what = mx_flat_describe(replay->flat, mx_conjunct_at(conditions, i));
            return mx_fail(replay->fault, mx_conjunct_at(conditions, i)->formula.offset,
                           "%s holds nowhere in the %s", what, where);
        }
    }
    return true;
}

static bool has_right_shape(replayer *replay, const mx_trace *trace)
{
    if (trace->length == 0)
        return mx_fail(replay->fault, 0, "the trace has no state");
    if (trace->has_loop)
        return trace->loop < trace->length ||
               mx_fail(replay->fault, 0, "the trace has no state %u to loop to", trace->loop);
    if (replay->flat->fairness->len)
        return mx_fail(replay->fault, 0, "%s needs a trace that loops",
                       replay->flat->formula ? "this formula" : "a query with fairness");
    return trace->has_successor || !replay->flat->is_strict ||
           mx_fail(replay->fault, 0, "under strict semantics the last state needs a successor");
}

static bool replay_steps(replayer *replay, mx_trace *trace, mx_list *met_at)
{
    const mx_flat *flat = replay->flat;
    g_auto(mx_list) fair_at = {0};
    trace->truths.count = 0;
    start_unmet(met_at, flat->goals);
    start_unmet(&fair_at, flat->fairness);
    for (uint32_t step = 0; step < trace->length; step++) {
        /* A successor is not on the path: it need not keep :inv, and meets no condition. */
        bool moves_on = step + 1 < trace->length || trace->has_loop;
        bool has_next = moves_on || trace->has_successor;
        uint32_t next = step + 1 == trace->length && trace->has_loop ? trace->loop : step + 1;
        mx_map_reset(&replay->evaluator.values);
        if (!load_state(replay, &trace->states[step], step, false) ||
            (has_next && !load_state(replay, moves_on ? &trace->states[next] : &trace->successor,
                                     next, true)) ||
            (step == 0 && !all_hold(replay, flat->init, step, true)) ||
            !all_hold(replay, flat->inv, step, true) ||
            (has_next && !all_hold(replay, flat->trans, step, moves_on)) ||
            !note_atoms(replay, step, &trace->truths) ||
            !note_met(replay, flat->goals, step, moves_on, met_at) ||
            (step >= trace->loop && !note_met(replay, flat->fairness, step, moves_on, &fair_at)))
            return false;
    }
    return all_met(replay, flat->goals, met_at, "trace") &&
           all_met(replay, flat->fairness, &fair_at, "loop") &&
           (!flat->formula || violates_formula(replay, trace));
}

mx_finding mx_replay(const mx_flat *flat, mx_trace *trace, mx_oracle chooser, mx_list *met_at,
                     mx_fault *fault)
{
    g_autoptr(mx_context) context = mx_context_new(flat->terms);
    replayer replay = {.flat = flat,
                       .evaluator = {.terms = flat->terms,
                                     .rigid = &trace->rigid,
                                     .chooser = chooser,
                                     .inexact = mx_context_oracle(context)},
                       .finding = MX_INVALID,
                       .fault = fault};
    if (has_right_shape(&replay, trace) && replay_steps(&replay, trace, met_at))
        replay.finding =
            flat->query->seeks_deadlock ? mx_check_stuck(flat, trace, chooser, fault) : MX_VALID;
    mx_evaluator_clear(&replay.evaluator);
    return replay.finding;
}
