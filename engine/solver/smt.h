/* Incremental SMT solving over the model's terms. Only this folder knows which solver does it. */
#ifndef MX_SOLVER_SMT_H
#define MX_SOLVER_SMT_H

#include "engine/model/evaluate.h"
#include "engine/model/features.h"
#include "engine/solver/sat.h"

/* What the solvers of one search, or of one check, share. It must outlive them. Making one is
 * cheap; the SMT solver starts when it is first needed. */
typedef struct mx_context mx_context;
typedef struct mx_smt mx_smt;

const char *mx_smt_version(void);

/* A solver that a job can name. */
typedef struct mx_solver {
    const char *name;
    /* A socket to a new process that speaks SMT-LIB, or -1. NULL for the linked Z3. */
    int (*start)(const struct mx_solver *solver);
} mx_solver;

/* From here on, in this process and its forks, `searcher` gets every formula of a search and
 * `checker` every other one. NULL leaves the choice to mx_smt_new. Borrows both for good. */
void mx_smt_choose(const mx_solver *searcher, const mx_solver *checker);
const mx_solver *mx_smt_searcher(void);
const mx_solver *mx_smt_checker(void);

mx_context *mx_context_new(mx_terms *terms);
/* The same for an engine, with the solvers tuned for its many queries. */
mx_context *mx_search_context_new(mx_terms *terms);
void mx_context_free(mx_context *context);
/* Computes with algebraic numbers for an evaluator. */
mx_oracle mx_context_oracle(mx_context *context);

/* A solver for formulas with at most these features. Unless one was chosen, that is a SAT solver
 * if they all have circuits, and Z3 otherwise. */
mx_smt *mx_smt_new(mx_context *context, unsigned features);
void mx_smt_free(mx_smt *smt);

void mx_smt_assert(mx_smt *smt, mx_term formula);
/* Assumptions are any formulas, and hold for this check alone. */
mx_answer mx_smt_check(mx_smt *smt, const mx_term *assumptions, uint32_t count);

/* Whether a spot check finds the formulas so far to be encoded as they should be. */
bool mx_smt_audit(mx_smt *smt);

/* These speak of the last check, and need it to be the last call that changed the solver. */

/* After MX_UNSAT: whether this assumption was needed. */
bool mx_smt_needed(mx_smt *smt, mx_term assumption);
/* After MX_SAT: the value of a variable, or of what mx_evaluator calls rigid. MX_NO_TERM if the
 * solver's value cannot be written as a term. */
mx_term mx_smt_value(mx_smt *smt, mx_term term);
/* mx_smt_value, as an evaluator's chooser. */
mx_oracle mx_smt_chooser(mx_smt *smt);
/* After MX_SAT, for a `formula` that the model satisfies: one that it also satisfies and that
 * implies `formula` for some values of `variables`. Some of them may be left in it. */
mx_term mx_smt_project(mx_smt *smt, const mx_list *variables, mx_term formula);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_context, mx_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_smt, mx_smt_free)

#endif
