/* The `:keyword value` pairs of define-system and check-system. */
#ifndef MX_READ_ATTRIBUTES_H
#define MX_READ_ATTRIBUTES_H

#include "engine/read/reader.h"

/* Checks that the items after the command's name are pairs whose keywords are in `once` or
 * `repeated`, both ended by NULL, and that none of `once` is there twice. */
bool mx_check_attributes(mx_reader *reader, const mx_sexp *command, const char *const *once,
                         const char *const *repeated);

/* The value of the first `keyword` after the value `previous`, or from the start if that is NULL.
 * NULL if there is none. */
const mx_sexp *mx_next_attribute(const mx_sexp *command, const char *keyword,
                                 const mx_sexp *previous);

#endif
