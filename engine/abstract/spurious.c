/* The submitted system follows the trace a step at a time, as in Clarke, Grumberg, Jha, Lu and
 * Veith, "Counterexample-Guided Abstraction Refinement". It must match each value that the abstract
 * model depends on, and may choose the others, such as the locals of an instance that was removed.
 */
#include "engine/abstract/spurious.h"

#include "engine/abstract/account.h"
#include "engine/abstract/recall.h"
#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/solver/smt.h"

typedef struct {
    const mx_task *task;
    mx_map used; /* the terms of the abstract model, apart from its :init */
} comparison;

typedef struct {
    const comparison *with;
    const mx_claim *claim;
    mx_smt *smt;
    mx_list states; /* a value or a new variable for each variable, state by state */
    mx_answer answer;
    const mx_conjunct *culprit;
} follower;

static unsigned features_of(const mx_flat *flat, bool with_init, mx_map *seen)
{
    const GArray *parts[] = {flat->inv, flat->trans, flat->goals, flat->fairness, flat->init};
    unsigned features = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts) - !with_init; i++)
        features |= mx_features_of(flat->terms, mx_flat_conjoin(flat, parts[i]), seen);
    return features;
}

/* `values` is NULL for a state that is all free. */
static void add_state(follower *self, const mx_map *values)
{
    const mx_flat *flat = self->claim->flat;
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        bool is_fixed = values && (mx_map_get(&self->with->used, variable) ||
                                   mx_map_get(&self->with->used, mx_next(flat->terms, variable)));
        mx_list_push(&self->states, is_fixed ? mx_map_get(values, variable)
                                             : mx_variable_new(flat->terms, "hidden",
                                                               mx_sort_of(flat->terms, variable)));
    }
}

/* Whether `conjuncts` can hold too, in the state `from` with `to` as the next. */
static bool allows(follower *self, const GArray *conjuncts, uint32_t from, uint32_t to)
{
    const mx_flat *flat = self->claim->flat;
    const mx_list *rigids = &flat->script->rigids;
    uint32_t count = flat->variables.count;
    g_auto(mx_map) renaming = {0};
    for (uint32_t i = 0; i < count; i++) {
        mx_term variable = flat->variables.items[i];
        mx_map_put(&renaming, variable, self->states.items[from * count + i]);
        mx_map_put(&renaming, mx_next(flat->terms, variable), self->states.items[to * count + i]);
    }
    for (uint32_t i = 0; i < rigids->count; i++) {
        mx_term value = mx_map_get(&self->claim->trace.rigid, rigids->items[i]);
        if (value && mx_map_get(&self->with->used, rigids->items[i]))
            mx_map_put(&renaming, rigids->items[i], value);
    }
    for (guint i = 0; i < conjuncts->len && self->answer == MX_SAT; i++) {
        self->culprit = mx_conjunct_at(conjuncts, i);
        mx_term formula = mx_simplify(flat->terms, self->culprit->formula.term, &renaming);
        if (formula == MX_TRUE)
            continue;
        mx_smt_assert(self->smt, formula);
        self->answer = mx_smt_check(self->smt, NULL, 0);
    }
    return self->answer == MX_SAT;
}

/* The step at which it stopped. */
static uint32_t follow(follower *self)
{
    const mx_flat *flat = self->claim->flat;
    const mx_trace *trace = &self->claim->trace;
    uint32_t step = 0;
    for (; step < trace->length; step++) {
        add_state(self, &trace->states[step]);
        if (!allows(self, step ? flat->trans : flat->init, step ? step - 1 : 0, step) ||
            !allows(self, flat->inv, step, step))
            return step;
    }
    add_state(self, NULL);
    if (trace->has_loop || trace->has_successor)
        allows(self, flat->trans, step - 1, trace->has_loop ? trace->loop : step);
    return step;
}

static json_t *find_step(mx_claim *claim, const void *context)
{
    g_auto(mx_map) seen = {0};
    g_autoptr(mx_context) solvers = mx_context_new(claim->flat->terms);
    g_autoptr(mx_smt) smt = mx_smt_new(solvers, features_of(claim->flat, true, &seen));
    follower self = {.with = context, .claim = claim, .smt = smt, .answer = MX_SAT};
    uint32_t step = follow(&self);
    mx_list_clear(&self.states);
    if (self.answer != MX_UNSAT)
        return NULL;
    mx_formula formula = self.culprit->formula;
    mx_removal part = {self.culprit->scope, formula.attribute, formula.offset, formula.term};
    json_t *found = json_pack("{s:i}", "step", (int)step);
    json_object_update_new(
        found, mx_account_for_place(self.with->task, claim->flat, part, &(mx_place){0}));
    return found;
}

json_t *mx_find_impossible_step(mx_task *task, const mx_flat *abstract, const json_t *result)
{
    comparison with = {.task = task};
    features_of(abstract, false, &with.used);
    json_t *found = mx_recall(task, abstract, result, find_step, &with);
    mx_map_clear(&with.used);
    return found;
}
