/* Temporal formulas as people type them: G (req -> F {(= state done)}). */
#ifndef MX_READ_INFIX_H
#define MX_READ_INFIX_H

#include "engine/read/reader.h"

/* The length of the first formula in a list with commas between them. */
size_t mx_infix_length(const char *list);

/* Reads UTF-8 text, with the reader's variables in scope. The script owns the result. On failure it
 * is NULL, and the text at fault runs from the offset of the reader's fault to `*fault_end`. */
const mx_ltl *mx_read_infix(mx_reader *reader, const char *text, uint32_t *fault_end);

#endif
