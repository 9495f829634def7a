/* Deadlock without quantifiers. A move is a term over the current state for each variable, and it
 * works in a state if the values of its terms are a successor. So a state in which no move works is
 * perhaps a deadlock, and if no such state can be reached there is none, whatever the moves are. */
#ifndef MX_MODEL_DEADLOCK_H
#define MX_MODEL_DEADLOCK_H

#include "engine/model/flat.h"
#include "engine/model/witness.h"

/* That the primed variables are a successor which keeps :inv and the assumptions. */
mx_term mx_deadlock_step(const mx_flat *flat);

/* That the variables, and what is rigid in that step, are as in the trace's last state. */
mx_term mx_deadlock_last_state(const mx_flat *flat, const mx_trace *trace);

/* That none of the flat system's moves works. */
mx_term mx_deadlock_goal(const mx_flat *flat);

/* Adds a move to the flat system. `terms` maps variables, and those that it lacks stay the same. */
void mx_deadlock_add_move(mx_flat *flat, const mx_map *terms);

#endif
