/* A proof by a set of states that is too large to write down. All of it is an engine's claim. */
#ifndef MX_SOLVER_EXHAUSTION_H
#define MX_SOLVER_EXHAUSTION_H

#include "engine/model/table.h"
#include "engine/solver/symbolic.h"

/* The set holds the start of `system`, misses its target, and is closed under its commands. Those
 * cover the steps of the submitted system, or with `is_reversed` undo them, between the states
 * that are `settled` and outside the `trap`. It owns what it points to. */
typedef struct {
    mx_guarded *system;
    mx_layout layout;
    bool is_reversed;
    mx_term settled; /* holds in every state but the first; true if that needs no exception */
    mx_term trap;    /* no step leaves it, and it misses the goal */
    mx_table *table; /* the set; or NULL, and then it is `set` */
    mx_symbolic *symbolic;
    mx_bdd set;
} mx_exhaustion;

/* Takes over `system`. It starts forwards, with no trap and no set. */
mx_exhaustion *mx_exhaustion_new(mx_guarded *system);
void mx_exhaustion_free(mx_exhaustion *proof);

double mx_exhaustion_count(const mx_exhaustion *proof);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_exhaustion, mx_exhaustion_free)

#endif
