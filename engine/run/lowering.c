/* A design has functions where MoXI has relations. What :inv defines becomes a wire, and what
 * :trans defines a next-state function. Any other next value is chosen by a new input. The rest of
 * the formulas then say whether a state is legal: one on the first state is guarded by a latch that
 * is high only there, and one on a transition is delayed by a latch, so the last state needs no
 * successor.
 *
 * What every query demands is a constraint. What only some demand goes into their properties, with
 * a latch to remember that it has held so far, so that no query can block another's path. */
#include "engine/run/lowering.h"

#include "engine/model/derived.h"
#include "engine/model/flat.h"
#include "engine/model/walk.h"
#include "engine/pass/solve.h"

/* A copy of a system, shared by the queries of one check that start in the same states. */
typedef struct {
    const mx_check *check;
    const mx_formula *current; /* NULL if they start in :init */
    mx_list variables;         /* the copies */
    mx_map definitions, functions, initial;
    mx_list legal; /* what holds in every state of its paths */
    /* Substitutions, in the order of their use. */
    mx_map copying, inlining, stepping, choosing;
    mx_map seen; /* in the search for primes */
} machine;

typedef struct {
    mx_design *design;
    mx_terms *terms;
    GPtrArray *machines;
    mx_map delays; /* from a condition to the latch that says it held a step ago */
    mx_obstacle obstacle;
    const char *format;
    mx_fault *fault;
    mx_map checked;
} lowering;

static bool check_term(lowering *lower, mx_term root, uint32_t offset, mx_list *rigids)
{
    g_auto(mx_list) found = {0};
    mx_subterms(lower->terms, root, &lower->checked, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        mx_term term = found.items[i];
        mx_node node = mx_node_of(lower->terms, term);
        if (node.op == MX_APPLY)
            return mx_fail(lower->fault, offset, "%s cannot express the declared function '%s'",
                           lower->format, mx_symbol_of(lower->terms, term)->name);
        const char *obstacle = lower->obstacle(lower->terms, term);
        if (obstacle)
            return mx_fail(lower->fault, offset, "%s cannot express this use of %s: %s",
                           lower->format, node.sort->text, obstacle);
        if (node.op == MX_VARIABLE && node.flags == MX_HAS_RIGID)
            mx_list_push(rigids, term);
    }
    return true;
}

static mx_term add_latch(lowering *lower, mx_term init)
{
    mx_signal *latch = mx_design_add_variable(lower->design, lower->design->states, "monitor",
                                              lower->terms->sorts.boolean);
    latch->init = init;
    return latch->term;
}

/* For the latch that was added last. */
static mx_term set_next(lowering *lower, mx_term next)
{
    mx_signal_at(lower->design->states, lower->design->states->len - 1)->next = next;
    return next;
}

/* Holds in the first state, and in each that follows one in which `condition` holds. */
static mx_term delayed(lowering *lower, mx_term condition)
{
    if (condition != MX_TRUE && !mx_map_get(&lower->delays, condition)) {
        mx_term broken = add_latch(lower, MX_FALSE);
        set_next(lower, mx_negate(lower->terms, condition));
        mx_map_put(&lower->delays, condition, mx_negate(lower->terms, broken));
    }
    return condition == MX_TRUE ? MX_TRUE : mx_map_get(&lower->delays, condition);
}

/* Holds once `event` has, in this state if `at_once` and otherwise from the next. */
static mx_term remembered(lowering *lower, mx_term event, bool at_once)
{
    mx_term flag = add_latch(lower, MX_FALSE);
    mx_term next = set_next(lower, mx_binary(lower->terms, MX_OR, flag, event));
    return at_once ? next : flag;
}

static mx_term without_primes(lowering *lower, machine *own, mx_term term)
{
    mx_terms *terms = lower->terms;
    term = mx_substitute(terms, term, &own->stepping);
    g_auto(mx_list) found = {0};
    mx_variables(terms, term, &own->seen, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        if (mx_op_of(terms, found.items[i]) != MX_NEXT)
            continue;
        const mx_symbol *symbol = mx_symbol_of(terms, found.items[i]);
        g_autofree char *name = g_strconcat(symbol->name, ".next", NULL);
        mx_map_put(&own->choosing, found.items[i], mx_variable_new(terms, name, symbol->sort));
    }
    return mx_substitute(terms, term, &own->choosing);
}

static mx_term inlined(lowering *lower, machine *own, mx_term term)
{
    return mx_substitute(lower->terms, mx_substitute(lower->terms, term, &own->copying),
                         &own->inlining);
}

static mx_term add_copy(lowering *lower, machine *own, mx_term variable, const char *name)
{
    mx_term copy = mx_variable_new(lower->terms, name, mx_sort_of(lower->terms, variable));
    mx_list_push(&own->variables, copy);
    mx_map_put(&own->copying, variable, copy);
    if (!mx_has(lower->terms, variable, MX_HAS_RIGID))
        mx_map_put(&own->copying, mx_next(lower->terms, variable), mx_next(lower->terms, copy));
    return copy;
}

/* Leaves out the assumptions, which are one query's. */
static mx_term conjoin_own(mx_terms *terms, const GArray *conjuncts)
{
    g_auto(mx_list) parts = {0};
    for (guint i = 0; i < conjuncts->len; i++)
        if (mx_conjunct_at(conjuncts, i)->formula.attribute != MX_ASSUMPTION)
            mx_list_push(&parts, mx_conjunct_at(conjuncts, i)->formula.term);
    return mx_all(terms, &parts);
}

static void solve_inv(lowering *lower, machine *own, mx_term inv)
{
    mx_terms *terms = lower->terms;
    mx_conjuncts(terms,
                 mx_solve_equations(terms, mx_substitute(terms, inv, &own->copying), MX_VARIABLE,
                                    &own->definitions),
                 &own->legal);
    g_auto(mx_map) priming = {0};
    for (uint32_t i = 0; i < own->variables.count; i++)
        mx_map_put(&priming, own->variables.items[i], mx_next(terms, own->variables.items[i]));
    for (uint32_t i = 0; i < own->variables.count; i++) {
        mx_term variable = own->variables.items[i];
        mx_term definition = mx_map_get(&own->definitions, variable);
        if (definition) {
            mx_map_put(&own->inlining, variable, definition);
            mx_map_put(&own->inlining, mx_next(terms, variable),
                       mx_substitute(terms, definition, &priming));
        }
    }
}

static void solve_init(lowering *lower, machine *own, mx_term init)
{
    mx_terms *terms = lower->terms;
    g_auto(mx_map) values = {0};
    g_auto(mx_list) rest = {0};
    mx_list_push(&rest, mx_solve_equations(terms, inlined(lower, own, init), MX_VARIABLE, &values));
    for (uint32_t i = 0; i < own->variables.count; i++) {
        mx_term variable = own->variables.items[i], value = mx_map_get(&values, variable);
        if (value && mx_has(terms, value, MX_HAS_SYMBOL))
            mx_list_push(&rest, mx_binary(terms, MX_EQUAL, variable, value));
        else if (value)
            mx_map_put(&own->initial, variable, value);
    }
    mx_term demand = mx_all(terms, &rest);
    if (demand != MX_TRUE)
        mx_list_push(&own->legal, mx_implies(terms, delayed(lower, MX_FALSE), demand));
}

/* A declared constant is a variable that keeps its value. */
static void build_machine(lowering *lower, machine *own, const mx_flat *flat, const mx_list *rigids)
{
    mx_terms *terms = lower->terms;
    g_auto(mx_list) trans = {0};
    for (uint32_t i = 0; i < flat->variables.count; i++)
        add_copy(lower, own, flat->variables.items[i],
                 mx_flat_name(flat, flat->variables.items[i]));
    for (uint32_t i = 0; i < rigids->count; i++) {
        mx_term copy = add_copy(lower, own, rigids->items[i], mx_flat_name(flat, rigids->items[i]));
        mx_list_push(&trans, mx_binary(terms, MX_EQUAL, mx_next(terms, copy), copy));
    }
    mx_list_push(&trans, conjoin_own(terms, flat->trans));
    solve_inv(lower, own, conjoin_own(terms, flat->inv));
    solve_init(lower, own, conjoin_own(terms, flat->init));
    mx_term step = mx_solve_equations(terms, inlined(lower, own, mx_all(terms, &trans)), MX_NEXT,
                                      &own->functions);
    mx_map_merge(&own->stepping, &own->functions);
    mx_list_push(&own->legal, delayed(lower, without_primes(lower, own, step)));
}

static const mx_formula *current_of(const mx_query *query)
{
    for (guint i = 0; i < query->conditions->len; i++)
        if (((const mx_formula *)query->conditions->pdata[i])->attribute == MX_CURRENT)
            return query->conditions->pdata[i];
    return NULL;
}

static bool serves(const machine *own, const mx_query *query)
{
    return own->check == query->check && own->current == current_of(query);
}

/* Checks all that a machine and its queries use, and lists the declared constants among that. */
static bool check_machine(lowering *lower, const machine *own, const mx_flat *flat,
                          const GPtrArray *queries, mx_list *rigids)
{
    bool fits = true;
    mx_map_reset(&lower->checked);
    for (uint32_t i = 0; fits && i < flat->variables.count; i++)
        fits = check_term(lower, flat->variables.items[i], own->check->system->offset, rigids);
    const GArray *lists[] = {flat->init, flat->inv, flat->trans};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (guint j = 0; fits && j < lists[i]->len; j++) {
            const mx_formula *formula = &mx_conjunct_at(lists[i], j)->formula;
            fits = check_term(lower, formula->term, formula->offset, rigids);
        }
    }
    for (guint i = 0; i < queries->len; i++) {
        const mx_query *query = queries->pdata[i];
        for (guint j = 0, count = serves(own, query) ? query->conditions->len : 0;
             fits && j < count; j++) {
            const mx_formula *formula = query->conditions->pdata[j];
            fits = check_term(lower, formula->term, formula->offset, rigids);
        }
    }
    return fits;
}

static machine *machine_for(lowering *lower, const mx_query *query, const GPtrArray *queries)
{
    for (guint i = lower->machines->len; i-- > 0;)
        if (serves(lower->machines->pdata[i], query))
            return lower->machines->pdata[i];
    machine *own = g_new0(machine, 1);
    *own = (machine){.check = query->check, .current = current_of(query)};
    g_ptr_array_add(lower->machines, own);
    g_autoptr(mx_flat) flat = mx_flat_new(lower->design->script, query);
    g_auto(mx_list) rigids = {0};
    if (!check_machine(lower, own, flat, queries, &rigids))
        return NULL;
    build_machine(lower, own, flat, &rigids);
    return own;
}

static void free_machine(void *data)
{
    machine *own = data;
    mx_map *maps[] = {&own->definitions, &own->functions, &own->initial,  &own->copying,
                      &own->inlining,    &own->stepping,  &own->choosing, &own->seen};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        mx_map_clear(maps[i]);
    mx_list_clear(&own->variables);
    mx_list_clear(&own->legal);
    g_free(own);
}

static void add_signal(lowering *lower, mx_signal signal)
{
    signal.symbol = mx_symbol_of(lower->terms, signal.term)->name;
    g_array_append_vals(signal.init || signal.next ? lower->design->states : lower->design->inputs,
                        &signal, 1);
}

/* Comes last, since any query may give a variable a next value to choose. */
static void add_signals(lowering *lower, machine *own)
{
    mx_terms *terms = lower->terms;
    const mx_list *variables = &own->variables;
    for (uint32_t i = 0; i < variables->count; i++) {
        mx_term primed = mx_next(terms, variables->items[i]);
        if (mx_map_get(&own->functions, primed))
            mx_map_put(&own->functions, primed, without_primes(lower, own, primed));
    }
    for (uint32_t i = 0; i < variables->count; i++) {
        mx_term variable = variables->items[i], primed = mx_next(terms, variable);
        mx_term choice = mx_map_get(&own->choosing, primed);
        if (mx_map_get(&own->definitions, variable)) {
            mx_design_add_wire(lower->design, mx_symbol_of(terms, variable)->name,
                               mx_map_get(&own->definitions, variable));
            continue;
        }
        add_signal(lower,
                   (mx_signal){.term = variable,
                               .init = mx_map_get(&own->initial, variable),
                               .next = choice ? choice : mx_map_get(&own->functions, primed)});
        if (choice)
            add_signal(lower, (mx_signal){.term = choice});
    }
}

static guint count_conditions(const mx_query *query, mx_attribute attribute)
{
    guint count = 0;
    for (guint i = 0; i < query->conditions->len; i++)
        count += ((const mx_formula *)query->conditions->pdata[i])->attribute == attribute;
    return count;
}

/* Adds the query's property, but for `legal`: what its paths must keep in every state. */
static void add_property(lowering *lower, machine *own, const mx_query *query, mx_list *legal)
{
    bool is_justice = count_conditions(query, MX_FAIRNESS) > 0;
    bool has_one_goal = !is_justice && count_conditions(query, MX_REACHABLE) == 1;
    mx_property *property = mx_design_add_property(lower->design, is_justice, query->offset);
    property->symbol = query->name;
    mx_list_assign(legal, &own->legal);
    for (guint i = 0; i < query->conditions->len; i++) {
        const mx_formula *condition = query->conditions->pdata[i];
        bool is_primed = mx_has(lower->terms, condition->term, MX_HAS_NEXT);
        mx_term term = without_primes(lower, own, inlined(lower, own, condition->term));
        if (condition->attribute == MX_ASSUMPTION)
            mx_list_push(legal, is_primed ? delayed(lower, term) : term);
        else if (condition->attribute == MX_REACHABLE && (is_primed || !has_one_goal))
            mx_list_push(&property->conditions, remembered(lower, term, !is_primed));
        else if (condition->attribute != MX_CURRENT)
            mx_list_push(&property->conditions, term);
    }
    mx_list_sort_unique(legal);
}

static void demand_legal_paths(lowering *lower, const mx_list *legal, guint query_count)
{
    mx_terms *terms = lower->terms;
    g_auto(mx_map) demands = {0};
    for (guint i = 0; i < query_count; i++)
        for (uint32_t j = 0; j < legal[i].count; j++)
            mx_map_put(&demands, legal[i].items[j], mx_map_get(&demands, legal[i].items[j]) + 1);
    for (guint i = 0; i < query_count; i++) {
        g_auto(mx_list) own = {0};
        for (uint32_t j = 0; j < legal[i].count; j++) {
            mx_term demand = legal[i].items[j];
            if (mx_map_get(&demands, demand) < query_count)
                mx_list_push(&own, demand);
            else if (i == 0 && demand != MX_TRUE)
                mx_list_push(&lower->design->constraints, demand);
        }
        mx_property *property = mx_property_at(lower->design, i);
        mx_term broken = mx_negate(terms, mx_all(terms, &own));
        if (broken != MX_FALSE)
            mx_list_push(&property->conditions, mx_negate(terms, remembered(lower, broken, true)));
        if (!property->is_justice) {
            mx_term bad = mx_all(terms, &property->conditions);
            property->conditions.count = 0;
            mx_list_push(&property->conditions, bad);
        }
    }
}

mx_design *mx_lower(mx_script *script, const GPtrArray *queries, mx_obstacle obstacle,
                    const char *format, mx_fault *fault)
{
    g_autoptr(mx_design) design = mx_design_new(script);
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func(free_machine);
    lowering lower = {design,           script->terms, machines, .obstacle = obstacle,
                      .format = format, .fault = fault};
    g_autofree mx_list *legal = g_new0(mx_list, queries->len);
    bool fits = true;
    for (guint i = 0; fits && i < queries->len; i++) {
        machine *own = machine_for(&lower, queries->pdata[i], queries);
        fits = own != NULL;
        if (fits)
            add_property(&lower, own, queries->pdata[i], &legal[i]);
    }
    if (fits) {
        demand_legal_paths(&lower, legal, queries->len);
        for (guint i = 0; i < machines->len; i++)
            add_signals(&lower, machines->pdata[i]);
        mx_design_name_variables(design);
    }
    for (guint i = 0; i < queries->len; i++)
        mx_list_clear(&legal[i]);
    mx_map_clear(&lower.delays);
    mx_map_clear(&lower.checked);
    return fits ? g_steal_pointer(&design) : NULL;
}
