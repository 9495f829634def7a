/* The monitor of a temporal formula. A system's run violates the formula just if, with some values
 * of the tableau's variables, it keeps `init` and `trans`, meets `goal`, and meets each `fairness`
 * infinitely often. Unless the formula is an invariant, the run must also be infinite. */
#ifndef MX_MODEL_TABLEAU_H
#define MX_MODEL_TABLEAU_H

#include "engine/model/ltl.h"

/* Owns its lists. */
typedef struct {
    mx_list variables;
    mx_term init, trans, goal;
    mx_list fairness;
} mx_tableau;

/* Gives the Boolean variable that is to have this name. */
typedef mx_term mx_tableau_namer(void *context, const char *name);

void mx_tableau_init(mx_tableau *tableau, mx_terms *terms, const mx_ltl *formula,
                     mx_tableau_namer *namer, void *context);
void mx_tableau_clear(mx_tableau *tableau);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_tableau, mx_tableau_clear)

#endif
