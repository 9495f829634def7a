#include "engine/abstract/account.h"

#include "engine/abstract/recall.h"
#include "engine/model/smtlib.h"
#include "engine/write/result.h"

enum { MOST_FORMULA_BYTES = 400 };

json_t *mx_account_for_place(const mx_task *task, const mx_flat *flat, mx_removal part,
                             mx_place *place)
{
    g_autofree char *path = mx_flat_path(flat, part.scope);
    mx_place_move(place, task->source, part.offset);
    return json_pack("{s:s, s:s, s:i, s:i}", "instance", path, "attribute",
                     mx_attribute_name(part.attribute), "line", (int)place->line, "column",
                     (int)place->column);
}

static json_t *formula_to_json(const mx_flat *flat, mx_term formula)
{
    g_autoptr(GString) text = g_string_new("");
    mx_write_term(text, &(mx_style){.terms = flat->terms, .flat = flat}, formula);
    if (text->len > MOST_FORMULA_BYTES) {
        const char *end = g_utf8_find_prev_char(text->str, text->str + MOST_FORMULA_BYTES);
        g_string_append(g_string_truncate(text, (gsize)(end - text->str)), " ...");
    }
    return json_string(text->str);
}

json_t *mx_account_for_model(const mx_task *task, const mx_flat *flat, const GArray *removed)
{
    json_t *parts = json_array(), *variables = json_array();
    mx_place place = {0};
    for (guint i = 0; i < removed->len; i++) {
        mx_removal part = g_array_index(removed, mx_removal, i);
        json_t *entry = mx_account_for_place(task, flat, part, &place);
        if (part.formula)
            json_object_set_new(entry, "formula", formula_to_json(flat, part.formula));
        json_array_append_new(parts, entry);
    }
    for (guint i = 0; i < flat->bands->len; i++) {
        const mx_band *band = mx_band_at(flat, i);
        json_array_append_new(
            variables,
            json_pack("{s:s, s:o*, s:o*}", "name", mx_flat_name(flat, band->variable), "low",
                      band->low ? mx_value_to_json(flat->terms, band->low) : NULL, "high",
                      band->high ? mx_value_to_json(flat->terms, band->high) : NULL));
    }
    g_autofree char *assumed = mx_flat_assumed_bands(flat);
    return json_pack("{s:s*, s:o, s:o}", "assumes", assumed, "variables", variables, "removed",
                     parts);
}

/* The first band that the state at `step`, or the transition to it, breaks. */
static json_t *violation_at(mx_claim *claim, uint32_t step)
{
    const mx_flat *flat = claim->flat;
    const mx_map *states = claim->trace.states;
    g_auto(mx_evaluator)
        state = {.terms = flat->terms, .rigid = &claim->trace.rigid, .inexact = claim->inexact};
    g_auto(mx_evaluator) move = state;
    mx_map_merge(&state.values, &states[step]);
    for (uint32_t i = 0; step > 0 && i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        mx_map_put(&move.values, variable, mx_map_get(&states[step - 1], variable));
        mx_map_put(&move.values, mx_next(flat->terms, variable),
                   mx_map_get(&states[step], variable));
    }
    for (guint i = 0; i < flat->bands->len; i++) {
        const mx_band *band = mx_band_at(flat, i);
        bool is_outside = mx_evaluate(&state, band->within) == MX_FALSE;
        if (is_outside || (step > 0 && mx_evaluate(&move, band->gentle) == MX_FALSE))
            return json_pack("{s:s, s:s, s:i}", "variable", mx_flat_name(flat, band->variable),
                             "kind", is_outside ? "interval" : "gradient", "step", (int)step);
    }
    return NULL;
}

static json_t *find_violation(mx_claim *claim, const void *context G_GNUC_UNUSED)
{
    json_t *violation = NULL;
    for (uint32_t step = 0; step < claim->trace.length && !violation; step++)
        violation = violation_at(claim, step);
    return violation;
}

json_t *mx_account_for_violation(mx_task *task, const mx_flat *flat, const json_t *result)
{
    json_auto_t *run = json_deep_copy(result);
    json_t *trace = json_object_get(run, "trace"), *states = json_object_get(trace, "states");
    json_object_del(trace, "reached");
    GHashTableIter monitors;
    g_hash_table_iter_init(&monitors, flat->monitors);
    for (gpointer monitor; g_hash_table_iter_next(&monitors, NULL, &monitor);)
        for (size_t step = 0; step < json_array_size(states); step++)
            json_object_del(json_array_get(states, step),
                            mx_flat_name(flat, GPOINTER_TO_UINT(monitor)));
    json_t *violation = mx_recall(task, flat, run, find_violation, NULL);
    if (violation)
        json_object_set(violation, "trace", trace);
    return violation;
}
