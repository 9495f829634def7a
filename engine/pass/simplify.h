/* Local rewriting of terms into equal, smaller ones. It never decides a division by zero. */
#ifndef MX_PASS_SIMPLIFY_H
#define MX_PASS_SIMPLIFY_H

#include "engine/model/term.h"

/* Replaces terms as `replacements` says and simplifies on the way up. The map also serves as the
 * memo. */
mx_term mx_simplify(mx_terms *terms, mx_term root, mx_map *replacements);

/* `term` on other operands, which are simple already. */
mx_term mx_simplify_node(mx_terms *terms, mx_term term, const mx_term *args);

/* These build a simple term from simple ones. */
mx_term mx_simple_and(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_simple_or(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_simple_ite(mx_terms *terms, mx_term condition, mx_term then, mx_term otherwise);
mx_term mx_simple_equal(mx_terms *terms, mx_term a, mx_term b);
mx_term mx_simple_all(mx_terms *terms, const mx_list *parts);

#endif
