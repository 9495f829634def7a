/* The conjunction of the two invariants is inductive for the greater k. After k states in which
 * both hold, the first holds again and so the bands are kept. That makes the whole row one of the
 * abstract model, where the second is inductive. The conjuncts stand in that order, since the check
 * shows each with the help of those before it. */
#include "engine/abstract/join.h"

#include "engine/abstract/models.h"
#include "engine/model/smtlib.h"

bool mx_can_join(const json_t *certificate, bool is_of_bounds)
{
    return json_object_get(certificate, "invariant") &&
           !(is_of_bounds && json_is_true(json_object_get(certificate, "simple_path")));
}

static const char *invariant_of(const json_t *certificate)
{
    return json_string_value(json_object_get(certificate, "invariant"));
}

json_t *mx_join_certificates(const mx_flat *flat, const json_t *of_bounds,
                             const json_t *of_abstraction)
{
    json_t *joined = json_deep_copy(of_abstraction);
    if (flat->band_options.are_assumed)
        return joined;
    g_autoptr(GString) text = g_string_new("(and ");
    g_string_append(text, of_bounds ? invariant_of(of_bounds) : "true");
    for (guint i = 0; i < flat->bands->len; i++)
        mx_write_term(g_string_append_c(text, ' '), &(mx_style){.terms = flat->terms, .flat = flat},
                      mx_band_is_kept(flat->terms, mx_band_at(flat, i)));
    g_string_append_printf(text, " %s)", invariant_of(of_abstraction));
    json_object_set_new(joined, "invariant", json_string(text->str));
    json_t *k = json_object_get(of_bounds, "k");
    if (json_integer_value(k) > json_integer_value(json_object_get(joined, "k")))
        json_object_set(joined, "k", k);
    return joined;
}
