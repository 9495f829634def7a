/* Seeded random systems of three small variables, each with its meaning as tables that are worked
 * out here, apart from the product. */
#ifndef MX_TESTS_UNIT_RANDOM_SYSTEM_H
#define MX_TESTS_UNIT_RANDOM_SYSTEM_H

#include <glib.h>
#include <stdbool.h>

enum { STATES = 64, PAIRS = STATES * STATES, MOST_CONDITIONS = 2 };

/* A formula's truth in each pair of a state and its successor, at STATES * state + successor. */
typedef struct {
    bool holds[PAIRS];
    bool is_primed;
} truth;

typedef struct {
    GString *source; /* a task with one query */
    bool is_finite, has_integers;
    truth init, inv, trans;
    int goal_count, fairness_count;
    truth goals[MOST_CONDITIONS], fairness[MOST_CONDITIONS];
} random_system;

random_system *random_system_new(guint32 seed, bool with_fairness);
void random_system_free(random_system *system);

/* By brute force: the transitions in a shortest trace, or -1 if there is none. */
int shortest_trace(const random_system *system, bool is_strict);
/* The same for a lasso that meets the goals, and the fairness conditions in its loop. */
int shortest_lasso(const random_system *system);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(random_system, random_system_free)

#endif
