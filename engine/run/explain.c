#include "engine/run/explain.h"

#include "engine/model/smtlib.h"
#include "proto/wire.h"

enum { MOST_FORMULA_BYTES = 2000 };

/* In a message, # stands for the number. */
static const struct {
    const char *kind, *number, *formula, *outcome, *message;
} deeds[] = {
    [MX_BASE_SAFE] = {"base", "depth", NULL, "safe", "No run meets the goal at step #."},
    [MX_BASE_REACHED] = {"base", "depth", NULL, "reached", "A run meets the goal at step #."},
    [MX_STEP_HOLDS] = {"step", "k", NULL, "holds",
                       "Induction holds for k = #: after k states that miss the goal, the next "
                       "misses it too."},
    [MX_STEP_FAILS] = {"step", "k", NULL, "fails",
                       "Induction fails for k = #: k states that miss the goal can be followed by "
                       "one that meets it."},
    [MX_FRAME_OPENED] = {"frame", "frame", NULL, NULL,
                         "Frame # opens. It holds every state that can be reached by step #."},
    [MX_OBLIGATION_MADE] = {"obligation", "frame", "cube", NULL,
                            "These states lead to the goal, so they must be ruled out of frame #."},
    [MX_LEMMA_LEARNT] = {"lemma", "frame", "lemma", NULL,
                         "This lemma holds in every state that can be reached by step #."},
    [MX_LEMMA_PUSHED] = {"push", "frame", "lemma", NULL, "This lemma holds in frame # too."},
    [MX_FIXPOINT_FOUND] = {"fixpoint", "frame", NULL, NULL,
                           "Frame # equals the next, so its lemmas are an inductive invariant."},
    [MX_START_MET] = {"initial", NULL, "cube", NULL,
                      "An initial state is among these states, so the goal is reachable."},
};

static json_t *formula_to_json(const mx_flat *flat, mx_term formula)
{
    g_autoptr(GString) text = g_string_new("");
    mx_write_term(text, &(mx_style){.terms = flat->terms, .flat = flat}, formula);
    if (text->len > MOST_FORMULA_BYTES)
        g_string_append(g_string_truncate(text, MOST_FORMULA_BYTES), " ...");
    return mx_wire_string(text->str);
}

json_t *mx_explain_deed(const mx_flat *flat, mx_deed deed)
{
    g_autoptr(GString) message = g_string_new(deeds[deed.kind].message);
    g_autofree char *number = g_strdup_printf("%u", deed.number);
    g_string_replace(message, "#", number, 0);
    json_t *fields = json_pack("{s:s, s:s, s:s*}", "kind", deeds[deed.kind].kind, "message",
                               message->str, "outcome", deeds[deed.kind].outcome);
    if (deeds[deed.kind].number)
        json_object_set_new(fields, deeds[deed.kind].number, json_integer(deed.number));
    if (deeds[deed.kind].formula)
        json_object_set_new(fields, deeds[deed.kind].formula, formula_to_json(flat, deed.formula));
    return fields;
}

json_t *mx_explain_truncation(void)
{
    return json_pack("{s:s, s:s}", "kind", "truncated", "message",
                     "The search goes on, but its further steps are not shown.");
}
