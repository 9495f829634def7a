/* k-induction (Sheeran, Singh and Stalmarck, "Checking Safety Properties Using Induction and a
 * SAT-Solver"). The goal is unreachable if no trace has fewer than k transitions (the base), and no
 * k states in a row that miss the goal can be followed by one that meets it (the step).
 *
 * A shortest trace repeats no state, so the step may demand that its states differ. That is added
 * only for the pairs that a model makes equal (Een and Sorensson, "Temporal Induction by
 * Incremental SAT Solving"). */
#include "engine/search/bmc.h"
#include "engine/search/engines.h"

typedef struct {
    mx_search *search;
    mx_unrolling *path;
    uint32_t length;
    bool needs_simple_path;
} induction;

/* Forbids each repeat of a state in the model. False if there is none. */
static bool forbid_repeats(induction *step)
{
    mx_unrolling *path = step->path;
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_auto(mx_list) pairs = {0};
    g_auto(mx_list) values = {0};
    for (uint32_t state = 0; state < step->length; state++) {
        values.count = 0;
        path->read_state(path, state, &values);
        GBytes *key = g_bytes_new(values.items, values.count * sizeof *values.items);
        guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(seen, key));
        if (earlier)
            mx_list_append(&pairs, (uint32_t[]){earlier - 1, state}, 2);
        g_hash_table_insert(seen, key, GUINT_TO_POINTER(state + 1));
    }
    for (uint32_t i = 0; i < pairs.count; i += 2)
        path->require(path, path->differ(path, pairs.items[i], pairs.items[i + 1]));
    step->needs_simple_path |= pairs.count > 0;
    return pairs.count > 0;
}

/* The search may be stopped at any time, so it shows failed steps as it goes: the first few, then
 * ever fewer, and none with more values than this. */
enum { MOST_VALUES_SHOWN = 20000 };

static void show_failed_step(const induction *step)
{
    mx_search *search = step->search;
    uint32_t k = step->length - 1;
    bool is_due = k <= 2 || (k & (k - 1)) == 0 || k == search->bound + 1;
    if (!search->on_failed_step || k == 0 || !is_due ||
        (k > 1 && (uint64_t)k * (search->undo.variables.count + 1) > MOST_VALUES_SHOWN))
        return;
    g_auto(mx_trace) choices = {0};
    g_auto(mx_trace) states = {0};
    mx_oracle chooser = {0};
    if (step->path->read_choices(step->path, step->length, &choices, &chooser) &&
        mx_undo_trace(&search->undo, &choices, chooser, mx_context_oracle(search->context),
                      &states))
        search->on_failed_step(search->listener, &states);
}

/* Adds a state, and asks whether it can meet the goal. */
static mx_answer try_step(induction *step)
{
    mx_unrolling *path = step->path;
    mx_frame frame = path->extend(path);
    path->require(path, frame.constraint);
    step->length++;
    uint32_t found = 0;
    mx_answer answer;
    do
        answer = path->solve(path, &frame.goal, 1, &found);
    while (answer == MX_SAT && forbid_repeats(step));
    if (answer != MX_UNKNOWN)
        mx_search_tell(step->search, (mx_deed){answer == MX_SAT ? MX_STEP_FAILS : MX_STEP_HOLDS,
                                               .number = step->length - 1});
    if (answer == MX_SAT)
        show_failed_step(step);
    path->require(path, path->negate(path, frame.goal));
    path->require(path, frame.step);
    return answer;
}

/* Whether states that differ in some submitted variable also differ in a latch of the problem. */
static bool latches_tell_states_apart(const mx_search *search)
{
    const mx_undo *undo = &search->undo;
    for (uint32_t i = 0; i < undo->variables.count; i++)
        if (!mx_map_get(&undo->definitions, undo->variables.items[i]) &&
            !mx_map_get(&undo->whole.next, undo->variables.items[i]))
            return false;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < undo->whole.latches.count; i++)
        bits += mx_sort_bit_count(mx_sort_of(undo->whole.terms, undo->whole.latches.items[i]));
    return search->problem.latches.count == undo->whole.latches.count &&
           (!search->circuit || search->circuit->latches.count == bits);
}

static void conclude(const induction *step)
{
    mx_search *search = step->search;
    /* A certificate's states may differ in an input or a dropped variable alone, which is less than
     * this proof assumed. The goal is unreachable all the same, and IC3 finds the invariant. */
    if (step->needs_simple_path && !latches_tell_states_apart(search)) {
        search->bound = -1;
        mx_run_ic3(search);
        return;
    }
    bool needs_goal = step->length > 1;
    mx_search_proved(
        search, (mx_certificate){needs_goal ? mx_negate(search->safety->terms, search->safety->goal)
                                            : MX_TRUE,
                                 MAX(step->length - 1, 1), step->needs_simple_path});
}

/* Searches the base up to `depth`, unless another engine has. False if that concluded the search.
 */
static bool cover(mx_bmc *base, int64_t depth)
{
    while (mx_search_known_safe(base->search) < depth)
        if (!mx_bmc_deepen(base, 1))
            return false;
    return true;
}

static void run(mx_search *search, bool defers_base)
{
    mx_search_merge_bits(search);
    g_auto(mx_bmc) base = {.search = search};
    g_autoptr(mx_unrolling) path = mx_unrolling_new(search, MX_FROM_ANYWHERE);
    induction step = {.search = search, .path = path};
    while (try_step(&step) != MX_UNSAT) {
        int64_t depth = step.length - 1;
        if (!mx_search_enter(search, depth) ||
            ((!defers_base || depth == search->bound) && !cover(&base, depth)))
            return;
    }
    if (cover(&base, (int64_t)step.length - 2))
        conclude(&step);
}

void mx_run_kind(mx_search *search)
{
    run(search, false);
}

void mx_run_kind_step(mx_search *search)
{
    run(search, true);
}
