/* Copies of terms that any SMT-LIB solver reads. A task's names may be reserved words, operators of
 * some solver's own theory, or hold any character, so each symbol, sort, constructor and selector
 * gets a numbered name. Each instance of a sort with parameters becomes a sort of its own. */
#ifndef MX_SOLVER_PORTABLE_H
#define MX_SOLVER_PORTABLE_H

#include "engine/model/term.h"

/* Borrows `from` and owns the rest. */
typedef struct {
    mx_terms *from;
    mx_terms *terms;  /* holds the copies */
    GPtrArray *sorts; /* the copies, by the original's id - 1 */
    mx_map copies;
    mx_map symbols; /* from the index + 1 of an original symbol to its copy */
} mx_portable;

/* What a script has declared so far. All zeros is nothing. */
typedef struct {
    mx_map terms;   /* the copies that it can mention */
    mx_map sorts;   /* by a copy's id */
    mx_map symbols; /* by a copy's index + 1 */
    mx_list fields; /* those of `terms` that select a field */
} mx_declared;

void mx_declared_clear(mx_declared *declared);

void mx_portable_init(mx_portable *portable, mx_terms *from);
void mx_portable_clear(mx_portable *portable);

/* Calls the copy of `variable` vNUMBER.NAME@STATE. */
void mx_portable_name(mx_portable *portable, mx_term variable, uint32_t number, const char *name,
                      uint32_t state);

const mx_sort *mx_portable_sort(mx_portable *portable, const mx_sort *sort);

/* A state variable that has no name gets a number. MX_NO_TERM if SMT-LIB cannot write the term: an
 * algebraic number, or an element of a declared sort that `copies` lacks. */
mx_term mx_portable_copy(mx_portable *portable, mx_term term);

/* Appends the declarations of the sorts and symbols under these copies that `declared` lacks, and
 * adds them to it. */
void mx_portable_declare(GString *out, const mx_portable *portable, const mx_list *copies,
                         mx_declared *declared);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_declared, mx_declared_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_portable, mx_portable_clear)

#endif
