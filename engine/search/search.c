#include "engine/search/search.h"

#include "engine/pass/cone.h"
#include "engine/pass/constants.h"
#include "engine/pass/equivalences.h"
#include "engine/pass/extract.h"
#include "engine/pass/simplify.h"
#include "engine/pass/traps.h"

void mx_search_prepare(mx_search *search)
{
    search->safe_depth = -1;
    mx_extract_problem(search->safety, search->solves_branches, &search->problem, &search->undo);
    mx_cone_reduce(&search->problem);
    search->features = mx_problem_features(&search->problem);
    if (mx_smt_searcher()) /* gates would go to a SAT solver instead */
        search->features |= MX_USES_NO_CIRCUIT;
    search->context = mx_search_context_new(search->safety->terms);
}

void mx_search_clear(mx_search *search)
{
    if (search->circuit)
        mx_circuit_clear(search->circuit);
    g_clear_pointer(&search->circuit, g_free);
    g_clear_pointer(&search->context, mx_context_free);
    mx_problem_clear(&search->problem);
    mx_undo_clear(&search->undo);
    mx_trace_clear(&search->trace);
    g_clear_pointer(&search->exhaustion, mx_exhaustion_free);
}

const mx_circuit *mx_search_circuit(mx_search *search)
{
    if (!search->circuit && !(search->features & MX_USES_NO_CIRCUIT)) {
        search->circuit = g_new(mx_circuit, 1);
        mx_circuit_init(search->circuit, &search->problem);
        mx_remove_constant_bits(search->circuit, &search->undo);
        mx_avoid_traps(search->circuit, &search->undo);
        if (search->undo.traps.count)
            mx_remove_constant_bits(search->circuit, &search->undo);
    }
    return search->circuit;
}

void mx_search_merge_bits(mx_search *search)
{
    if (mx_search_circuit(search) && !search->has_merged_bits)
        mx_merge_equivalent_bits(search->circuit, &search->undo);
    search->has_merged_bits = true;
}

bool mx_search_enter(mx_search *search, int64_t depth)
{
    if (search->bound >= 0 && depth > search->bound) {
        mx_search_give_up(search, "bound", "no trace and no proof was found within the bound");
        return false;
    }
    search->gauge->depth = depth;
    return true;
}

void mx_search_note_safe(mx_search *search, int64_t depth)
{
    search->safe_depth = MAX(search->safe_depth, depth);
    /* Too few steps for so many rounds may still be enough for a lasso. */
    if (!search->safety->rounds && !search->is_reversed && depth > search->gauge->safe_depth)
        search->gauge->safe_depth = depth;
}

int64_t mx_search_known_safe(const mx_search *search)
{
    int64_t depth = search->safe_depth;
    for (uint32_t i = 0; i < search->peer_count && !search->safety->rounds; i++)
        depth = MAX(depth, search->peers[i].safe_depth);
    return depth;
}

void mx_search_tell(mx_search *search, mx_deed deed)
{
    if (search->on_deed && !search->on_deed(search->listener, deed, ++search->deed_count))
        search->on_deed = NULL;
}

void mx_search_find_inputs(mx_search *search, const mx_map *latches, mx_term formula,
                           mx_map *inputs)
{
    g_auto(mx_map) replacements = {0};
    mx_map_merge(&replacements, latches);
    formula = mx_simplify(search->problem.terms, formula, &replacements);
    if (formula == MX_TRUE)
        return;
    g_autoptr(mx_smt) smt = mx_smt_new(search->context, search->features);
    mx_smt_assert(smt, formula);
    if (mx_smt_check(smt, NULL, 0) != MX_SAT)
        return;
    for (uint32_t i = 0; i < search->problem.inputs.count; i++)
        mx_map_put(inputs, search->problem.inputs.items[i],
                   mx_smt_value(smt, search->problem.inputs.items[i]));
}

void mx_search_reached(mx_search *search, const mx_trace *choices, mx_oracle chooser)
{
    if (mx_undo_trace(&search->undo, choices, chooser, mx_context_oracle(search->context),
                      &search->trace))
        search->verdict = MX_REACHED;
    else
        mx_search_give_up(search, "incomplete",
                          "a value of the trace could not be computed exactly");
}

void mx_search_proved(mx_search *search, mx_certificate certificate)
{
    search->verdict = MX_PROVED;
    search->certificate = certificate;
    search->certificate.invariant = mx_undo_invariant(&search->undo, certificate.invariant);
}

void mx_search_give_up(mx_search *search, const char *reason, const char *detail)
{
    search->verdict = MX_UNDECIDED;
    search->reason = reason;
    search->detail = detail;
}

void mx_search_solver_failed(mx_search *search)
{
    mx_search_give_up(search, "incomplete", "the solver could not decide a formula of this theory");
}
