/* Interval and gradient abstraction, as in the RTT-MBT model checker, but without taking the bands
 * on trust. A run of the submitted system that keeps the bands is a run of the abstract model. So
 * if no run breaks them and the abstract model has no trace, the submitted system has none. */
#include "engine/abstract/models.h"

#include "engine/model/walk.h"

GArray *mx_make_abstract_model(const mx_task *task, mx_flat *flat)
{
    GArray *removed = mx_remove_definitions(task, flat);
    /* A strict trace's successor is on no run, so proved bands say nothing of it. */
    for (guint i = 0; i < flat->bands->len; i++)
        mx_flat_assume_band(flat, mx_band_at(flat, i), !flat->band_options.are_assumed);
    return removed;
}

mx_term mx_band_is_kept(mx_terms *terms, const mx_band *band)
{
    mx_term parts[] = {band->within, band->steep ? mx_negate(terms, band->steep) : MX_TRUE};
    return mx_all(terms, &(mx_list){parts, 2, 2});
}

static bool is_plain_input(const mx_flat *flat, mx_term variable)
{
    bool is_input = false;
    for (guint i = 0; i < flat->scopes->len; i++) {
        const mx_scope *scope = &g_array_index(flat->scopes, mx_scope, i);
        for (uint32_t j = 0; j < scope->system->variables.count; j++) {
            if (scope->variables[j] != variable)
                continue;
            if (j >= scope->system->role_count[MX_INPUT])
                return false;
            is_input = true;
        }
    }
    return is_input;
}

static bool mentions(const mx_flat *flat, const GArray *conjuncts, mx_term symbol)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) found = {0};
    for (guint i = 0; i < conjuncts->len; i++)
        if (mx_conjunct_at(conjuncts, i)->formula.attribute != MX_ASSUMPTION)
            mx_subterms(flat->terms, mx_conjunct_at(conjuncts, i)->formula.term, &seen, &found);
    return mx_map_get(&seen, symbol);
}

static bool is_free(const mx_flat *flat, mx_term variable)
{
    return is_plain_input(flat, variable) ||
           !(mentions(flat, flat->inv, variable) ||
             mentions(flat, flat->trans, mx_next(flat->terms, variable)));
}

static void add(GArray *home, mx_attribute attribute, mx_term formula)
{
    mx_conjunct conjunct = {.formula = {attribute, "bounds", formula, 0}};
    g_array_append_val(home, conjunct);
}

/* The goal mentions the monitor, and a replay knows only the flat system's own variables. */
static mx_term watch(mx_flat *flat, mx_band band)
{
    mx_terms *terms = flat->terms;
    mx_flat_watch_band(flat, &band);
    if (band.steep) {
        mx_list_push(&flat->variables, band.steep);
        add(flat->init, MX_INIT, mx_negate(terms, band.steep));
        add(flat->trans, MX_TRANS,
            mx_binary(terms, MX_EQUAL, mx_next(terms, band.steep), mx_negate(terms, band.gentle)));
    }
    return mx_band_is_kept(terms, &band);
}

bool mx_make_bounds_model(mx_flat *flat)
{
    g_auto(mx_list) kept = {0};
    for (guint i = 0; i < flat->bands->len; i++) {
        const mx_band *band = mx_band_at(flat, i);
        if (flat->band_options.are_assumed && is_free(flat, band->variable))
            mx_flat_assume_band(flat, band, false);
        else
            mx_list_push(&kept, watch(flat, *band));
    }
    flat->is_strict = false;
    g_array_set_size(flat->fairness, 0);
    g_array_set_size(flat->goals, 0);
    add(flat->goals, MX_REACHABLE, mx_negate(flat->terms, mx_all(flat->terms, &kept)));
    return kept.count > 0;
}
