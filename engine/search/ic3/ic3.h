/* The parts of word-level IC3; ic3.c tells how they fit.
 *
 * A cube is a sorted list of literals over the latches, and stands for the states that meet them
 * all. A lemma is a cube that has been ruled out. */
#ifndef MX_SEARCH_IC3_H
#define MX_SEARCH_IC3_H

#include "engine/search/search.h"

typedef struct {
    mx_search *search; /* borrowed */
    const mx_problem *problem;
    mx_terms *terms;
    /* Both solvers hold the constraint and the frames. Only the second holds the transition, which
     * would slow the many questions that are about one state. */
    mx_smt *states, *steps;
    mx_smt *smt;       /* whichever answered last */
    mx_list switches;  /* switches[k] switches on frame k */
    GPtrArray *lemmas; /* lemmas[k]: the cubes ruled out of frame k and of no later one */
    mx_map priming;    /* from each latch to its copy in the next state */
    mx_map unfolding;  /* from each latch to its next-state function */
    bool is_stuck;     /* the solver gave up on a query that mattered */
} mx_ic3;

/* frames.c */
void mx_ic3_init(mx_ic3 *ic3, mx_search *search);
void mx_ic3_clear(mx_ic3 *ic3);
void mx_ic3_add_frame(mx_ic3 *ic3);
uint32_t mx_ic3_last_frame(const mx_ic3 *ic3);
/* Whether some state of frame `level` meets all of `formulas`. */
mx_answer mx_ic3_meets(mx_ic3 *ic3, uint32_t level, const mx_list *formulas);
/* Whether a state of frame `level` - 1 outside `cube` can move into it. If not, and `core` is
 * given, that gets the literals that the proof needed. */
mx_answer mx_ic3_can_enter(mx_ic3 *ic3, uint32_t level, const mx_list *cube, mx_list *core);
/* Returns the clause that rules the cube out. */
mx_term mx_ic3_add_lemma(mx_ic3 *ic3, uint32_t level, const mx_list *cube);
/* Moves lemmas to later frames. Returns the invariant if that empties one, or MX_NO_TERM. */
mx_term mx_ic3_propagate(mx_ic3 *ic3);

/* project.c. After MX_SAT, for a `formula` that the model satisfies: a cube that holds the model's
 * state, and whose every state satisfies `formula` for some input. False if that fails. */
bool mx_ic3_project(mx_ic3 *ic3, mx_term formula, mx_list *cube);

/* generalise.c. Widens a cube that cannot be entered at `level`, keeping it so and keeping it clear
 * of the initial states. `core` is from mx_ic3_can_enter. */
void mx_ic3_generalise(mx_ic3 *ic3, uint32_t level, mx_list *cube, const mx_list *core);

#endif
