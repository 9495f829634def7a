/* Horn clauses through Z3's fixedpoint API. */
#include "engine/solver/horn.h"
#include "engine/solver/z3_terms.h"

/* Spacer's levels count the query's own predicates as well as transitions. */
enum { LEVELS_BEFORE_FIRST_STATE = 2 };

typedef struct {
    mx_z3 *z3;
    const mx_horn *horn;
    Z3_fixedpoint solver;
    GPtrArray *variables; /* x, y and i */
    int64_t levels_done;
} horn_run;

static void on_level(void *context)
{
    horn_run *run = context;
    run->horn->on_safe_depth(run->horn->listener,
                             MAX(-1, run->levels_done - LEVELS_BEFORE_FIRST_STATE));
    run->levels_done++;
}

static void configure(const horn_run *run)
{
    /* These would remove or reshape the predicate whose definition we need. */
    static const char *const off[] = {
        "xform.slice",        "xform.inline_linear",    "xform.inline_eager",
        "xform.coi",          "xform.compress_unbound", "xform.subsumption_checker",
        "datalog.subsumption"};
    Z3_context context = run->z3->context;
    Z3_params params = Z3_mk_params(context);
    Z3_params_inc_ref(context, params);
    Z3_params_set_symbol(context, params, Z3_mk_string_symbol(context, "engine"),
                         Z3_mk_string_symbol(context, "spacer"));
    for (size_t i = 0; i < G_N_ELEMENTS(off); i++)
        Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, off[i]), false);
    if (run->horn->bound >= 0)
        Z3_params_set_uint(
            context, params, Z3_mk_string_symbol(context, "spacer.max_level"),
            (unsigned)MIN(run->horn->bound + LEVELS_BEFORE_FIRST_STATE + 1, INT32_MAX));
    Z3_fixedpoint_set_params(context, run->solver, params);
    Z3_params_dec_ref(context, params);
}

static bool add_rule(const horn_run *run, Z3_ast premise, mx_term condition, Z3_ast conclusion)
{
    Z3_context context = run->z3->context;
    Z3_ast body = mx_z3_export(run->z3, condition);
    if (!body)
        return false;
    if (premise)
        body = Z3_mk_and(context, 2, (Z3_ast[]){premise, body});
    Z3_ast rule = Z3_mk_implies(context, body, conclusion);
    if (run->variables->len)
        rule = Z3_mk_forall_const(context, 0, run->variables->len, (Z3_app *)run->variables->pdata,
                                  0, NULL, rule);
    Z3_fixedpoint_add_rule(context, run->solver, rule, NULL);
    return Z3_get_error_code(context) == Z3_OK;
}

static mx_answer solve(horn_run *run, mx_term *invariant)
{
    Z3_context context = run->z3->context;
    const mx_horn *horn = run->horn;
    const mx_list *lists[] = {horn->current, horn->following, horn->inputs};
    g_autoptr(GPtrArray) sorts = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (uint32_t j = 0; j < lists[i]->count; j++) {
            Z3_ast variable = mx_z3_export(run->z3, lists[i]->items[j]);
            if (!variable)
                return MX_UNKNOWN;
            g_ptr_array_add(run->variables, variable);
            g_ptr_array_add(sorts, Z3_get_sort(context, variable));
        }
    }
    unsigned arity = horn->current->count;
    Z3_sort boolean = Z3_mk_bool_sort(context);
    Z3_func_decl reached =
        Z3_mk_fresh_func_decl(context, "reached", arity, (Z3_sort *)sorts->pdata, boolean);
    Z3_func_decl found = Z3_mk_fresh_func_decl(context, "found", 0, NULL, boolean);
    Z3_fixedpoint_register_relation(context, run->solver, reached);
    Z3_fixedpoint_register_relation(context, run->solver, found);
    Z3_ast *variables = (Z3_ast *)run->variables->pdata;
    Z3_ast now = Z3_mk_app(context, reached, arity, variables);
    Z3_ast then = arity ? Z3_mk_app(context, reached, arity, variables + arity) : now;
    if (!add_rule(run, NULL, horn->init, now) || !add_rule(run, now, horn->step, then) ||
        !add_rule(run, now, horn->goal, Z3_mk_app(context, found, 0, NULL)))
        return MX_UNKNOWN;
    Z3_fixedpoint_add_callback(context, run->solver, run, NULL, NULL, on_level);
    Z3_lbool answer = Z3_fixedpoint_query_relations(context, run->solver, 1, &found);
    if (answer != Z3_L_FALSE)
        return answer == Z3_L_TRUE ? MX_SAT : MX_UNKNOWN;
    *invariant =
        mx_z3_import(run->z3, Z3_fixedpoint_get_cover_delta(context, run->solver, -1, reached),
                     horn->current, NULL);
    return *invariant ? MX_UNSAT : MX_UNKNOWN;
}

mx_answer mx_horn_solve(mx_context *context, const mx_horn *horn, mx_term *invariant)
{
    mx_z3 *z3 = mx_z3_of(context);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    horn_run run = {z3, horn, Z3_mk_fixedpoint(z3->context), variables, 0};
    Z3_fixedpoint_inc_ref(z3->context, run.solver);
    configure(&run);
    mx_answer answer = solve(&run, invariant);
    Z3_fixedpoint_dec_ref(z3->context, run.solver);
    return answer;
}
