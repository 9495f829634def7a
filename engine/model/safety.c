#include "engine/model/safety.h"

typedef struct {
    mx_flat *flat;
    mx_safety *safety;
    mx_list init, trans;
} builder;

/* A flag that starts false, and is true from the step after `event` on. */
static mx_term add_flag(builder *build, const char *name, mx_term event)
{
    mx_terms *terms = build->flat->terms;
    mx_term flag = mx_flat_add_monitor(build->flat, name, terms->sorts.boolean);
    mx_list_push(&build->safety->variables, flag);
    mx_list_push(&build->init, mx_negate(terms, flag));
    mx_list_push(&build->trans, mx_binary(terms, MX_EQUAL, mx_next(terms, flag),
                                          mx_binary(terms, MX_OR, flag, event)));
    return flag;
}

/* Holds in a state once the path up to it has met every :reachable condition. */
static mx_term all_goals_met(builder *build)
{
    mx_terms *terms = build->flat->terms;
    const GArray *goals = build->flat->goals;
    g_auto(mx_list) met = {0};
    for (guint i = 0; i < goals->len; i++) {
        mx_formula goal = mx_conjunct_at(goals, i)->formula;
        bool is_primed = mx_has(terms, goal.term, MX_HAS_NEXT);
        if (goals->len == 1 && !is_primed)
            return goal.term;
        g_autofree char *name = g_strconcat("met!", goal.name, NULL);
        mx_term flag = add_flag(build, name, goal.term);
        mx_list_push(&met, is_primed ? flag : mx_binary(terms, MX_OR, flag, goal.term));
    }
    return mx_all(terms, &met);
}

void mx_safety_init(mx_safety *safety, mx_flat *flat)
{
    *safety = (mx_safety){.terms = flat->terms, .inv = mx_flat_conjoin(flat, flat->inv)};
    mx_list_assign(&safety->variables, &flat->variables);
    builder build = {.flat = flat, .safety = safety};
    mx_list_push(&build.init, mx_flat_conjoin(flat, flat->init));
    mx_list_push(&build.trans, mx_flat_conjoin(flat, flat->trans));
    safety->goal = all_goals_met(&build);
    safety->init = mx_all(flat->terms, &build.init);
    safety->trans = mx_all(flat->terms, &build.trans);
    mx_list_clear(&build.init);
    mx_list_clear(&build.trans);
}

void mx_safety_clear(mx_safety *safety)
{
    mx_list_clear(&safety->variables);
}
