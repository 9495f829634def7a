/* Cousot and Cousot, "Static Determination of Dynamic Properties of Programs". Start with the
 * intervals of the initial states, and grow them until a step leads nowhere new. An end that keeps
 * moving is widened: to the nearest value that the latch was compared with (Simon and King,
 * "Widening Polyhedra with Landmarks"), or else to a power of ten, and at last to infinity. A few
 * more steps then take back some of the excess. */
#include "engine/pass/intervals/analysis.h"

#include "engine/model/band.h"
#include "engine/pass/intervals/survey.h"

enum { EXACT_MOVES = 4, MOST_GUESSES = 2, MOST_MOVES = 24, NARROWING_STEPS = 4 };

typedef struct {
    uint32_t moves, guesses;
    mpq_srcptr landmark; /* the nearest beyond it in this step */
} edge;

typedef struct {
    mx_term latch;
    mx_interval start, now, next;
    edge low, high;
} tracked;

typedef struct {
    const mx_problem *problem;
    mx_survey survey;
    mx_pool kept; /* for `start` and `now` */
    tracked *latches;
    uint32_t count;
    mx_map position; /* from a latch, + 1 */
} analysis;

/* `outwards` is 1 for an upper end, and -1 for a lower one. */
static bool is_beyond(mpq_srcptr a, mpq_srcptr b, int outwards)
{
    return outwards > 0 ? mpq_cmp(a, b) > 0 : mpq_cmp(a, b) < 0;
}

static void note_landmark(edge *own, mpq_srcptr end, mpq_srcptr other, int outwards)
{
    if (end && other && is_beyond(other, end, outwards) &&
        (!own->landmark || is_beyond(own->landmark, other, outwards)))
        own->landmark = other;
}

static void on_comparison(void *listener, mx_term variable, mx_interval other)
{
    analysis *self = listener;
    uint32_t position = mx_map_get(&self->position, variable);
    if (!position)
        return;
    tracked *own = &self->latches[position - 1];
    note_landmark(&own->low, own->now.low, other.low, -1);
    note_landmark(&own->high, own->now.high, other.high, 1);
}

static bool find_start(analysis *self)
{
    const mx_problem *problem = self->problem;
    mx_survey *survey = &self->survey;
    mx_survey_restart(survey);
    for (uint32_t i = 0; i < self->count; i++) {
        mx_term latch = self->latches[i].latch, initial = mx_map_get(&problem->initial, latch);
        self->latches[i] = (tracked){.latch = latch};
        if (initial)
            mx_survey_confine(survey, latch, mx_survey_measure(survey, initial));
    }
    if (!mx_survey_assume(survey, problem->init) || !mx_survey_assume(survey, problem->constraint))
        return false;
    for (tracked *own = self->latches; own < self->latches + self->count; own++)
        own->start = own->now =
            mx_interval_keep(&self->kept, mx_survey_measure(survey, own->latch));
    return true;
}

static bool enter_state(analysis *self)
{
    mx_survey_restart(&self->survey);
    for (tracked *own = self->latches; own < self->latches + self->count; own++) {
        own->low.landmark = own->high.landmark = NULL;
        mx_survey_confine(&self->survey, own->latch, own->now);
    }
    return mx_survey_assume(&self->survey, self->problem->constraint);
}

/* Sets each `next` to hold the start, and whatever follows `now`. */
static void take_step(analysis *self)
{
    bool moves = enter_state(self) && mx_survey_assume(&self->survey, self->problem->step);
    for (tracked *own = self->latches; own < self->latches + self->count; own++) {
        mx_term next = mx_map_get(&self->problem->next, own->latch);
        own->next = moves ? mx_interval_hull(own->start, mx_survey_measure(&self->survey, next))
                          : own->start;
    }
}

/* The nearest power of ten, its negative or zero, beyond `end`. */
static mpq_srcptr guess_beyond(mx_pool *pool, mpq_srcptr end, int outwards)
{
    mpq_ptr guess = mx_pool_take(pool);
    mpq_set_si(guess, mpq_sgn(end) == -outwards ? 0 : outwards, 1);
    while (!is_beyond(guess, end, outwards))
        mpz_mul_ui(mpq_numref(guess), mpq_numref(guess), 10);
    return guess;
}

/* Where an end goes that has to move out to `needed`. Every other move is exact, since a guard is
 * often overshot by one step. */
static mpq_srcptr widen(mx_pool *pool, edge *own, mpq_srcptr needed, int outwards)
{
    if (!needed || ++own->moves > MOST_MOVES)
        return NULL;
    if (own->moves <= EXACT_MOVES || own->moves % 2 == 0)
        return needed;
    if (own->landmark)
        return is_beyond(own->landmark, needed, outwards) ? own->landmark : needed;
    return ++own->guesses > MOST_GUESSES ? NULL : guess_beyond(pool, needed, outwards);
}

static bool grow(analysis *self, tracked *own)
{
    mx_pool *pool = &self->survey.pool;
    mx_interval wider = own->now;
    if (mx_interval_covers(own->now, own->next))
        return false;
    if (!mx_interval_covers((mx_interval){own->now.low, NULL}, own->next))
        wider.low = widen(pool, &own->low, own->next.low, -1);
    if (!mx_interval_covers((mx_interval){NULL, own->now.high}, own->next))
        wider.high = widen(pool, &own->high, own->next.high, 1);
    own->now = mx_interval_keep(&self->kept, wider);
    return true;
}

/* What follows an inductive set, with the start, is inductive too. */
static void shrink(analysis *self)
{
    for (tracked *own = self->latches; own < self->latches + self->count; own++)
        own->now = mx_interval_meet(own->now, mx_interval_keep(&self->kept, own->next));
}

/* False if the effort ran out first. */
static bool find_fixpoint(analysis *self)
{
    for (bool has_grown = true; has_grown;) {
        take_step(self);
        if (self->survey.effort < 0)
            return false;
        has_grown = false;
        for (uint32_t i = 0; i < self->count; i++)
            has_grown |= grow(self, &self->latches[i]);
    }
    for (int step = 1; step < NARROWING_STEPS; step++) {
        shrink(self);
        take_step(self);
    }
    shrink(self);
    return true;
}

static mx_range range_of(analysis *self, mx_term term, mx_interval found)
{
    mx_terms *terms = self->problem->terms;
    const mx_sort *sort = mx_sort_of(terms, term);
    mx_interval whole = mx_interval_whole(&self->kept, sort);
    bool has_low = !mx_interval_covers((mx_interval){found.low, NULL}, whole);
    bool has_high = !mx_interval_covers((mx_interval){NULL, found.high}, whole);
    if (sort->kind == MX_SORT_BOOL)
        return (mx_range){term, has_low ? MX_TRUE : MX_NO_TERM, has_high ? MX_FALSE : MX_NO_TERM};
    if (sort->kind != MX_SORT_REAL)
        found = mx_interval_integers(&self->kept, found);
    /* A word too wide to have an upper end here still has one, past which a number would wrap. */
    if (has_high && sort->kind == MX_SORT_BITS)
        has_high = mpz_sizeinbase(mpq_numref(found.high), 2) <= sort->width;
    return (mx_range){term, has_low ? mx_rational(terms, sort, found.low) : MX_NO_TERM,
                      has_high ? mx_rational(terms, sort, found.high) : MX_NO_TERM};
}

static mx_term conclude(analysis *self, mx_range *wanted, uint32_t wanted_count)
{
    mx_terms *terms = self->problem->terms;
    if (wanted_count && enter_state(self))
        for (mx_range *range = wanted; range < wanted + wanted_count; range++)
            *range = range_of(
                self, range->term,
                mx_interval_keep(&self->kept, mx_survey_measure(&self->survey, range->term)));
    g_auto(mx_list) facts = {0};
    for (const tracked *own = self->latches; own < self->latches + self->count; own++) {
        mx_range range = range_of(self, own->latch, own->now);
        if (mx_sort_of(terms, own->latch)->kind != MX_SORT_BOOL)
            mx_list_push(&facts, mx_between(terms, range.low, own->latch, range.high));
        else if (range.low || range.high)
            mx_list_push(&facts, range.low ? own->latch : mx_negate(terms, own->latch));
    }
    return mx_all(terms, &facts);
}

mx_term mx_analyse_intervals(const mx_problem *problem, int64_t effort, mx_range *wanted,
                             uint32_t wanted_count)
{
    analysis self = {.problem = problem, .latches = g_new0(tracked, problem->latches.count + 1)};
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i];
        const mx_sort *sort = mx_sort_of(problem->terms, latch);
        if (sort->kind == MX_SORT_BOOL || mx_sort_has_order(sort)) {
            self.latches[self.count++].latch = latch;
            mx_map_put(&self.position, latch, self.count);
        }
    }
    mx_survey_init(&self.survey, problem->terms);
    self.survey.on_comparison = on_comparison;
    self.survey.listener = &self;
    mx_term invariant = MX_NO_TERM;
    /* Cases can cost exponentially much, so half of the effort is saved for a try without them. */
    for (int splits = 1; splits >= 0 && !invariant; splits--) {
        self.survey.splits = splits;
        self.survey.effort = effort / 2;
        if (!find_start(&self))
            invariant = MX_FALSE;
        else if (find_fixpoint(&self))
            invariant = conclude(&self, wanted, wanted_count);
    }
    mx_survey_clear(&self.survey);
    mx_pool_clear(&self.kept);
    mx_map_clear(&self.position);
    g_free(self.latches);
    return invariant ? invariant : MX_TRUE;
}
