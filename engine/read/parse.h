/* From bytes to a list of commands. What these build lives in `arena`. `source` ends with a NUL
 * at `length`, and has no byte-order mark. */
#ifndef MX_READ_PARSE_H
#define MX_READ_PARSE_H

#include "engine/read/syntax.h"

bool mx_parse_text(mx_arena *arena, const char *source, size_t length, mx_sexp *commands,
                   mx_fault *fault);

/* MoXI JSON, as the commands that MoXI text would have. */
bool mx_parse_json(mx_arena *arena, const char *source, size_t length, mx_sexp *commands,
                   mx_fault *fault);

/* Any JSON document, to any depth. Numbers keep their digits; true, false and null are symbols. */
bool mx_parse_raw_json(mx_arena *arena, const char *source, size_t length, mx_sexp *document,
                       mx_fault *fault);

#endif
