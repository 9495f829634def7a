/* A design's control seldom depends on what its memories hold, and without them it is a circuit,
 * which the bit-level engines search far faster than Z3 does the whole. A proof carries over as it
 * is. A trace only suggests the inputs with which Z3 looks for a real one of its length. */
#include "engine/pass/cone.h"
#include "engine/pass/forget.h"
#include "engine/pass/simplify.h"
#include "engine/search/engines.h"
#include "engine/search/unrolling.h"

static void carry_trace(mx_search *search, const mx_search *inner)
{
    mx_terms *terms = search->problem.terms;
    g_autoptr(mx_unrolling) path = mx_word_unrolling_new(search, MX_FROM_START);
    g_auto(mx_list) all_inputs = {0};
    g_auto(mx_list) narrow_inputs = {0};
    mx_frame frame = {.step = MX_TRUE};
    for (uint32_t step = 0; step < inner->trace.length; step++) {
        path->require(path, frame.step);
        frame = path->extend(path);
        path->require(path, frame.constraint);
        for (uint32_t i = 0; i < inner->problem.inputs.count; i++) {
            mx_term input = inner->problem.inputs.items[i];
            if (mx_word_unrolling_now(path, input) == input)
                continue; /* it stands for a read */
            mx_term value = mx_map_get(&inner->trace.states[step], input);
            mx_list_push(&all_inputs,
                         mx_word_unrolling_now(path, mx_simple_equal(terms, input, value)));
            if (mx_sort_bit_count(mx_sort_of(terms, input)) == 1)
                mx_list_push(&narrow_inputs, mx_list_last(&all_inputs));
        }
    }
    path->require(path, frame.goal);
    mx_handle hints[] = {mx_all(terms, &all_inputs), mx_all(terms, &narrow_inputs), MX_TRUE};
    uint32_t found = 0;
    if (path->solve(path, hints, G_N_ELEMENTS(hints), &found) == MX_SAT)
        mx_unrolling_conclude(path, inner->trace.length);
}

static void run_forgetfully(mx_search *search, void (*run)(mx_search *search))
{
    g_auto(mx_search) inner = {.safety = search->safety,
                               .bound = search->bound,
                               .gauge = search->gauge,
                               .peers = search->peers,
                               .peer_count = search->peer_count,
                               .context = mx_search_context_new(search->problem.terms),
                               .safe_depth = -1};
    mx_forget_arrays(&search->problem, &inner.problem);
    mx_problem_copy(&inner.undo.whole, &inner.problem);
    mx_list_assign(&inner.undo.variables, &inner.problem.inputs);
    mx_cone_reduce(&inner.problem);
    inner.features = mx_problem_features(&inner.problem);
    if (!(inner.features & MX_USES_NO_CIRCUIT))
        run(&inner);
    mx_search_give_up(search, "incomplete", "the answer depends on what the arrays hold");
    if (inner.verdict == MX_REACHED)
        carry_trace(search, &inner);
    else if (inner.verdict == MX_PROVED && !inner.certificate.simple_path)
        mx_search_proved(search, inner.certificate);
}

void mx_run_forgetful_bmc(mx_search *search)
{
    run_forgetfully(search, mx_run_bmc);
}

void mx_run_forgetful_kind(mx_search *search)
{
    run_forgetfully(search, mx_run_kind_step);
}

void mx_run_forgetful_ic3(mx_search *search)
{
    run_forgetfully(search, mx_run_plain_bit_ic3);
}
