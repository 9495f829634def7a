/* Each formula is written out for each state. A define-fun would be shorter, but Z3 4.8.12 takes
 * minutes to read one whose body shares subterms. */
#include "engine/write/obligations.h"

#include "engine/evidence/row.h"
#include "engine/model/smtlib.h"
#include "engine/solver/portable.h"
#include "engine/write/formula.h"

typedef struct {
    const mx_row *row;
    bool simple_path;
    mx_list facts;
    GPtrArray *labels; /* one for each fact */
} obligation;

static void assume(obligation *due, mx_term fact, const char *label, uint32_t state)
{
    if (fact == MX_TRUE)
        return;
    mx_list_push(&due->facts, fact);
    g_ptr_array_add(due->labels, g_strdup_printf("state %u: %s", state, label));
}

static void assume_constraints(obligation *due, uint32_t state)
{
    assume(due, due->row->states[state].inv, ":inv and the assumptions hold", state);
}

static void state_goal(obligation *due)
{
    assume_constraints(due, 0);
    assume(due, due->row->states[0].invariant, "the invariant holds", 0);
    assume(due, due->row->safety->goal, "the goal is met", 0);
}

/* A run may stop early, so a transition is required only on the way to a later failure. */
static void state_base(obligation *due)
{
    const mx_row *row = due->row;
    mx_terms *terms = row->safety->terms;
    mx_term fails = mx_negate(terms, row->states[row->k - 1].invariant);
    for (uint32_t i = row->k - 1; i-- > 0;)
        fails = mx_binary(
            terms, MX_OR, mx_negate(terms, row->states[i].invariant),
            mx_ternary(terms, MX_AND, row->states[i].trans, row->states[i + 1].inv, fails));
    assume(due, row->safety->init, "it is initial", 0);
    assume_constraints(due, 0);
    assume(due, fails, "the invariant fails here, or fewer than k transitions later", 0);
}

static void state_step(obligation *due)
{
    const mx_row *row = due->row;
    mx_terms *terms = row->safety->terms;
    for (uint32_t i = 0; i <= row->k; i++) {
        g_auto(mx_list) differences = {0};
        for (uint32_t j = 0; due->simple_path && j < i; j++)
            mx_list_push(&differences, mx_row_differ(row, j, i));
        assume(due, mx_all(terms, &differences), "it differs from each earlier state", i);
        assume_constraints(due, i);
        if (i < row->k) {
            assume(due, row->states[i].invariant, "the invariant holds", i);
            assume(due, row->states[i].trans, "a transition leads to the next state", i);
        }
    }
    assume(due, mx_negate(terms, row->states[row->k].invariant), "the invariant fails", row->k);
}

static const struct {
    const char *heading;
    void (*state)(obligation *due);
} obligations[] = {
    {"goal: no state meets both the invariant and the goal", state_goal},
    {"base: the invariant holds in the first k states of every run", state_base},
    {"step: the invariant holds after any k states in a row in which it holds", state_step},
};

static bool write_facts(GString *out, mx_portable *portable, obligation *due)
{
    for (uint32_t i = 0; i < due->facts.count; i++) {
        due->facts.items[i] = mx_portable_copy(portable, due->facts.items[i]);
        if (!due->facts.items[i])
            return false;
    }
    g_string_append(out, "(set-logic ALL)\n");
    g_auto(mx_declared) declared = {0};
    mx_portable_declare(out, portable, &due->facts, &declared);
    for (uint32_t i = 0; i < due->facts.count; i++) {
        g_string_append_printf(out, "; %s\n(assert ", (char *)due->labels->pdata[i]);
        mx_write_term(out, &(mx_style){.terms = portable->terms, .is_portable = true},
                      due->facts.items[i]);
        g_string_append(out, ")\n");
    }
    g_string_append(out, "(check-sat)\n");
    return true;
}

static void write_heading(GString *out, const mx_flat *flat, const mx_row *row)
{
    /* A line break in a name would end the comment. */
    g_autofree char *query = g_strescape(flat->query->name, NULL);
    g_autofree char *system = g_strescape(flat->query->check->system->name, NULL);
    g_string_append_printf(out,
                           "; The query \"%s\" of the system \"%s\" is unreachable%s\n"
                           "; if each of the %zu answers to this script is unsat. k is %u.\n"
                           "; vN.NAME@I is a variable or a monitor in state I.\n",
                           query, system, flat->is_strict ? " under strict semantics" : "",
                           G_N_ELEMENTS(obligations), row->k);
    if (flat->formula) {
        g_autofree char *formula = mx_formula_text(flat->terms, flat->formula);
        g_string_append_printf(out, "; That is, this formula holds: %s\n",
                               g_strdelimit(formula, "\r\n", ' '));
    }
    if (flat->query->seeks_deadlock)
        g_string_append(
            out,
            "; The goal is a state in which none of the certificate's moves gives a successor.\n");
    g_autofree char *assumed = mx_flat_assumed_bands(flat);
    if (assumed)
        g_string_append_printf(out, "; This rests on assumed bounds: %s\n", assumed);
    if (row->safety->rounds)
        g_string_append_printf(out, "; The goal is %u rounds of the fairness conditions.\n",
                               row->safety->rounds);
    else if (flat->fairness->len)
        g_string_append(out, "; The goal is a fair lasso.\n");
}

bool mx_write_obligations(GString *out, const mx_flat *flat, const mx_safety *safety,
                          mx_certificate certificate, mx_fault *fault)
{
    if (!safety->proofs_count)
        return mx_fail(fault, 0, "with infinitely many states, a certificate needs rounds");
    g_auto(mx_row) row;
    mx_row_init(&row, safety, certificate);
    g_auto(mx_portable) portable;
    mx_portable_init(&portable, flat->terms);
    const mx_list *own = &safety->variables;
    for (uint32_t i = 0; i < row.variables.count; i++)
        mx_portable_name(&portable, row.variables.items[i], i % own->count,
                         mx_flat_name(flat, own->items[i % own->count]), i / own->count);
    write_heading(out, flat, &row);
    for (size_t i = 0; i < G_N_ELEMENTS(obligations); i++) {
        g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
        obligation due = {&row, certificate.simple_path, {0}, labels};
        obligations[i].state(&due);
        g_string_append_printf(out, "%s\n; %s\n", i ? "(reset)\n" : "", obligations[i].heading);
        bool is_written = write_facts(out, &portable, &due);
        mx_list_clear(&due.facts);
        if (!is_written)
            return mx_fail(fault, 0, "the invariant holds a value that SMT-LIB cannot write");
    }
    return true;
}
