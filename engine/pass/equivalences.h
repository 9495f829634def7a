/* Merges the latch bits that are always equal, opposite or constant. */
#ifndef MX_PASS_EQUIVALENCES_H
#define MX_PASS_EQUIVALENCES_H

#include "engine/pass/circuit.h"

/* Records the equalities as facts in `undo`. Its effort is bounded; past that it changes nothing.
 */
void mx_merge_equivalent_bits(mx_circuit *circuit, mx_undo *undo);

#endif
