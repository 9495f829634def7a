#include "engine/run/portfolio.h"

#include "engine/model/ltl.h"
#include "engine/model/walk.h"
#include "engine/search/ranged.h"

/* What a model is like, as far as the choice of engines goes. */
enum {
    CIRCUIT = 1, /* finite, and small enough to become gates */
    PROGRAM = 2, /* the same, but with wide words and a choice of guarded commands */
    LOGIC = 4,   /* anything else */
    OPAQUE = 8,  /* the same, but with declared sorts or functions, or for a named solver */
    MEMORY = 16, /* a circuit, but for large arrays; it counts as LOGIC too */
    ANY = 31,
};

typedef struct {
    unsigned models;
    enum { FINDS, PROVES } role;
    mx_entrant entrant;
} row;

/* The first rows that fit start first. With enough cores all run at once, and shares do not matter.
 */
static const row schedule[] = {
    {ANY, FINDS, {"bmc", mx_run_bmc, .share = 4}},
    {CIRCUIT, PROVES, {"ic3", mx_run_plain_bit_ic3, .share = 5}},
    {PROGRAM | LOGIC | OPAQUE, PROVES, {"ic3", mx_run_word_ic3, .share = 10}},
    {CIRCUIT, PROVES, {"explicit", mx_run_explicit, .share = 60}},
    {CIRCUIT, FINDS, {"simulation", mx_run_simulation, .share = 4}},
    {CIRCUIT, PROVES, {"kind", mx_run_ranged_kind, .share = 5}},
    {PROGRAM | LOGIC | OPAQUE, PROVES, {"kind", mx_run_ranged_kind, .share = 3}},
    {MEMORY, PROVES, {"ic3", mx_run_forgetful_ic3, .share = 10}},
    {MEMORY, FINDS, {"bmc", mx_run_forgetful_bmc, .share = 8}},
    {MEMORY, PROVES, {"kind", mx_run_forgetful_kind, .share = 4}},
    {LOGIC, PROVES, {"spacer", mx_run_spacer, .share = 4}},
    {PROGRAM, PROVES, {"ic3", mx_run_plain_bit_ic3, .share = 3, .solves_branches = true}},
    {CIRCUIT, PROVES, {"ic3", mx_run_bit_ic3, .share = 5, .solves_branches = true}},
    {CIRCUIT | PROGRAM, FINDS, {"bmc", mx_run_striding_bmc, .share = 1, .solves_branches = true}},
    {PROGRAM, FINDS, {"simulation", mx_run_simulation, .share = 1, .solves_branches = true}},
    {CIRCUIT, PROVES, {"ic3", mx_run_word_ic3, .share = 1}},
    {CIRCUIT, PROVES, {"bdd", mx_run_bdd, .share = 3}},
};

static bool has_branches(const mx_flat *flat)
{
    g_auto(mx_list) conjuncts = {0};
    mx_conjuncts(flat->terms, mx_flat_conjoin(flat, flat->trans), &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++)
        if (mx_op_of(flat->terms, conjuncts.items[i]) == MX_OR &&
            mx_has(flat->terms, conjuncts.items[i], MX_HAS_NEXT))
            return true;
    return false;
}

static unsigned classify(mx_flat *const *flats, guint count)
{
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (guint i = 0; i < count; i++) {
        const GArray *parts[] = {flats[i]->init, flats[i]->inv, flats[i]->trans, flats[i]->goals,
                                 flats[i]->fairness};
        for (size_t j = 0; j < G_N_ELEMENTS(parts); j++)
            features |= mx_features_of(flats[i]->terms, mx_flat_conjoin(flats[i], parts[j]), &seen);
        if (flats[i]->formula)
            features |= mx_features_of(flats[i]->terms,
                                       mx_ltl_atoms(flats[i]->terms, flats[i]->formula), &seen);
    }
    if (features & MX_USES_DECLARED)
        return OPAQUE;
    if (features & MX_USES_NO_CIRCUIT)
        return features & (MX_USES_INTEGERS | MX_USES_REALS | MX_USES_DATATYPES) ? LOGIC
                                                                                 : LOGIC | MEMORY;
    return (features & MX_USES_WIDE_WORDS) && has_branches(flats[0]) ? PROGRAM : CIRCUIT;
}

/* With fairness an engine can look for a lasso, or for a bound on the rounds. Over finitely many
 * states the first also gives proofs; otherwise only the second does. */
static void enter(GArray *entrants, row chosen, const mx_flat *fair, bool is_alone)
{
    bool proves = chosen.role == PROVES, is_finite = fair && mx_flat_is_finite(fair);
    if (!fair || is_alone || is_finite || !proves)
        g_array_append_val(entrants, chosen.entrant);
    chosen.entrant.counts_rounds = true;
    if (fair && proves && (is_alone || !is_finite || chosen.entrant.run == mx_run_plain_bit_ic3))
        g_array_append_val(entrants, chosen.entrant);
}

GArray *mx_portfolio_choose(const char *engine, mx_flat *const *flats, guint count)
{
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(mx_entrant));
    const mx_flat *fair = count == 1 && flats[0]->fairness->len ? flats[0] : NULL;
    const mx_engine *single = mx_engine_named(engine);
    if (single) {
        mx_entrant alone = {single->name, single->run, .share = 1,
                            .solves_branches = single->stores_states};
        enter(entrants, (row){ANY, single->proves ? PROVES : FINDS, alone}, fair, true);
        return entrants;
    }
    unsigned model = mx_smt_searcher() ? OPAQUE : classify(flats, count);
    for (size_t i = 0; i < G_N_ELEMENTS(schedule); i++)
        if (schedule[i].models & model)
            enter(entrants, schedule[i], fair, false);
    return entrants;
}
