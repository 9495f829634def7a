#include "engine/run/gaps.h"

#include "engine/evidence/replay.h"
#include "engine/model/walk.h"
#include "engine/solver/smt.h"

static uint32_t state_count(const mx_trace *trace)
{
    return trace->length + trace->has_successor;
}

static mx_map *state_at(mx_trace *trace, uint32_t step)
{
    return step < trace->length ? &trace->states[step] : &trace->successor;
}

size_t mx_gaps_count(const mx_claim *claim)
{
    const mx_flat *flat = claim->flat;
    size_t count = (size_t)state_count(&claim->trace) * flat->variables.count;
    count -= claim->trace.successor.count;
    for (uint32_t step = 0; step < claim->trace.length; step++)
        count -= claim->trace.states[step].count;
    for (uint32_t i = 0; i < flat->script->rigids.count; i++)
        count += !mx_claim_defines(claim, flat->script->rigids.items[i]);
    return count;
}

typedef struct {
    mx_claim *claim;
    mx_list unknowns; /* variables that stand in the trace for its missing values */
    mx_list demands;  /* one for each state, then that the conditions are met */
    mx_smt *smt;
} puzzle;

static void mark_unknowns(puzzle *gaps)
{
    const mx_flat *flat = gaps->claim->flat;
    for (uint32_t step = 0; step < state_count(&gaps->claim->trace); step++) {
        mx_map *state = state_at(&gaps->claim->trace, step);
        for (uint32_t i = 0; i < flat->variables.count; i++) {
            mx_term variable = flat->variables.items[i];
            if (mx_map_get(state, variable))
                continue;
            mx_list_push(&gaps->unknowns,
                         mx_variable_new(flat->terms, "gap", mx_sort_of(flat->terms, variable)));
            mx_map_put(state, variable, mx_list_last(&gaps->unknowns));
        }
    }
}

/* Adds to each entry of `met` that its condition holds at this step. */
static void note_chances(mx_terms *terms, const GArray *conditions, bool moves_on, mx_map *values,
                         mx_term *met)
{
    for (guint i = 0; i < conditions->len; i++) {
        mx_term condition = mx_conjunct_at(conditions, i)->formula.term;
        if (moves_on || !mx_has(terms, condition, MX_HAS_NEXT))
            met[i] = mx_binary(terms, MX_OR, met[i], mx_substitute(terms, condition, values));
    }
}

static void state_demands(puzzle *gaps)
{
    const mx_flat *flat = gaps->claim->flat;
    mx_terms *terms = flat->terms;
    mx_trace *trace = &gaps->claim->trace;
    g_auto(mx_list) met = {0};
    while (met.count <= flat->goals->len + flat->fairness->len)
        mx_list_push(&met, met.count ? MX_FALSE : MX_TRUE);
    mx_term init = mx_flat_conjoin(flat, flat->init), inv = mx_flat_conjoin(flat, flat->inv);
    mx_term trans = mx_flat_conjoin(flat, flat->trans), arrival = MX_NO_TERM;
    for (uint32_t step = 0; step < trace->length; step++) {
        bool is_last = step + 1 == trace->length, moves_on = !is_last || trace->has_loop;
        bool has_next = moves_on || trace->has_successor;
        const mx_map *next = state_at(trace, is_last && trace->has_loop ? trace->loop : step + 1);
        g_auto(mx_map) values = {0};
        mx_map_merge(&values, &trace->rigid);
        mx_map_merge(&values, &trace->states[step]);
        for (uint32_t i = 0; has_next && i < flat->variables.count; i++)
            mx_map_put(&values, mx_next(terms, flat->variables.items[i]),
                       mx_map_get(next, flat->variables.items[i]));
        mx_term departure = has_next ? mx_substitute(terms, trans, &values) : MX_TRUE;
        mx_list_push(&gaps->demands,
                     mx_ternary(terms, MX_AND, step ? arrival : mx_substitute(terms, init, &values),
                                mx_substitute(terms, inv, &values), is_last ? departure : MX_TRUE));
        arrival = departure;
        note_chances(terms, flat->goals, moves_on, &values, met.items + 1);
        if (step >= trace->loop)
            note_chances(terms, flat->fairness, moves_on, &values,
                         met.items + 1 + flat->goals->len);
    }
    mx_list_push(&gaps->demands, mx_all(terms, &met));
}

static unsigned features_of(const puzzle *gaps)
{
    const mx_terms *terms = gaps->claim->flat->terms;
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (uint32_t i = 0; i < gaps->demands.count; i++)
        features |= mx_features_of(terms, gaps->demands.items[i], &seen);
    for (uint32_t i = 0; i < gaps->unknowns.count; i++)
        features |= mx_features_of(terms, gaps->unknowns.items[i], &seen);
    return features;
}

/* A state at a time, to tell where the trace goes wrong. */
static mx_finding solve(const puzzle *gaps, mx_fault *fault)
{
    for (uint32_t i = 0; i < gaps->demands.count; i++) {
        mx_smt_assert(gaps->smt, gaps->demands.items[i]);
        mx_answer answer = mx_smt_check(gaps->smt, NULL, 0);
        if (answer == MX_SAT)
            continue;
        if (answer != MX_UNSAT)
            mx_fault_set(fault, 0, "the solver could not fill in the values that are left out");
        else if (i + 1 < gaps->demands.count)
            mx_fault_set(fault, 0, "state %u breaks the system, whatever values are left out", i);
        else
            mx_fault_set(fault, 0, "a condition holds nowhere, whatever values are left out");
        return answer == MX_UNSAT ? MX_INVALID : MX_UNCHECKED;
    }
    return MX_VALID;
}

static bool fill_in(const puzzle *gaps)
{
    const mx_flat *flat = gaps->claim->flat;
    for (uint32_t step = 0; step < state_count(&gaps->claim->trace); step++) {
        mx_map *state = state_at(&gaps->claim->trace, step);
        for (uint32_t i = 0; i < flat->variables.count; i++) {
            mx_term value = mx_map_get(state, flat->variables.items[i]);
            if (mx_op_of(flat->terms, value) == MX_VARIABLE)
                value = mx_smt_value(gaps->smt, value);
            if (!value)
                return false;
            mx_map_put(state, flat->variables.items[i], value);
        }
    }
    return true;
}

static mx_term choose(void *context, mx_term ground)
{
    const puzzle *gaps = context;
    mx_oracle given = mx_claim_chooser(gaps->claim);
    mx_term value = given.value_of(given.context, ground);
    return value ? value : mx_smt_value(gaps->smt, ground);
}

static mx_finding replay_solution(puzzle *gaps, mx_list *met_at, mx_fault *fault)
{
    mx_claim *claim = gaps->claim;
    if (!fill_in(gaps)) {
        mx_fault_set(fault, 0, "a value that is left out cannot be written as a term");
        return MX_UNCHECKED;
    }
    mx_finding finding =
        mx_replay(claim->flat, &claim->trace, (mx_oracle){choose, gaps}, met_at, fault);
    /* The solver saw neither the model's functions nor a formula or deadlock, so other values might
     * have served. */
    bool saw_all = !claim->definitions->len && !mx_query_is_temporal(claim->flat->query);
    return finding == MX_INVALID && !saw_all ? MX_UNCHECKED : finding;
}

mx_finding mx_gaps_replay(mx_claim *claim, mx_list *met_at, mx_fault *fault)
{
    /* The replay has words for a trace with no state, or none to loop to. */
    if (!mx_gaps_count(claim) || claim->trace.loop >= claim->trace.length)
        return mx_replay(claim->flat, &claim->trace, mx_claim_chooser(claim), met_at, fault);
    puzzle gaps = {.claim = claim};
    mark_unknowns(&gaps);
    state_demands(&gaps);
    g_autoptr(mx_context) context = mx_context_new(claim->flat->terms);
    g_autoptr(mx_smt) smt = mx_smt_new(context, features_of(&gaps));
    gaps.smt = smt;
    mx_finding finding = solve(&gaps, fault);
    if (finding == MX_VALID)
        finding = replay_solution(&gaps, met_at, fault);
    mx_list_clear(&gaps.unknowns);
    mx_list_clear(&gaps.demands);
    return finding;
}
