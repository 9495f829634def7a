/* The locals are free, so they change nothing for the other queries. An assumption cannot speak of
 * the first state alone, so one more local is true there; no run gains by raising it again. */
#include "engine/pass/spelling.h"

#include "engine/model/derived.h"
#include "engine/model/tableau.h"

typedef struct {
    mx_script *script;
    mx_system *system;
    mx_query *query;
    GHashTable *taken;
} speller;

static mx_term add_local(void *context, const char *name)
{
    const speller *own = context;
    mx_terms *terms = own->script->terms;
    g_autofree char *wanted = g_strjoin(".", own->query->name, name, NULL);
    const char *given = mx_script_claim_name(own->script, own->taken, wanted);
    mx_list_push(&own->system->variables, mx_variable_new(terms, given, terms->sorts.boolean));
    own->system->role_count[MX_LOCAL]++;
    g_ptr_array_add(own->query->check->names, (char *)given);
    return mx_list_last(&own->system->variables);
}

static void add_condition(const speller *own, mx_attribute attribute, mx_term term)
{
    mx_query *query = own->query;
    g_ptr_array_add(query->conditions,
                    mx_script_condition(own->script, attribute, term, query->offset, "%s.%u",
                                        query->name, query->conditions->len));
}

static void spell_out(speller *own, const mx_ltl *formula)
{
    mx_terms *terms = own->script->terms;
    g_auto(mx_tableau) tableau;
    mx_tableau_init(&tableau, terms, formula, add_local, own);
    if (tableau.init != MX_TRUE) {
        mx_term first = add_local(own, "first"), *init = &own->system->formulas[MX_INIT].term;
        *init = mx_binary(terms, MX_AND, *init, first);
        add_condition(own, MX_ASSUMPTION, mx_implies(terms, first, tableau.init));
    }
    if (tableau.trans != MX_TRUE)
        add_condition(own, MX_ASSUMPTION, tableau.trans);
    for (uint32_t i = 0; i < tableau.fairness.count; i++)
        add_condition(own, MX_FAIRNESS, tableau.fairness.items[i]);
    if (tableau.fairness.count == 0)
        add_condition(own, mx_ltl_is_invariant(terms, formula) ? MX_REACHABLE : MX_FAIRNESS,
                      tableau.goal);
}

void mx_spell_out_formulas(mx_script *script)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < script->terms->symbols->len; i++)
        g_hash_table_add(taken, (char *)((mx_symbol *)script->terms->symbols->pdata[i])->name);
    for (guint i = 0; i < script->queries->len; i++) {
        mx_query *query = script->queries->pdata[i];
        if (query->formula)
            spell_out(&(speller){script, script->systems->pdata[0], query, taken},
                      g_steal_pointer(&query->formula));
    }
}
