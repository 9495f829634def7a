/* The meaning of the operators on Booleans, numbers and bit-vectors, as SMT-LIB defines it. */
#ifndef MX_MODEL_FOLD_H
#define MX_MODEL_FOLD_H

#include "engine/model/term.h"

/* The value of `node`'s operator on `node.args`, which are all atoms. MX_NO_TERM for the operators
 * of other theories and for division by zero, which SMT-LIB leaves open. */
mx_term mx_fold(mx_terms *terms, mx_node node);

#endif
