#include "engine/search/engines.h"

#include <string.h>

/* Bits say little about a relation between wide words, which is what programs' invariants are.
 * They also say little to someone who watches. */
void mx_run_ic3(mx_search *search)
{
    bool is_program = (search->features & MX_USES_WIDE_WORDS) && search->problem.step != MX_TRUE;
    bool needs_words = is_program || search->on_deed || (search->features & MX_USES_NO_CIRCUIT);
    (needs_words ? mx_run_word_ic3 : mx_run_bit_ic3)(search);
}

const mx_engine mx_engines[] = {
    {"bmc", "Bounded model checking: finds a shortest trace, and proves nothing", .explains = true,
     .takes_any_solver = true, .run = mx_run_bmc},
    {"kind", "k-induction, over paths without repeats where it needs them", .proves = true,
     .explains = true, .takes_any_solver = true, .run = mx_run_kind},
    {"ic3", "IC3: builds an inductive invariant, lemma by lemma", .proves = true, .explains = true,
     .takes_any_solver = true, .run = mx_run_ic3},
    {"spacer", "Z3's Horn solver, strongest on linear arithmetic", .proves = true,
     .run = mx_run_spacer},
    {"explicit", "Lists every reachable state; for protocols with up to tens of millions",
     .proves = true, .stores_states = true, .run = mx_run_explicit},
    {"bdd", "Reachability on decision diagrams; for regular protocols too large to list",
     .proves = true, .stores_states = true, .run = mx_run_bdd},
    {0},
};

const mx_engine *mx_engine_named(const char *name)
{
    for (const mx_engine *engine = mx_engines; engine->name; engine++)
        if (!strcmp(engine->name, name))
            return engine;
    return NULL;
}
