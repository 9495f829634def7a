/* Finite-state formulas, solved by bit-blasting. */
#include "engine/solver/audit.h"
#include "engine/solver/backend.h"
#include "engine/solver/blast.h"
#include "engine/solver/cnf.h"

typedef struct {
    mx_smt base;
    mx_aig aig;
    mx_blaster blaster;
    mx_cnf cnf;
} bits_solver;

static mx_lit literal_of(bits_solver *self, mx_term formula)
{
    mx_lit lit = *mx_blast(&self->blaster, formula);
    if (self->blaster.new_variables.count)
        mx_cnf_require(&self->cnf, mx_blast_ranges(&self->blaster));
    return lit;
}

static void add(mx_smt *smt, mx_term formula)
{
    bits_solver *self = (bits_solver *)smt;
    mx_cnf_require(&self->cnf, literal_of(self, formula));
}

static mx_answer check(mx_smt *smt, const mx_term *assumptions, uint32_t count)
{
    bits_solver *self = (bits_solver *)smt;
    g_auto(mx_list) lits = {0};
    for (uint32_t i = 0; i < count; i++)
        mx_list_push(&lits, literal_of(self, assumptions[i]));

    return mx_cnf_solve(&self->cnf, lits.items, lits.count);
}

static bool needed(mx_smt *smt, mx_term assumption)
{
    bits_solver *self = (bits_solver *)smt;
    return mx_sat_needed(self->cnf.sat, mx_cnf_encode(&self->cnf, literal_of(self, assumption)));
}

static mx_term value(mx_smt *smt, mx_term variable)
{
    bits_solver *self = (bits_solver *)smt;
    const mx_sort *sort = mx_sort_of(self->blaster.terms, variable);
    const mx_lit *lits = mx_blast(&self->blaster, variable);
    g_auto(mx_list) bits = {0};
    for (uint32_t i = 0; i < mx_sort_bit_count(sort); i++)
        mx_list_push(&bits, mx_cnf_value(&self->cnf, lits[i]));
    return mx_bits_to_value(self->blaster.terms, sort, bits.items);
}

static void release(mx_smt *smt)
{
    bits_solver *self = (bits_solver *)smt;
    mx_cnf_clear(&self->cnf);
    mx_blaster_clear(&self->blaster);
    mx_aig_clear(&self->aig);
    g_free(self);
}

static bool audit(mx_smt *smt)
{
    return mx_audit_blaster(&((bits_solver *)smt)->blaster);
}

mx_smt *mx_smt_bits_new(mx_context *context)
{
    static const mx_backend backend = {add, check, needed, value, NULL, release, audit};
    bits_solver *self = g_new0(bits_solver, 1);
    self->base.backend = &backend;
    mx_aig_init(&self->aig);
    self->blaster = (mx_blaster){.terms = context->terms, .aig = &self->aig};
    mx_cnf_init(&self->cnf, &self->aig);
    return &self->base;
}
