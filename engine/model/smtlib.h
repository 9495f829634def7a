/* Terms as SMT-LIB text, without recursion. */
#ifndef MX_MODEL_SMTLIB_H
#define MX_MODEL_SMTLIB_H

#include "engine/model/flat.h"

typedef struct {
    mx_terms *terms;
    /* Gives the names of variables and rigid symbols. Optional for a value. */
    const mx_flat *flat;
    /* The term is a portable copy, for a solver. No name can clash with a `let`, and the Reals in a
     * constant array are written as (/ (- 1) 4): cvc5 takes no other spelling there. */
    bool is_portable;
} mx_style;

/* Appends a term, with `let` for what it uses more than once. */
void mx_write_term(GString *out, const mx_style *style, mx_term term);

/* Appends a value in full, without `let`. */
void mx_write_value(GString *out, mx_terms *terms, mx_term value);

#endif
