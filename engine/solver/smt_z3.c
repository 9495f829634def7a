/* Every theory, solved by Z3. */
#include "engine/solver/z3_terms.h"

#include <z3_spacer.h>

typedef struct {
    mx_smt base;
    mx_z3 *z3;
    /* Z3's complete method for nonlinear reals is not incremental, so there each check starts
     * afresh from `facts`. */
    bool starts_afresh;
    GPtrArray *facts;
    Z3_solver solver;
    Z3_model model;
    GHashTable *core;
    bool is_broken; /* a formula was lost, so no answer can be trusted */
} z3_solver;

const char *mx_smt_version(void)
{
    return Z3_get_full_version();
}

static void add(mx_smt *smt, mx_term formula)
{
    z3_solver *self = (z3_solver *)smt;
    Z3_ast ast = mx_z3_export(self->z3, formula);
    if (ast && self->starts_afresh)
        g_ptr_array_add(self->facts, ast);
    else if (ast)
        Z3_solver_assert(self->z3->context, self->solver, ast);
    self->is_broken |= !ast || Z3_get_error_code(self->z3->context) != Z3_OK;
}

static void forget_answer(z3_solver *self)
{
    if (self->model)
        Z3_model_dec_ref(self->z3->context, self->model);
    self->model = NULL;
    g_clear_pointer(&self->core, g_hash_table_unref);
}

static Z3_lbool check_afresh(const z3_solver *self, const GPtrArray *assumed)
{
    Z3_context context = self->z3->context;
    Z3_solver_reset(context, self->solver);
    for (guint i = 0; i < self->facts->len + assumed->len; i++)
        Z3_solver_assert(context, self->solver,
                         i < assumed->len ? assumed->pdata[i]
                                          : self->facts->pdata[i - assumed->len]);
    return Z3_solver_check(context, self->solver);
}

static mx_answer check(mx_smt *smt, const mx_term *assumptions, uint32_t count)
{
    z3_solver *self = (z3_solver *)smt;
    forget_answer(self);
    g_autoptr(GPtrArray) assumed = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++) {
        Z3_ast ast = mx_z3_export(self->z3, assumptions[i]);
        if (!ast)
            return MX_UNKNOWN;
        g_ptr_array_add(assumed, ast);
    }
    if (self->is_broken)
        return MX_UNKNOWN;

    Z3_lbool answer = self->starts_afresh
                          ? check_afresh(self, assumed)
                          : Z3_solver_check_assumptions(self->z3->context, self->solver,
                                                        assumed->len, (Z3_ast *)assumed->pdata);
    if (Z3_get_error_code(self->z3->context) != Z3_OK)
        return MX_UNKNOWN;
    return answer == Z3_L_TRUE ? MX_SAT : answer == Z3_L_FALSE ? MX_UNSAT : MX_UNKNOWN;
}

static bool needed(mx_smt *smt, mx_term assumption)
{
    z3_solver *self = (z3_solver *)smt;
    Z3_context context = self->z3->context;
    if (self->starts_afresh)
        return true;
    if (!self->core) {
        Z3_ast_vector core = Z3_solver_get_unsat_core(context, self->solver);
        Z3_ast_vector_inc_ref(context, core);
        self->core = g_hash_table_new(NULL, NULL);
        for (unsigned i = 0; i < Z3_ast_vector_size(context, core); i++)
            g_hash_table_add(self->core, Z3_ast_vector_get(context, core, i));
        Z3_ast_vector_dec_ref(context, core);
    }
    return g_hash_table_contains(self->core, mx_z3_export(self->z3, assumption));
}

static Z3_model model_of(z3_solver *self)
{
    if (!self->model) {
        self->model = Z3_solver_get_model(self->z3->context, self->solver);
        if (self->model)
            Z3_model_inc_ref(self->z3->context, self->model);
    }
    return self->model;
}

/* The normal form of a value, or MX_NO_TERM if `ast` is none. */
static mx_term import_value(mx_z3 *z3, Z3_ast ast, Z3_model model)
{
    mx_term term = mx_z3_import(z3, ast, NULL, model);
    if (!term || mx_node_of(z3->terms, term).arity == 0)
        return term && !mx_has(z3->terms, term, MX_HAS_SYMBOL) ? term : MX_NO_TERM;
    g_auto(mx_map) open = {0};
    g_auto(mx_evaluator) evaluator = {.terms = z3->terms, .rigid = &open};
    mx_term value = mx_evaluate(&evaluator, term);
    return open.count ? MX_NO_TERM : value;
}

static mx_term value(mx_smt *smt, mx_term term)
{
    z3_solver *self = (z3_solver *)smt;
    Z3_ast ast = mx_z3_export(self->z3, term), result = NULL;
    Z3_model model = model_of(self);
    if (!ast || !model || !Z3_model_eval(self->z3->context, model, ast, true, &result))
        return MX_NO_TERM;
    return import_value(self->z3, result, model);
}

static mx_term project(mx_smt *smt, const mx_list *variables, mx_term formula)
{
    z3_solver *self = (z3_solver *)smt;
    Z3_context context = self->z3->context;
    Z3_ast body = mx_z3_export(self->z3, formula);
    if (!body || !model_of(self))
        return MX_NO_TERM;
    g_autofree Z3_app *bound = g_new(Z3_app, variables->count);
    for (uint32_t i = 0; i < variables->count; i++)
        bound[i] = Z3_to_app(context, mx_z3_export(self->z3, variables->items[i]));
    return mx_z3_import(self->z3,
                        Z3_qe_model_project(context, self->model, variables->count, bound, body),
                        NULL, NULL);
}

static void release(mx_smt *smt)
{
    z3_solver *self = (z3_solver *)smt;
    forget_answer(self);
    Z3_solver_dec_ref(self->z3->context, self->solver);
    g_ptr_array_unref(self->facts);
    g_free(self);
}

/* Z3's older simplex is the quicker on many small queries. Checks of evidence keep the default, so
 * a proof in linear arithmetic has passed both. */
static void use_older_simplex(const z3_solver *self)
{
    Z3_context context = self->z3->context;
    Z3_params params = Z3_mk_params(context);
    Z3_params_inc_ref(context, params);
    Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "arith.solver"), 2);
    Z3_solver_set_params(context, self->solver, params);
    Z3_params_dec_ref(context, params);
}

mx_smt *mx_smt_z3_new(mx_context *context, unsigned features)
{
    static const mx_backend backend = {add, check, needed, value, project, release, NULL};
    z3_solver *self = g_new0(z3_solver, 1);
    self->base.backend = &backend;
    self->z3 = mx_z3_of(context);
    self->facts = g_ptr_array_new();
    self->starts_afresh = features & MX_USES_NONLINEAR;
    self->solver = (self->starts_afresh ? Z3_mk_solver : Z3_mk_simple_solver)(self->z3->context);
    Z3_solver_inc_ref(self->z3->context, self->solver);
    if (context->is_for_search && !self->starts_afresh)
        use_older_simplex(self);
    return &self->base;
}

mx_term mx_z3_compute(void *context, mx_term ground)
{
    mx_z3 *z3 = mx_z3_of(context);
    Z3_ast ast = mx_z3_export(z3, ground);
    return ast ? import_value(z3, Z3_simplify(z3->context, ast), NULL) : MX_NO_TERM;
}
