/* Substitution into large terms, one variable after another. As in a spreadsheet, a change makes
 * only the terms that depend on it be worked out again. */
#ifndef MX_MODEL_SHEET_H
#define MX_MODEL_SHEET_H

#include "engine/model/term.h"

/* Gives `term` on other operands. */
typedef mx_term (*mx_rewriter)(mx_terms *terms, mx_term term, const mx_term *args);

typedef struct {
    mx_terms *terms; /* borrowed */
    mx_rewriter rewrite;
    mx_list cells;            /* the terms, operands first */
    mx_map positions;         /* from a term to its place among them, plus one */
    mx_list operands, starts; /* each cell's, as places */
    mx_list values;
    mx_list changed; /* by place: the update in which its value last did */
    uint32_t update, first_stale;
} mx_sheet;

/* Each term starts as its own value. */
void mx_sheet_init(mx_sheet *sheet, mx_terms *terms, const mx_list *roots, mx_rewriter rewrite);
void mx_sheet_clear(mx_sheet *sheet);

/* Does nothing if no root has the variable. */
void mx_sheet_set(mx_sheet *sheet, mx_term variable, mx_term value);
/* Replaces `values` with those of `roots`, which must be in the sheet. */
void mx_sheet_read(mx_sheet *sheet, const mx_list *roots, mx_list *values);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_sheet, mx_sheet_clear)

#endif
