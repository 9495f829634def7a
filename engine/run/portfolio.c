#include "engine/run/portfolio.h"

/* The first rows that fit start first. */
static const struct {
    mx_entrant entrant;
    unsigned needs, shuns; /* features: all of the first, none of the second */
} schedule[] = {
    {{"kind", mx_run_kind, 4}, .shuns = MX_USES_NO_CIRCUIT},
    {{"bmc", mx_run_bmc, 4}, .shuns = MX_USES_NO_CIRCUIT},
    {{"ic3", mx_run_ic3, 2}, .shuns = MX_USES_NO_CIRCUIT},
    {{"spacer", mx_run_spacer, 1}, .shuns = MX_USES_NO_CIRCUIT},

    {{"kind", mx_run_kind, 4}, .needs = MX_USES_NO_CIRCUIT},
    {{"spacer", mx_run_spacer, 8}, .needs = MX_USES_NO_CIRCUIT, .shuns = MX_USES_DECLARED},
    {{"ic3", mx_run_ic3, 2}, .needs = MX_USES_NO_CIRCUIT},
    {{"bmc", mx_run_bmc, 2}, .needs = MX_USES_NO_CIRCUIT},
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

GArray *mx_portfolio_choose(const char *engine, const mx_flat *flat)
{
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(mx_entrant));
    const mx_engine *single = mx_engine_named(engine);
    if (single)
        return g_array_append_vals(entrants, &(mx_entrant){single->name, single->run, 1}, 1);
    unsigned features = features_of(flat);
    for (size_t i = 0; i < G_N_ELEMENTS(schedule); i++)
        if ((features & schedule[i].needs) == schedule[i].needs && !(features & schedule[i].shuns))
            g_array_append_val(entrants, schedule[i].entrant);
    return entrants;
}
