/* Recovers guarded commands from a problem, by its structure. */
#ifndef MX_PASS_COMMANDS_H
#define MX_PASS_COMMANDS_H

#include "engine/model/guarded.h"
#include "engine/pass/problem.h"

/* How far the commands may be a guess, after bolder ones have failed. */
typedef enum { MX_DROP_GUARDS, MX_KEEP_GUARDS, MX_GUESS_NOTHING } mx_caution;

/* New commands over the problem's latches, or NULL if it has no such structure. In a protocol the
 * inputs are guarded actions, and without one nothing changes. */
mx_guarded *mx_recover_commands(const mx_problem *problem, mx_caution caution, bool needs_protocol);

/* The same for any problem: one open command. */
mx_guarded *mx_whole_command(const mx_problem *problem);

#endif
