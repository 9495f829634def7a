/* Traps at the level of words. Translations of protocols set a flag when a step breaks a guard,
 * keep it set, and ask for the goal without it. The steps that set it are better left out. */
#ifndef MX_PASS_DOOM_H
#define MX_PASS_DOOM_H

#include "engine/pass/undo.h"

/* A literal of a latch that keeps itself and rules out the goal, when the latches in `fixed` have
 * those values; or false. */
mx_term mx_find_doom(const mx_problem *problem, const mx_map *fixed);

/* The latch of such a literal, and the value that it has outside the trap. */
mx_term mx_doom_latch(const mx_terms *terms, mx_term doom);
mx_term mx_doom_escape(const mx_terms *terms, mx_term doom);

/* Finds one that the problem does not start in, and removes it. Returns it, or false. */
mx_term mx_cut_doom(mx_problem *problem, mx_undo *undo);

#endif
