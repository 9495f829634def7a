/* Removes the latch bits that never change. */
#ifndef MX_PASS_CONSTANTS_H
#define MX_PASS_CONSTANTS_H

#include "engine/pass/circuit.h"

/* Records their values as facts in `undo`. */
void mx_remove_constant_bits(mx_circuit *circuit, mx_undo *undo);

/* A new array, by node: MX_LOW or MX_HIGH where `known` literals of sources decide it, and
 * otherwise MX_EITHER. */
uint8_t *mx_simulate_ternary(const mx_circuit *circuit, const mx_list *known);
uint8_t mx_ternary_value(const uint8_t *values, mx_lit lit);

#endif
