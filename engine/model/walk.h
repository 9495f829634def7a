/* Walks over terms. Inputs nest hundreds of thousands deep, so none of them recurses. */
#ifndef MX_MODEL_WALK_H
#define MX_MODEL_WALK_H

#include "engine/model/term.h"

/* Gives a term's result from those of its operands. Zero stops the walk. */
typedef uint32_t (*mx_visitor)(void *context, mx_term term, const uint32_t *results);

/* Visits each term under `root` that `done` has no result for, operands first, and records the
 * results in `done`. Returns the root's, or zero if the walk was stopped. */
uint32_t mx_walk(const mx_terms *terms, mx_term root, mx_map *done, mx_visitor visit,
                 void *context);

/* Replaces terms as `replacements` says, all at once. The map also serves as the memo. */
mx_term mx_substitute(mx_terms *terms, mx_term root, mx_map *replacements);

/* Appends the terms under `root` that `seen` lacks, operands first, and adds them to `seen`. */
void mx_subterms(const mx_terms *terms, mx_term root, mx_map *seen, mx_list *found);
/* The same, keeping only variables, primed or not. */
void mx_variables(const mx_terms *terms, mx_term root, mx_map *seen, mx_list *found);

/* Appends the conjuncts of `root`, each once, looking through `and` and negated `or`. */
void mx_conjuncts(mx_terms *terms, mx_term root, mx_list *found);

#endif
