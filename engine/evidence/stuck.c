#include "engine/evidence/stuck.h"

#include "engine/model/deadlock.h"
#include "engine/model/walk.h"
#include "engine/solver/smt.h"

static void fix_constants(const mx_flat *flat, mx_trace *trace, mx_oracle chooser)
{
    const mx_list *rigids = &flat->script->rigids;
    g_auto(mx_evaluator) evaluator = {flat->terms, &trace->rigid, .chooser = chooser};
    for (uint32_t i = 0; i < rigids->count; i++)
        if (mx_symbol_of(flat->terms, rigids->items[i])->arity == 0)
            mx_evaluate(&evaluator, rigids->items[i]);
}

/* Whether the solver's successor is one under the trace's own functions too. */
static bool confirm(const mx_flat *flat, mx_trace *trace, mx_oracle chooser, mx_smt *smt,
                    const mx_map *later)
{
    g_autoptr(mx_context) context = mx_context_new(flat->terms);
    g_auto(mx_evaluator)
        evaluator = {flat->terms, &trace->rigid, chooser, mx_context_oracle(context), {0}};
    mx_map_merge(&evaluator.values, &trace->states[trace->length - 1]);
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term primed = mx_next(flat->terms, flat->variables.items[i]);
        mx_map_put(&evaluator.values, primed, mx_smt_value(smt, mx_map_get(later, primed)));
    }
    return mx_evaluate(&evaluator, mx_deadlock_step(flat)) == MX_TRUE;
}

mx_finding mx_check_stuck(const mx_flat *flat, mx_trace *trace, mx_oracle chooser, mx_fault *fault)
{
    mx_terms *terms = flat->terms;
    fix_constants(flat, trace, chooser);
    g_auto(mx_map) later = {0};
    g_auto(mx_map) seen = {0};
    for (uint32_t i = 0; i < flat->variables.count; i++)
        mx_map_put(&later, mx_next(terms, flat->variables.items[i]),
                   mx_variable_new(terms, "later", mx_sort_of(terms, flat->variables.items[i])));
    mx_term goes_on = mx_binary(terms, MX_AND, mx_deadlock_last_state(flat, trace),
                                mx_substitute(terms, mx_deadlock_step(flat), &later));
    g_autoptr(mx_context) context = mx_context_new(terms);
    g_autoptr(mx_smt) smt = mx_smt_new(context, mx_features_of(terms, goes_on, &seen));
    mx_smt_assert(smt, goes_on);
    mx_answer answer = mx_smt_check(smt, NULL, 0);
    if (answer == MX_UNSAT && mx_smt_audit(smt))
        return MX_VALID;
    bool has_successor = answer == MX_SAT && confirm(flat, trace, chooser, smt, &later);
    mx_fault_set(fault, 0,
                 has_successor ? "state %u has a successor, so it is no deadlock"
                               : "the solver could not decide whether state %u has a successor",
                 trace->length - 1);
    return has_successor ? MX_INVALID : MX_UNCHECKED;
}
