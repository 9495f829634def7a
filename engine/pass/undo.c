#include "engine/pass/undo.h"

#include "engine/model/value.h"
#include "engine/pass/simplify.h"

void mx_undo_clear(mx_undo *undo)
{
    mx_list_clear(&undo->variables);
    mx_problem_clear(&undo->whole);
    mx_map_clear(&undo->definitions);
    mx_list_clear(&undo->facts);
    mx_list_clear(&undo->traps);
}

static mx_term chosen(mx_terms *terms, const mx_map *choices, mx_term variable)
{
    mx_term value = mx_map_get(choices, variable);
    return value ? value : mx_value_default(terms, mx_sort_of(terms, variable));
}

/* Sets the latches to their values in the first state, if `choices` is given, or in the next. */
static bool load_latches(const mx_problem *whole, mx_evaluator *evaluator, const mx_map *choices)
{
    g_auto(mx_list) values = {0};
    for (uint32_t i = 0; i < whole->latches.count; i++) {
        mx_term latch = whole->latches.items[i];
        mx_term source = mx_map_get(choices ? &whole->initial : &whole->next, latch);
        bool is_chosen = choices && (!source || mx_map_get(choices, latch));
        mx_list_push(&values, is_chosen ? chosen(whole->terms, choices, latch)
                                        : mx_evaluate(evaluator, source));
        if (!mx_list_last(&values))
            return false;
    }
    mx_map_reset(&evaluator->values);
    for (uint32_t i = 0; i < values.count; i++) {
        mx_term latch = whole->latches.items[i];
        mx_map_put(mx_has(whole->terms, latch, MX_HAS_RIGID) ? evaluator->rigid
                                                             : &evaluator->values,
                   latch, values.items[i]);
    }
    return true;
}

bool mx_undo_trace(const mx_undo *undo, const mx_trace *choices, mx_oracle chooser,
                   mx_oracle inexact, mx_trace *trace)
{
    const mx_problem *whole = &undo->whole;
    g_auto(mx_evaluator) evaluator = {whole->terms, &trace->rigid, chooser, inexact, {0}};
    for (uint32_t step = 0; step < choices->length; step++) {
        if (!load_latches(whole, &evaluator, step == 0 ? choices->states : NULL))
            return false;
        for (uint32_t i = 0; i < whole->inputs.count; i++)
            mx_map_put(&evaluator.values, whole->inputs.items[i],
                       chosen(whole->terms, &choices->states[step], whole->inputs.items[i]));
        /* The conditions may apply a function that no variable's value depends on. */
        mx_term conditions[] = {whole->constraint, whole->goal, step == 0 ? whole->init : MX_TRUE,
                                step + 1 < choices->length ? whole->step : MX_TRUE};
        for (size_t i = 0; chooser.value_of && i < G_N_ELEMENTS(conditions); i++)
            mx_evaluate(&evaluator, conditions[i]);
        mx_map *state = mx_trace_extend(trace);
        for (uint32_t i = 0; i < undo->variables.count; i++) {
            mx_term variable = undo->variables.items[i];
            mx_term definition = mx_map_get(&undo->definitions, variable);
            mx_term value = mx_evaluate(&evaluator, definition ? definition : variable);
            if (!value)
                return false;
            mx_map_put(state, variable, value);
        }
    }
    return true;
}

void mx_undo_add_trap(mx_undo *undo, mx_term trap)
{
    mx_list_append(&undo->traps, (uint32_t[]){trap, undo->facts.count}, 2);
}

mx_term mx_undo_invariant(const mx_undo *undo, mx_term invariant)
{
    mx_terms *terms = undo->whole.terms;
    for (uint32_t pair = undo->traps.count, end = undo->facts.count;; pair -= 2) {
        uint32_t start = pair ? undo->traps.items[pair - 1] : 0;
        g_auto(mx_list) parts = {0};
        for (uint32_t i = start; i < end; i++)
            mx_list_push(&parts, undo->facts.items[i]);
        mx_list_push(&parts, invariant);
        invariant = mx_simple_all(terms, &parts);
        if (pair == 0)
            return invariant;
        invariant = mx_simple_or(terms, undo->traps.items[pair - 2], invariant);
        end = start;
    }
}
