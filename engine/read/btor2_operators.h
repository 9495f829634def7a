/* Btor2's operators. A value of one bit is a Boolean, except inside an array. */
#ifndef MX_READ_BTOR2_OPERATORS_H
#define MX_READ_BTOR2_OPERATORS_H

#include "engine/model/term.h"
#include "engine/read/lines.h"

typedef enum {
    MX_BTOR2_WORDS,   /* of one width */
    MX_BTOR2_PRODUCT, /* the same, and worked out at twice that width */
    MX_BTOR2_BITS,    /* of one bit each */
    MX_BTOR2_ALIKE,   /* of any one sort */
    MX_BTOR2_CONCAT,
    MX_BTOR2_EXTEND,
    MX_BTOR2_SLICE,
    MX_BTOR2_CHOICE,
    MX_BTOR2_CELL, /* an array, an index and maybe an element */
} mx_btor2_signature;

typedef struct {
    const char *name;
    uint32_t operand_count;
    mx_btor2_signature takes;
    mx_op op;
    bool swaps, negates;
    /* In place of `op`. */
    mx_term (*unary)(mx_terms *, mx_term);
    mx_term (*binary)(mx_terms *, mx_term, mx_term);
    mx_term (*extend)(mx_terms *, mx_term, uint32_t);
} mx_btor2_operator;

/* NULL if there is none. */
const mx_btor2_operator *mx_btor2_operator_named(mx_word name);

/* How many numbers follow its operands. */
uint32_t mx_btor2_index_count(const mx_btor2_operator *row);

/* NULL if the operands and indices suit the operator, or else words for what it takes. */
const char *mx_btor2_misfit(mx_terms *terms, const mx_btor2_operator *row, const mx_term *operands,
                            const uint32_t *indices);
mx_term mx_btor2_apply(mx_terms *terms, const mx_btor2_operator *row, const mx_term *operands,
                       const uint32_t *indices);

/* A value's sort as Btor2 has it, which is never Bool. */
const mx_sort *mx_btor2_sort_of(mx_terms *terms, mx_term value);
/* From a Boolean to a bit-vector of one bit, and back. Other terms stay as they are. */
mx_term mx_btor2_word(mx_terms *terms, mx_term value);
mx_term mx_btor2_value(mx_terms *terms, mx_term word);
/* Every bit of a value, inverted. */
mx_term mx_btor2_invert(mx_terms *terms, mx_term value);

#endif
