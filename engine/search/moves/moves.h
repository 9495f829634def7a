/* Finds the moves of a deadlock query: see model/deadlock.h. */
#ifndef MX_SEARCH_MOVES_H
#define MX_SEARCH_MOVES_H

#include "engine/model/flat.h"
#include "engine/model/witness.h"

typedef struct mx_mover mx_mover;

/* Borrows `flat`, and gives it a first batch of moves. */
mx_mover *mx_mover_new(mx_flat *flat);
void mx_mover_free(mx_mover *mover);

/* Whether a move works in every state that has a successor, reachable or not. */
bool mx_mover_is_done(const mx_mover *mover);

typedef enum { MX_STATE_IS_STUCK, MX_MOVE_ADDED, MX_NO_MOVE_FOUND } mx_escape;

/* Seeks a new move that works in the last state of `trace`. */
mx_escape mx_mover_escape(mx_mover *mover, const mx_trace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_mover, mx_mover_free)

#endif
