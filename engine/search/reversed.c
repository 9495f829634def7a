#include "engine/search/reversed.h"

#include "engine/pass/reverse.h"
#include "engine/pass/simplify.h"

static mx_term look_up(void *rigid, mx_term ground)
{
    return mx_map_get(rigid, ground);
}

static void carry_trace(mx_search *search, const mx_reversal *reversal, mx_trace *trace)
{
    const mx_problem *problem = &search->problem;
    g_auto(mx_trace) choices = {0};
    g_auto(mx_map) last = {0};
    mx_reversal_trace(reversal, trace, &choices, &last);
    mx_search_find_inputs(search, &last,
                          mx_simple_and(problem->terms, problem->constraint, problem->goal),
                          &choices.states[choices.length - 1]);
    mx_search_reached(search, &choices, (mx_oracle){look_up, &trace->rigid});
}

static void carry_proof(mx_search *search, const mx_reversal *reversal, mx_search *inner)
{
    if (inner->exhaustion) {
        search->verdict = MX_PROVED;
        search->exhaustion = g_steal_pointer(&inner->exhaustion);
        search->exhaustion->is_reversed = true;
        search->exhaustion->settled = reversal->settled;
        search->exhaustion->trap = reversal->trap;
    } else if (inner->certificate.k == 1 && !inner->certificate.simple_path) {
        mx_term invariant = mx_reversal_invariant(reversal, inner->certificate.invariant);
        mx_search_proved(search, (mx_certificate){invariant, 1, false});
    } else {
        mx_search_give_up(search, "incomplete", "a proof over several steps cannot be reversed");
    }
}

void mx_search_reversed(mx_search *search, void (*run)(mx_search *search))
{
    g_auto(mx_reversal) reversal;
    if (!mx_reverse(&search->problem, &reversal) ||
        (search->bound == 0 && reversal.settled != MX_TRUE)) {
        mx_search_give_up(search, "unsupported", "this system cannot be reversed");
        return;
    }
    g_auto(mx_search)
        inner = {.safety = &reversal.safety,
                 .bound = search->bound - (search->bound > 0 && reversal.settled != MX_TRUE),
                 .gauge = search->gauge,
                 .means = search->means,
                 .caution = search->caution,
                 .is_reversed = true};
    mx_search_prepare(&inner);
    run(&inner);
    search->is_guess = inner.is_guess;
    if (inner.verdict == MX_REACHED)
        carry_trace(search, &reversal, &inner.trace);
    else if (inner.verdict == MX_PROVED)
        carry_proof(search, &reversal, &inner);
    else
        mx_search_give_up(search, inner.reason, inner.detail);
}
