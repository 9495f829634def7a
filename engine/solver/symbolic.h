/* Guarded commands and sets of states as binary decision diagrams, on BuDDy. Levels follow the
 * layout, each variable's highest bit first.
 *
 * Every mx_bdd that a function returns is the caller's to drop, unless it is said to be borrowed.
 * BuDDy has one store for the process, so a set serves every mx_symbolic of the same layout. */
#ifndef MX_SOLVER_SYMBOLIC_H
#define MX_SOLVER_SYMBOLIC_H

#include "engine/model/guarded.h"
#include "engine/solver/layout.h"

typedef int mx_bdd;

enum { MX_NO_STATES, MX_ALL_STATES };

typedef struct mx_symbolic mx_symbolic;

/* Borrows the layout. The first of a process limits the store to `bytes`. */
mx_symbolic *mx_symbolic_new(const mx_guarded *system, const mx_layout *layout, size_t bytes);
void mx_symbolic_free(mx_symbolic *symbolic);

/* Once the store has run out of nodes, no result means anything. */
bool mx_bdd_has_failed(void);

/* Borrowed. */
mx_bdd mx_symbolic_start(const mx_symbolic *symbolic);
mx_bdd mx_symbolic_target(const mx_symbolic *symbolic);

/* Whether a diagram tests the bits of a state and nothing else. */
bool mx_symbolic_is_set(const mx_symbolic *symbolic, mx_bdd set);
/* No level above this one is read or written by the command. */
int mx_symbolic_top(const mx_symbolic *symbolic, guint command);
mx_bdd mx_symbolic_image(const mx_symbolic *symbolic, guint command, mx_bdd set);
/* The states that the command takes to `state`. */
mx_bdd mx_symbolic_sources(const mx_symbolic *symbolic, guint command, const uint64_t *state);

bool mx_symbolic_has(const mx_symbolic *symbolic, mx_bdd set, const uint64_t *state);
/* One state of a set that is not empty: by chance, or without `random` the least. */
void mx_symbolic_pick(const mx_symbolic *symbolic, mx_bdd set, GRand *random, uint64_t *state);
double mx_symbolic_count(const mx_symbolic *symbolic, mx_bdd set);
mx_term mx_symbolic_formula(const mx_symbolic *symbolic, mx_bdd set);

mx_bdd mx_bdd_keep(mx_bdd set);
void mx_bdd_drop(mx_bdd set);
mx_bdd mx_bdd_both(mx_bdd a, mx_bdd b);
/* Adds `more`, which it drops, to `*set`. False if that added nothing. */
bool mx_bdd_absorb(mx_bdd *set, mx_bdd more);
bool mx_bdd_meet(mx_bdd a, mx_bdd b);
int mx_bdd_size(mx_bdd set);

/* Of a diagram other than the two constants. The branch is borrowed. */
int mx_bdd_level(mx_bdd set);
mx_bdd mx_bdd_branch(mx_bdd set, bool value);
/* Drops `low` and `high`. */
mx_bdd mx_bdd_node(int level, mx_bdd low, mx_bdd high);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_symbolic, mx_symbolic_free)

#endif
