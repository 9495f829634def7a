/* A trap is a set of states that no run leaves and that holds no goal, such as the flag that a
 * translator raises for good on an illegal step. Steps into one need not be searched. */
#ifndef MX_PASS_TRAPS_H
#define MX_PASS_TRAPS_H

#include "engine/pass/circuit.h"

/* Forbids the steps into each trap that it finds, and records the trap in `undo`. */
void mx_avoid_traps(mx_circuit *circuit, mx_undo *undo);

#endif
