/* What a formula contains. Engines and solvers are chosen by this, never by `set-logic`. */
#ifndef MX_MODEL_FEATURES_H
#define MX_MODEL_FEATURES_H

#include "engine/model/term.h"

enum {
    MX_USES_BITS = 1 << 0,
    MX_USES_INTEGERS = 1 << 1,
    MX_USES_REALS = 1 << 2,
    MX_USES_NONLINEAR = 1 << 3,
    MX_USES_ARRAYS = 1 << 4,
    MX_USES_DATATYPES = 1 << 5,  /* other than enumerations */
    MX_USES_DECLARED = 1 << 6,   /* sorts or functions */
    MX_USES_WIDE_WORDS = 1 << 7, /* variables of 32 bits or more */
    MX_USES_NO_CIRCUIT = 1 << 8, /* something that has no encoding as a circuit of sensible size */
};

/* The bits that encode a value in a circuit, or 0 for infinite sorts and large arrays. */
uint32_t mx_sort_bit_count(const mx_sort *sort);

/* The features of the terms under `root` that `seen` lacks; adds them to `seen`. */
unsigned mx_features_of(const mx_terms *terms, mx_term root, mx_map *seen);

#endif
