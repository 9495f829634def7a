/* VMT's temporal operators, ltl.G and the like. They are read as functions, and the term that
 * results is then taken apart. */
#ifndef MX_READ_VMT_LTL_H
#define MX_READ_VMT_LTL_H

#include "engine/read/reader.h"

/* Declares them, and maps each one's symbol, counted from 1, to something other than 0. */
void mx_vmt_declare_operators(mx_reader *reader, mx_map *operators);
void mx_vmt_forget_operators(mx_reader *reader);

bool mx_vmt_is_temporal(const mx_terms *terms, const mx_map *operators, mx_term term);

/* The script owns it. NULL sets the reader's fault, at `at`. */
const mx_ltl *mx_vmt_formula(mx_reader *reader, const mx_sexp *at, const mx_map *operators,
                             mx_term term);

#endif
