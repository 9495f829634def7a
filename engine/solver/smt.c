#include "engine/solver/backend.h"

/* A process serves one job, so this is set once, like its sandbox. */
static struct {
    const mx_solver *searcher, *checker;
} chosen;

void mx_smt_choose(const mx_solver *searcher, const mx_solver *checker)
{
    chosen.searcher = searcher;
    chosen.checker = checker;
}

const mx_solver *mx_smt_searcher(void)
{
    return chosen.searcher;
}

const mx_solver *mx_smt_checker(void)
{
    return chosen.checker;
}

mx_context *mx_context_new(mx_terms *terms)
{
    mx_context *context = g_new0(mx_context, 1);
    context->terms = terms;
    return context;
}

mx_context *mx_search_context_new(mx_terms *terms)
{
    mx_context *context = mx_context_new(terms);
    context->is_for_search = true;
    return context;
}

void mx_context_free(mx_context *context)
{
    if (context)
        mx_z3_free(context->z3);
    g_free(context);
}

mx_oracle mx_context_oracle(mx_context *context)
{
    return (mx_oracle){mx_z3_compute, context};
}

mx_smt *mx_smt_new(mx_context *context, unsigned features)
{
    const mx_solver *solver = context->is_for_search ? chosen.searcher : chosen.checker;
    if (solver && solver->start)
        return mx_smt_process_new(context, solver, features);
    return solver || (features & MX_USES_NO_CIRCUIT) ? mx_smt_z3_new(context, features)
                                                     : mx_smt_bits_new(context);
}

void mx_smt_free(mx_smt *smt)
{
    if (smt)
        smt->backend->free(smt);
}

void mx_smt_assert(mx_smt *smt, mx_term formula)
{
    if (formula != MX_TRUE)
        smt->backend->add(smt, formula);
}

mx_answer mx_smt_check(mx_smt *smt, const mx_term *assumptions, uint32_t count)
{
    return smt->backend->check(smt, assumptions, count);
}

bool mx_smt_audit(mx_smt *smt)
{
    return !smt->backend->audit || smt->backend->audit(smt);
}

bool mx_smt_needed(mx_smt *smt, mx_term assumption)
{
    return smt->backend->needed(smt, assumption);
}

mx_term mx_smt_value(mx_smt *smt, mx_term term)
{
    return smt->backend->value(smt, term);
}

static mx_term choose(void *smt, mx_term ground)
{
    return mx_smt_value(smt, ground);
}

mx_oracle mx_smt_chooser(mx_smt *smt)
{
    return (mx_oracle){choose, smt};
}

mx_term mx_smt_project(mx_smt *smt, const mx_list *variables, mx_term formula)
{
    mx_term projected = smt->backend->project && variables->count
                            ? smt->backend->project(smt, variables, formula)
                            : MX_NO_TERM;
    return projected ? projected : formula;
}
