#include "engine/evidence/closure.h"

#include "engine/model/crew.h"
#include "engine/solver/machine.h"

#include <string.h>

enum { AUDITED_STATES = 16 };

static const char lacks_start[] = "it lacks a state that the search starts from";
static const char meets_target[] = "it holds a state that the search is for";
static const char is_open[] = "a command leads out of it";

typedef struct {
    const mx_table *table;
    const mx_machine *machine;
    _Atomic uint32_t cursor;
    const char *_Atomic flaw;
} sweep;

static void look_up(void *context, const uint64_t *states, uint32_t *causes G_GNUC_UNUSED,
                    uint32_t count)
{
    sweep *pass = context;
    if (!mx_table_has_all(pass->table, states, count))
        pass->flaw = is_open;
}

static void *sweep_batches(void *context)
{
    sweep *pass = context;
    g_autoptr(mx_stepper) stepper = mx_stepper_new(pass->machine);
    uint32_t count = pass->table->count;
    for (uint32_t first;
         !pass->flaw && (first = atomic_fetch_add(&pass->cursor, MX_BATCH)) < count;)
        if (mx_stepper_run(stepper, mx_table_at(pass->table, first), MIN(count - first, MX_BATCH),
                           look_up, pass) >= 0)
            pass->flaw = meets_target;
    return NULL;
}

static const char *find_flaw_in_table(const mx_exhaustion *proof, const mx_layout *layout,
                                      unsigned threads)
{
    const mx_table *table = proof->table;
    g_autoptr(mx_machine) machine = mx_machine_new(proof->system, layout);
    if (!machine || table->words != layout->words)
        return "its states are not those of its commands";
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (!mx_layout_list(layout, proof->system->start, table->count, starts) ||
        !mx_table_has_all(table, (uint64_t *)(void *)starts->data, starts->len / layout->words))
        return lacks_start;
    sweep pass = {.table = table, .machine = machine};
    mx_crew_run(threads, sweep_batches, &pass);
    return pass.flaw;
}

static bool is_within(mx_bdd part, mx_bdd whole)
{
    mx_bdd joined = mx_bdd_keep(whole);
    bool grows = mx_bdd_absorb(&joined, part);
    mx_bdd_drop(joined);
    return !grows;
}

static const char *find_flaw_in_diagram(const mx_exhaustion *proof, const mx_symbolic *symbolic)
{
    if (!mx_symbolic_is_set(symbolic, proof->set))
        return "its states are not those of its commands";
    if (!is_within(mx_bdd_keep(mx_symbolic_start(symbolic)), proof->set))
        return lacks_start;
    if (mx_bdd_meet(proof->set, mx_symbolic_target(symbolic)))
        return meets_target;
    for (guint i = 0; i < proof->system->commands->len; i++)
        if (!is_within(mx_symbolic_image(symbolic, i, proof->set), proof->set))
            return is_open;
    return NULL;
}

/* The search and the pass above compile commands with the same code, so a few states also go
 * through the evaluator, which shares none of it. */
static const char *audit(const mx_exhaustion *proof, const mx_layout *layout,
                         const mx_symbolic *symbolic, uint64_t *state)
{
    const mx_guarded *system = proof->system;
    g_auto(mx_map) rigid = {0};
    g_auto(mx_evaluator) evaluator = {.terms = system->terms, .rigid = &rigid};
    mx_layout_unpack(layout, state, &evaluator.values);
    if (mx_evaluate(&evaluator, system->target) != MX_FALSE)
        return meets_target;
    for (guint i = 0; i < system->commands->len; i++) {
        const mx_guarded_command *command = mx_guarded_at(system, i);
        if (mx_evaluate(&evaluator, command->guard) == MX_FALSE)
            continue;
        g_auto(mx_list) values = {0};
        for (uint32_t j = 0; j < system->variables.count; j++)
            mx_list_push(
                &values,
                mx_evaluate(&evaluator, mx_guarded_value(command, system->variables.items[j])));
        if (mx_list_has(&values, MX_NO_TERM))
            return is_open;
        mx_layout_pack(layout, &values, state);
        if (!(proof->table ? mx_table_has_all(proof->table, state, 1)
                           : mx_symbolic_has(symbolic, proof->set, state)))
            return is_open;
    }
    return NULL;
}

static const char *audit_some(const mx_exhaustion *proof, const mx_layout *layout,
                              const mx_symbolic *symbolic)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree uint64_t *state = g_new(uint64_t, layout->words);
    bool is_empty = proof->table ? proof->table->count == 0 : proof->set == MX_NO_STATES;
    const char *flaw = NULL;
    for (int i = 0; i < AUDITED_STATES && !is_empty && !flaw; i++) {
        if (!proof->table)
            mx_symbolic_pick(symbolic, proof->set, random, state);
        else
            memcpy(state, mx_table_at(proof->table, g_rand_int(random) % proof->table->count),
                   layout->words * sizeof *state);
        flaw = audit(proof, layout, symbolic, state);
    }
    return flaw;
}

mx_finding mx_check_closure(const mx_exhaustion *proof, unsigned threads, mx_fault *fault)
{
    g_auto(mx_layout) layout;
    mx_layout_init(&layout, proof->system->terms, &proof->system->variables);
    g_autoptr(mx_symbolic) symbolic =
        proof->table ? NULL : mx_symbolic_new(proof->system, &layout, 0);
    const char *flaw = proof->table ? find_flaw_in_table(proof, &layout, threads)
                                    : find_flaw_in_diagram(proof, symbolic);
    if (symbolic && mx_bdd_has_failed()) {
        mx_fault_set(fault, 0, "the check of the set of states ran out of memory");
        return MX_UNCHECKED;
    }
    flaw = flaw ? flaw : audit_some(proof, &layout, symbolic);
    if (flaw)
        mx_fault_set(fault, 0, "the set of states proves nothing: %s", flaw);
    return flaw ? MX_INVALID : MX_VALID;
}
