/* Bit-blasting: terms to gates. It serves the terms that lack MX_USES_NO_CIRCUIT.
 *
 * A bit-vector's lowest bit comes first, an enumeration is its value's position in binary, and an
 * array is its cells in the order of their indices. */
#ifndef MX_SOLVER_BLAST_H
#define MX_SOLVER_BLAST_H

#include "engine/model/term.h"
#include "engine/solver/aig.h"

/* Borrows the terms and the graph. */
typedef struct {
    mx_terms *terms;
    mx_aig *aig;
    mx_map start; /* from a term to where its bits start in `bits`, plus one */
    mx_list bits;
    mx_list new_variables;
} mx_blaster;

void mx_blaster_clear(mx_blaster *blaster);

/* The term's mx_sort_bit_count literals, which last until the next call. A variable gets new
 * sources the first time. */
const mx_lit *mx_blast(mx_blaster *blaster, mx_term term);

/* Gives a variable these bits in place of new sources. */
void mx_blast_bind(mx_blaster *blaster, mx_term variable, const mx_lit *bits);

/* What keeps the enumerations among the variables met since the last call from codes that are no
 * value. Whoever solves must require it. */
mx_lit mx_blast_ranges(mx_blaster *blaster);

/* The value that `bits`, each 0 or 1, encode. */
mx_term mx_bits_to_value(mx_terms *terms, const mx_sort *sort, const uint32_t *bits);

/* A formula that holds when `term` has `value` as its bit at `position`. */
mx_term mx_bit_test(mx_terms *terms, mx_term term, uint32_t position, bool value);

#endif
