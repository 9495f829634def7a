/* Terms to and from Z3. The context keeps every AST until it is deleted. */
#ifndef MX_SOLVER_Z3_TERMS_H
#define MX_SOLVER_Z3_TERMS_H

#include "engine/solver/backend.h"

#include <z3.h>

typedef struct mx_z3 {
    Z3_context context;
    mx_terms *terms;
    mx_map position_of; /* from a term to its place in `asts`, plus one */
    GPtrArray *asts;
    GHashTable *z3_sorts, *own_sorts; /* each to the other kind */
    GHashTable *functions;            /* from a symbol to its Z3_func_decl */
    GHashTable *symbols;              /* from a Z3_func_decl to a term that has it at the top */
    uint32_t element_count;
} mx_z3;

/* The context's Z3, started if need be. */
mx_z3 *mx_z3_of(mx_context *context);

/* NULL if Z3 has no such sort or term. */
Z3_sort mx_z3_sort(mx_z3 *z3, const mx_sort *sort);
Z3_ast mx_z3_export(mx_z3 *z3, mx_term term);
/* Makes `ast` the translation of `term`. */
void mx_z3_bind(mx_z3 *z3, mx_term term, Z3_ast ast);

/* MX_NO_TERM if the model's terms cannot express it. Bound variable i becomes item i of `bound`,
 * and `model` gives the content of arrays that are functions; both may be NULL. */
mx_term mx_z3_import(mx_z3 *z3, Z3_ast ast, const mx_list *bound, Z3_model model);

#endif
