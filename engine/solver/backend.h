/* What a solver behind smt.h provides. */
#ifndef MX_SOLVER_BACKEND_H
#define MX_SOLVER_BACKEND_H

#include "engine/solver/smt.h"

typedef struct {
    void (*add)(mx_smt *smt, mx_term formula);
    mx_answer (*check)(mx_smt *smt, const mx_term *assumptions, uint32_t count);
    bool (*needed)(mx_smt *smt, mx_term assumption);
    mx_term (*value)(mx_smt *smt, mx_term term);
    /* Optional, and may give MX_NO_TERM. */
    mx_term (*project)(mx_smt *smt, const mx_list *variables, mx_term formula);
    void (*free)(mx_smt *smt);
    bool (*audit)(mx_smt *smt); /* optional */
} mx_backend;

/* The first member of each backend's own state. */
struct mx_smt {
    const mx_backend *backend;
};

struct mx_context {
    mx_terms *terms;
    bool is_for_search;
    struct mx_z3 *z3; /* NULL until needed */
};

mx_smt *mx_smt_bits_new(mx_context *context);
mx_smt *mx_smt_z3_new(mx_context *context, unsigned features);
mx_smt *mx_smt_process_new(mx_context *context, const mx_solver *solver, unsigned features);

mx_term mx_z3_compute(void *context, mx_term ground);
void mx_z3_free(struct mx_z3 *z3);

#endif
