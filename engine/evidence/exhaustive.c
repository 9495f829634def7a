/* Call a state live if it is settled and outside the trap. A run to the goal is live from its first
 * settled state on, since no step leaves the trap and the goal is outside it. So there is no such
 * run if no path of live states leads from an entry, a first settled state, to the goal. The set
 * shows that: it holds one end of every such path, is closed under its steps, and misses the other
 * end. */
#include "engine/evidence/exhaustive.h"

#include "engine/evidence/closure.h"
#include "engine/evidence/cover.h"
#include "engine/evidence/reduce.h"
#include "engine/model/walk.h"

typedef struct {
    const mx_safety *safety;
    const mx_exhaustion *proof;
    mx_terms *terms;
    mx_map swap; /* exchanges each variable with its primed twin */
    mx_term step, live;
} setting;

static mx_term later(setting *in, mx_term term)
{
    return mx_substitute(in->terms, term, &in->swap);
}

static mx_term both(const setting *in, mx_term a, mx_term b)
{
    return mx_binary(in->terms, MX_AND, a, b);
}

static const char *find_flaw_at_the_ends(setting *in)
{
    const mx_safety *safety = in->safety;
    const mx_exhaustion *proof = in->proof;
    bool skips_first = proof->settled != MX_TRUE;
    mx_term first = both(in, safety->init, safety->inv), last = both(in, safety->inv, safety->goal);
    mx_term trapped = both(in, proof->settled, proof->trap);
    mx_term entry = both(in, in->live, skips_first ? later(in, both(in, first, in->step)) : first);
    mx_term exit = both(in, in->live, last);
    const struct {
        mx_term premise, conclusion;
        const char *flaw;
    } obligations[] = {
        {skips_first ? both(in, first, last) : MX_FALSE, MX_FALSE,
         "an initial state meets the goal"},
        {in->step, later(in, proof->settled), "a step ends in a state that is not settled"},
        {both(in, trapped, last), MX_FALSE, "the trap meets the goal"},
        {both(in, trapped, in->step), later(in, proof->trap), "a step leaves the trap"},
        {proof->is_reversed ? exit : entry, proof->system->start,
         "the search starts from too little"},
        {proof->is_reversed ? entry : exit, proof->system->target, "the search is for too little"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(obligations); i++) {
        mx_term counter[] = {obligations[i].premise,
                             mx_negate(in->terms, obligations[i].conclusion)};
        if (mx_reduce_and_solve(in->terms, counter, G_N_ELEMENTS(counter)) != MX_UNSAT)
            return obligations[i].flaw;
    }
    return NULL;
}

static bool is_covered(setting *in)
{
    const mx_guarded *system = in->proof->system;
    bool is_reversed = in->proof->is_reversed;
    mx_term relation = both(in, in->step, both(in, in->live, later(in, in->live)));
    g_auto(mx_list) arrivals = {0};
    g_auto(mx_list) actions = {0};
    for (uint32_t i = 0; i < system->variables.count; i++)
        mx_list_push(&arrivals, later(in, system->variables.items[i]));
    for (guint i = 0; i < system->commands->len; i++) {
        mx_term action = mx_guarded_at(system, i)->action;
        if (action)
            mx_list_push(&actions, is_reversed ? later(in, action) : action);
    }
    if (actions.count < system->commands->len)
        actions.count = 0;
    return mx_commands_cover(system, is_reversed ? later(in, relation) : relation, &arrivals,
                             &actions);
}

/* The trap is about one state, and every other formula about the set's own variables. */
static bool is_well_formed(const mx_exhaustion *proof)
{
    const mx_guarded *system = proof->system;
    mx_terms *terms = system->terms;
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) others = {0};
    bool fits =
        !mx_has(terms, proof->settled, MX_HAS_NEXT) && !mx_has(terms, proof->trap, MX_HAS_NEXT);
    for (uint32_t i = 0; i < system->variables.count; i++) {
        mx_term variable = system->variables.items[i];
        fits = fits && mx_op_of(terms, variable) == MX_VARIABLE && !mx_map_get(&seen, variable);
        mx_map_put(&seen, variable, variable);
    }
    mx_variables(terms, system->start, &seen, &others);
    mx_variables(terms, system->target, &seen, &others);
    for (guint i = 0; i < system->commands->len; i++) {
        const mx_guarded_command *command = mx_guarded_at(system, i);
        mx_variables(terms, command->guard, &seen, &others);
        for (uint32_t j = 0; j < system->variables.count; j++) {
            mx_term variable = system->variables.items[j],
                    value = mx_guarded_value(command, variable);
            fits = fits && mx_sort_of(terms, value) == mx_sort_of(terms, variable);
            mx_variables(terms, value, &seen, &others);
        }
    }
    return fits && others.count == 0;
}

mx_finding mx_certify_exhaustion(const mx_safety *safety, const mx_exhaustion *proof,
                                 unsigned threads, mx_fault *fault)
{
    mx_terms *terms = safety->terms;
    setting in = {safety, proof, .terms = terms};
    for (uint32_t i = 0; i < safety->variables.count; i++) {
        mx_term variable = safety->variables.items[i];
        mx_map_put(&in.swap, variable, mx_next(terms, variable));
        mx_map_put(&in.swap, mx_next(terms, variable), variable);
    }
    in.step = mx_ternary(terms, MX_AND, safety->inv, safety->trans, later(&in, safety->inv));
    in.live = both(&in, proof->settled, mx_negate(terms, proof->trap));
    const char *flaw = !safety->proofs_count    ? "a fair run need not be a lasso"
                       : !is_well_formed(proof) ? "its formulas are not about its states"
                                                : find_flaw_at_the_ends(&in);
    flaw = flaw || is_covered(&in) ? flaw : "its commands do not cover every step";
    mx_map_clear(&in.swap);
    if (!flaw)
        return mx_check_closure(proof, threads, fault);
    mx_fault_set(fault, 0, "the set of states proves nothing: %s", flaw);
    return MX_INVALID;
}
