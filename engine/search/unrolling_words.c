/* Each state gets its own copies of the variables. A latch whose next value folds to a constant or
 * to a variable needs no copy, so initial values spread as far as they decide. */
#include "engine/search/unrolling.h"

#include "engine/pass/simplify.h"

typedef struct {
    mx_unrolling base;
    const mx_problem *problem;
    mx_terms *terms;
    mx_origin origin;
    uint32_t length;
    mx_smt *smt;
    mx_map newest;           /* from the problem's terms to those of the newest state */
    mx_list latches, inputs; /* of every state */
} word_path;

static mx_term copy_of(mx_terms *terms, mx_term variable)
{
    return mx_variable_new(terms, "copy", mx_sort_of(terms, variable));
}

static mx_term place_latch(word_path *self, mx_term latch)
{
    mx_terms *terms = self->terms;
    if (self->length == 0) {
        mx_term initial = mx_map_get(&self->problem->initial, latch);
        return initial && self->origin == MX_FROM_START ? initial : copy_of(terms, latch);
    }
    mx_term value = mx_simplify(terms, mx_map_get(&self->problem->next, latch), &self->newest);
    if (mx_node_of(terms, value).arity == 0)
        return value;
    mx_term copy = copy_of(terms, latch);
    mx_smt_assert(self->smt, mx_binary(terms, MX_EQUAL, copy, value));
    return copy;
}

mx_handle mx_word_unrolling_now(mx_unrolling *path, mx_term formula)
{
    word_path *self = (word_path *)path;
    return mx_simplify(self->terms, formula, &self->newest);
}

static mx_term latch_at(const word_path *self, uint32_t state, uint32_t latch)
{
    return self->latches.items[state * self->problem->latches.count + latch];
}

static mx_frame extend(mx_unrolling *path)
{
    word_path *self = (word_path *)path;
    const mx_problem *problem = self->problem;
    for (uint32_t i = 0; i < problem->latches.count; i++)
        mx_list_push(&self->latches, place_latch(self, problem->latches.items[i]));
    mx_map_reset(&self->newest);
    for (uint32_t i = 0; i < problem->latches.count; i++)
        mx_map_put(&self->newest, problem->latches.items[i], latch_at(self, self->length, i));
    for (uint32_t i = 0; i < problem->inputs.count; i++) {
        mx_list_push(&self->inputs, copy_of(self->terms, problem->inputs.items[i]));
        mx_map_put(&self->newest, problem->inputs.items[i], mx_list_last(&self->inputs));
    }
    if (self->length++ == 0 && self->origin == MX_FROM_START)
        mx_smt_assert(self->smt, mx_word_unrolling_now(path, problem->init));
    return (mx_frame){mx_word_unrolling_now(path, problem->constraint),
                      mx_word_unrolling_now(path, problem->step),
                      mx_word_unrolling_now(path, problem->goal)};
}

static void require(mx_unrolling *path, mx_handle formula)
{
    mx_smt_assert(((word_path *)path)->smt, formula);
}

static mx_handle negate(mx_unrolling *path, mx_handle formula)
{
    return mx_negate(((word_path *)path)->terms, formula);
}

static mx_handle both(mx_unrolling *path, mx_handle a, mx_handle b)
{
    return mx_simple_and(((word_path *)path)->terms, a, b);
}

static mx_answer solve(mx_unrolling *path, const mx_handle *formulas, uint32_t count,
                       uint32_t *found)
{
    word_path *self = (word_path *)path;
    for (*found = 0; *found < count; ++*found) {
        mx_answer answer =
            formulas[*found] == MX_FALSE ? MX_UNSAT : mx_smt_check(self->smt, &formulas[*found], 1);
        if (answer != MX_UNSAT)
            return answer;
    }
    return MX_UNSAT;
}

static mx_term value_of(const word_path *self, mx_term term)
{
    return mx_is_atom(self->terms, term) ? term : mx_smt_value(self->smt, term);
}

static bool read_choices(mx_unrolling *path, uint32_t length, mx_trace *choices, mx_oracle *chooser)
{
    word_path *self = (word_path *)path;
    const mx_list *latches = &self->problem->latches, *inputs = &self->problem->inputs;
    *chooser = mx_smt_chooser(self->smt);
    for (uint32_t step = 0; step < length; step++) {
        mx_map *state = mx_trace_extend(choices);
        for (uint32_t i = 0; i < inputs->count + (step == 0 ? latches->count : 0); i++) {
            bool is_input = i < inputs->count;
            mx_term value = value_of(self, is_input ? self->inputs.items[step * inputs->count + i]
                                                    : latch_at(self, 0, i - inputs->count));
            if (!value)
                return false;
            mx_map_put(state, is_input ? inputs->items[i] : latches->items[i - inputs->count],
                       value);
        }
    }
    return true;
}

static void read_state(mx_unrolling *path, uint32_t state, mx_list *values)
{
    word_path *self = (word_path *)path;
    for (uint32_t i = 0; i < self->problem->latches.count; i++) {
        mx_term value = value_of(self, latch_at(self, state, i));
        mx_list_push(values, value ? value : latch_at(self, state, i));
    }
}

static mx_handle differ(mx_unrolling *path, uint32_t a, uint32_t b)
{
    word_path *self = (word_path *)path;
    g_auto(mx_list) same = {0};
    for (uint32_t i = 0; i < self->problem->latches.count; i++)
        mx_list_push(&same,
                     mx_simple_equal(self->terms, latch_at(self, a, i), latch_at(self, b, i)));
    return mx_negate(self->terms, mx_simple_all(self->terms, &same));
}

static void release(mx_unrolling *path)
{
    word_path *self = (word_path *)path;
    mx_smt_free(self->smt);
    mx_map_clear(&self->newest);
    mx_list_clear(&self->latches);
    mx_list_clear(&self->inputs);
    g_free(self);
}

mx_unrolling *mx_word_unrolling_new(mx_search *search, mx_origin origin)
{
    word_path *self = g_new0(word_path, 1);
    self->base = (mx_unrolling){extend,       require,    negate, both,    solve,
                                read_choices, read_state, differ, release, search};
    self->problem = &search->problem;
    self->terms = search->problem.terms;
    self->origin = origin;
    self->smt = mx_smt_new(search->context, search->features);
    return &self->base;
}
