/* Values are terms in a normal form, so that equal values are equal handles unless one has
 * MX_HAS_INEXACT. An array is a constant array of its commonest element, under stores in the order
 * of their indices. */
#ifndef MX_MODEL_VALUE_H
#define MX_MODEL_VALUE_H

#include "engine/model/term.h"

/* The value that stands in wherever any would do. */
mx_term mx_value_default(mx_terms *terms, const mx_sort *sort);

/* The value at `position`, in a sort that mx_sort_count counts; and the reverse. */
mx_term mx_value_at(mx_terms *terms, const mx_sort *sort, uint32_t position);
uint32_t mx_value_position(const mx_terms *terms, mx_term value);

/* Puts the stores of an array value into `cells`, by index, and returns its other element. */
mx_term mx_value_cells(const mx_terms *terms, mx_term array, mx_map *cells);
/* The array with `cells`, and `otherwise` at every other index. */
mx_term mx_value_array(mx_terms *terms, const mx_sort *sort, const mx_map *cells,
                       mx_term otherwise);

#endif
