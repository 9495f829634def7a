/* What the two engines share that work on sets of states: `explicit` and `bdd`. */
#ifndef MX_SEARCH_STATES_H
#define MX_SEARCH_STATES_H

#include "engine/search/search.h"

/* states.c */
/* Concludes a search on commands, which it takes over. */
typedef void mx_explorer_run(mx_search *search, mx_guarded *system);

/* Runs `explore` on the problem's commands; failing those, `self` on the reversed problem; failing
 * that, `explore` on the whole step. `self` is the engine that calls this. */
void mx_states_run(mx_search *search, void (*self)(mx_search *search), mx_explorer_run *explore);

/* A path from the start to the target, listed from its end. */
typedef struct {
    GArray *words;    /* of its packed states */
    mx_list commands; /* that lead to each but the last */
} mx_states_path;

/* Concludes the search with a path, which it releases. */
void mx_states_reached(mx_search *search, const mx_exhaustion *space, mx_states_path *path);

/* Concludes it with `invariant`, or if that is MX_NO_TERM with `*space`, which it then takes. */
void mx_states_proved(mx_search *search, mx_exhaustion **space, mx_term invariant);

/* breadth.c and solving.c. Each expands the table's states from `first` up to `end`. */
typedef enum { MX_LEVEL_DONE, MX_LEVEL_HIT, MX_LEVEL_FULL, MX_LEVEL_TOO_WIDE } mx_level_outcome;

typedef struct mx_expander mx_expander;

struct mx_expander {
    /* On a hit, `*hit` is the state that meets the target. */
    mx_level_outcome (*expand)(mx_expander *self, uint32_t first, uint32_t end, uint32_t *hit);
    /* The command that leads from one stored state to another. */
    uint32_t (*command_between)(mx_expander *self, uint32_t from, uint32_t to);
    void (*free)(mx_expander *self);
};

/* Both borrow their arguments. */
mx_expander *mx_compiled_expander_new(mx_search *search, const mx_exhaustion *space);
mx_expander *mx_solving_expander_new(mx_search *search, const mx_exhaustion *space);

/* fold.c. The formula of a table's states. */
mx_term mx_fold_table(const mx_exhaustion *space);

/* order.c. Sorts a system's variables so that those of each command are close together. */
void mx_order_variables(mx_guarded *system);

/* saturate.c. All the states that commands can reach from the start. The caller drops the set. */
mx_bdd mx_saturate(const mx_exhaustion *space, mx_gauge *gauge);

#endif
