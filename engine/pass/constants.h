/* Removes the latch bits that never change. */
#ifndef MX_PASS_CONSTANTS_H
#define MX_PASS_CONSTANTS_H

#include "engine/pass/circuit.h"

/* Records their values as facts in `undo`. */
void mx_remove_constant_bits(mx_circuit *circuit, mx_undo *undo);

#endif
