#include "engine/run/portfolio.h"

/* The first rows that fit start first. */
static const struct {
    const char *engine;
    void (*run)(mx_search *search);
    unsigned share;
    unsigned needs, shuns; /* features: all of the first, none of the second */
} schedule[] = {
    {"kind", mx_run_kind, 4, .shuns = MX_USES_NO_CIRCUIT},
    {"bmc", mx_run_bmc, 4, .shuns = MX_USES_NO_CIRCUIT},
    {"ic3", mx_run_ic3, 2, .shuns = MX_USES_NO_CIRCUIT},
    {"spacer", mx_run_spacer, 1, .shuns = MX_USES_NO_CIRCUIT},

    {"kind", mx_run_kind, 4, .needs = MX_USES_NO_CIRCUIT},
    {"spacer", mx_run_spacer, 8, .needs = MX_USES_NO_CIRCUIT, .shuns = MX_USES_DECLARED},
    {"ic3", mx_run_ic3, 2, .needs = MX_USES_NO_CIRCUIT},
    {"bmc", mx_run_bmc, 2, .needs = MX_USES_NO_CIRCUIT},
};

static unsigned features_of(const mx_flat *flat)
{
    const GArray *parts[] = {flat->init, flat->inv, flat->trans, flat->goals, flat->fairness};
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        features |= mx_features_of(flat->terms, mx_flat_conjoin(flat, parts[i]), &seen);
    return features;
}

/* With fairness an engine can look for a lasso, or for a bound on the rounds. Over finitely many
 * states the first also gives proofs; otherwise only the second does. */
static void add_entrant(GArray *entrants, mx_entrant entrant, const mx_flat *fair, bool is_alone)
{
    bool proves = mx_engine_named(entrant.engine)->proves,
         is_finite = fair && mx_flat_is_finite(fair);
    if (!fair || is_alone || is_finite || !proves)
        g_array_append_val(entrants, entrant);
    entrant.counts_rounds = true;
    if (fair && proves && (is_alone || !is_finite || entrant.run == mx_run_ic3))
        g_array_append_val(entrants, entrant);
}

GArray *mx_portfolio_choose(const char *engine, mx_flat *const *flats, guint count)
{
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(mx_entrant));
    const mx_flat *fair = count == 1 && flats[0]->fairness->len ? flats[0] : NULL;
    const mx_engine *single = mx_engine_named(engine);
    if (single) {
        add_entrant(entrants, (mx_entrant){.engine = single->name, .run = single->run, .share = 1},
                    fair, true);
        return entrants;
    }
    unsigned features = 0;
    for (guint i = 0; i < count; i++)
        features |= features_of(flats[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(schedule); i++) {
        mx_entrant entrant = {
            .engine = schedule[i].engine, .run = schedule[i].run, .share = schedule[i].share};
        if ((features & schedule[i].needs) == schedule[i].needs && !(features & schedule[i].shuns))
            add_entrant(entrants, entrant, fair, false);
    }
    return entrants;
}
