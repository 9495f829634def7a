/* The engines that work on sets of states, and the check of their proofs. */
#include "random_protocol.h"
#include "support.h"

#include "engine/evidence/exhaustive.h"

#include <string.h>

enum { SEEDS = 40 };

static void agree_on_protocols(void (*run)(mx_search *search), protocol_encoding encoding)
{
    int proofs = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(random_protocol) protocol = random_protocol_new(seed, encoding);
        const char *source = protocol->source->str;
        bool folds = seed % 4 == 0;
        mx_attempt attempt = {
            .run = run, .bound = -1, .means = {.needs_protocol = true, .never_folds = !folds}};
        g_autoptr(json_t) result = run_attempt(source, 0, attempt, false);
        cr_assert(
            mx_wire_is(result, "verdict", protocol->distance < 0 ? "unreachable" : "reachable"),
            "seed %u: %s\n%s", seed, mx_wire_text(result, "detail"), source);
        const json_t *certificate = json_object_get(result, "certificate");
        if (certificate && folds)
            cr_assert(json_object_get(certificate, "invariant"), "seed %u", seed);
        else if (certificate)
            cr_assert(mx_wire_integer(certificate, "states") == protocol->reachable_count,
                      "seed %u\n%s", seed, source);
        else if (run == mx_run_explicit)
            cr_assert(trace_length(result) == protocol->distance + (encoding == BACKWARDS),
                      "seed %u\n%s", seed, source);
        proofs += certificate != NULL;
    }
    cr_expect(proofs > SEEDS / 5 && proofs < SEEDS * 4 / 5, "%d proofs", proofs);
}

Test(states, explicit_agrees_on_verdicts_counts_and_lengths)
{
    for (protocol_encoding encoding = 0; encoding < ENCODINGS; encoding++)
        agree_on_protocols(mx_run_explicit, encoding);
}

Test(states, bdd_agrees_on_verdicts_and_counts)
{
    for (protocol_encoding encoding = 0; encoding < ENCODINGS; encoding++)
        agree_on_protocols(mx_run_bdd, encoding);
}

/* Spoils a proof. False if this one offers nothing to spoil. */
typedef bool spoiler(mx_exhaustion *proof, const random_protocol *protocol, guint32 seed);

static bool drop_state(mx_exhaustion *proof, const random_protocol *protocol G_GNUC_UNUSED,
                       guint32 seed)
{
    if (!proof->table) {
        /* The states in which the first bit that the diagram tests has one of its values. */
        bool value = mx_bdd_branch(proof->set, true) != MX_NO_STATES;
        mx_bdd low = value ? mx_bdd_keep(mx_bdd_branch(proof->set, false)) : MX_NO_STATES;
        proof->set = mx_bdd_node(mx_bdd_level(proof->set), low, MX_NO_STATES);
        return true;
    }
    g_autoptr(mx_table) whole = proof->table;
    proof->table = mx_table_new(whole->words, 1 << 20);
    for (uint32_t i = 0; i < whole->count; i++)
        if (i != seed % whole->count)
            mx_table_add(proof->table, mx_table_at(whole, i), &(uint32_t){MX_NO_PARENT}, 1);
    return true;
}

static bool drop_command(mx_exhaustion *proof, const random_protocol *protocol, guint32 seed)
{
    guint dropped = seed % PROTOCOL_ACTIONS;
    cr_assert(proof->system->commands->len == PROTOCOL_ACTIONS);
    g_array_remove_index(proof->system->commands, dropped);
    for (int state = 0; state < PROTOCOL_STATES; state++) {
        int next = protocol->after[dropped][state];
        bool is_lost = next >= 0 && next != state;
        for (guint other = 0; other < PROTOCOL_ACTIONS; other++)
            is_lost &= other == dropped || protocol->after[other][state] != next;
        if (is_lost)
            return true;
    }
    return false;
}

static bool tighten_guard(mx_exhaustion *proof, const random_protocol *protocol, guint32 seed)
{
    guint position = seed % PROTOCOL_ACTIONS;
    mx_guarded_command idle = {.guard = MX_FALSE,
                               .action = mx_guarded_at(proof->system, position)->action};
    bool loses_steps = drop_command(proof, protocol, seed);
    g_array_insert_val(proof->system->commands, position, idle);
    return loses_steps;
}

static bool trap_the_start(mx_exhaustion *proof, const random_protocol *protocol,
                           guint32 seed G_GNUC_UNUSED)
{
    proof->trap = mx_binary(proof->system->terms, MX_OR, proof->trap, proof->system->start);
    return protocol->reachable_count > 1;
}

static bool trap_the_target(mx_exhaustion *proof, const random_protocol *protocol G_GNUC_UNUSED,
                            guint32 seed G_GNUC_UNUSED)
{
    proof->trap = mx_binary(proof->system->terms, MX_OR, proof->trap, proof->system->target);
    return !proof->is_reversed;
}

static bool turn_round(mx_exhaustion *proof, const random_protocol *protocol G_GNUC_UNUSED,
                       guint32 seed G_GNUC_UNUSED)
{
    proof->is_reversed = !proof->is_reversed;
    return true;
}

static bool refuses(spoiler *spoil, guint32 seed, const char *complaint)
{
    g_autoptr(random_protocol) protocol = random_protocol_new(seed, seed % ENCODINGS);
    if (protocol->distance >= 0)
        return false;
    g_auto(mx_task) task = {0};
    read_task(&task, protocol->source->str);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[0]);
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, flat, 0);
    mx_gauge gauge = {-1, -1, -1};
    g_auto(mx_search) search = {.safety = &safety,
                                .bound = -1,
                                .gauge = &gauge,
                                .means = {.memory = 1 << 24, .threads = 1, .never_folds = true}};
    mx_search_prepare(&search);
    (seed % 2 ? mx_run_bdd : mx_run_explicit)(&search);
    mx_fault fault = {0};
    cr_assert(search.exhaustion &&
                  mx_certify_exhaustion(&safety, search.exhaustion, 1, &fault) == MX_VALID,
              "seed %u: %s", seed, fault.message);
    if (!spoil(search.exhaustion, protocol, seed))
        return false;
    cr_assert(mx_certify_exhaustion(&safety, search.exhaustion, 1, &fault) == MX_INVALID,
              "seed %u\n%s", seed, protocol->source->str);
    cr_expect(g_regex_match_simple(complaint, fault.message, 0, 0), "%s", fault.message);
    return true;
}

static void expect_refusals(spoiler *spoil, const char *complaint)
{
    int count = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++)
        count += refuses(spoil, seed, complaint);
    cr_expect(count >= 6, "%d", count);
}

Test(states, a_proof_with_a_state_dropped_is_refused)
{
    expect_refusals(drop_state, "lacks a state|leads out");
}

Test(states, a_proof_with_a_command_dropped_is_refused)
{
    expect_refusals(drop_command, "do not cover");
    expect_refusals(tighten_guard, "do not cover");
}

Test(states, a_proof_with_the_trap_widened_is_refused)
{
    expect_refusals(trap_the_start, "trap");
    expect_refusals(trap_the_target, "the trap meets the goal");
}

Test(states, a_proof_in_the_wrong_direction_is_refused)
{
    expect_refusals(turn_round, "too little");
}

#define SWITCHES(step, goal)                                                                       \
    "(define-system s :input ((a Bool) (b Bool) (c Bool) (d Bool) (e Bool) (f Bool) (g Bool))"     \
    " :output ((x (_ BitVec 2))) :init (= x #b00)"                                                 \
    " :trans (and (=> (or c d e f g) (= x #b10)) " step "))"                                       \
    "(check-system s :reachable (r " goal ") :query (q (r)))"

Test(states, a_wrong_guess_at_the_commands_gives_way_to_a_right_one)
{
    /* Only two actions together change anything. */
    const char *together = SWITCHES("(= x' (ite (and a b) #b11 x))", "(= x #b11)");
    /* What forbids the one useful action is not a guard of its own. */
    const char *forbidden = SWITCHES("b (not (and a b)) (= x' (ite a #b11 x))", "(= x #b11)");
    for (const mx_engine *engine = mx_engines; engine->name; engine++) {
        if (!engine->stores_states)
            continue;
        g_autoptr(json_t) reached = run_engine(together, 0, engine->run, -1);
        g_autoptr(json_t) missed = run_engine(forbidden, 0, engine->run, -1);
        cr_expect(mx_wire_is(reached, "verdict", "reachable"), "%s", engine->name);
        cr_expect(mx_wire_is(missed, "verdict", "unreachable"), "%s", engine->name);
    }
}

#define GRID(goal)                                                                                 \
    "(define-system s :input ((up Bool)) :output ((x (_ BitVec 40))) :init (= x (_ bv1 40))"       \
    " :trans (= x' (ite (bvult x (_ bv" goal " 40))"                                               \
    " (bvadd x x (ite up (_ bv1 40) (_ bv0 40))) x)))"                                             \
    "(check-system s :reachable (r (= x (_ bv0 40))) :query (q (r)))"

Test(states, threads_share_one_table)
{
    g_autoptr(json_t) result = run_engine(GRID("131072"), 0, mx_run_explicit, -1);
    cr_expect(mx_wire_integer(json_object_get(result, "certificate"), "states") == 262143);
}

Test(states, explicit_stops_at_its_memory_limit)
{
    mx_attempt attempt = {.run = mx_run_explicit, .bound = -1, .means.memory = 1 << 20};
    g_autoptr(json_t) result = run_attempt(GRID("1000000000"), 0, attempt, false);
    cr_expect(mx_wire_is(result, "reason", "memory"));
}

/* Each of a row of lamps may change while the one before it is lit. The first always may. */
Test(states, bdd_counts_what_cannot_be_listed)
{
    enum { LAMPS = 48 };
    g_autoptr(GString) inputs = g_string_new("");
    g_autoptr(GString) lamps = g_string_new("");
    g_autoptr(GString) dark = g_string_new("");
    g_autoptr(GString) step = g_string_new("");
    for (int i = 0; i < LAMPS; i++) {
        g_string_append_printf(inputs, "(a%d Bool)", i);
        g_string_append_printf(lamps, "(x%d Bool)(y%d Bool)", i, i);
        g_string_append_printf(dark, " (not x%d) (not y%d)", i, i);
        g_string_append_printf(step, " (= x%d' (xor x%d a%d)) (= y%d' (xor y%d a%d))", i, i, i, i,
                               i, i);
        for (int other = 0; other < i; other++)
            g_string_append_printf(step, " (not (and a%d a%d))", i, other);
        if (i)
            g_string_append_printf(step, " (=> a%d x%d)", i, i - 1);
    }
    g_autofree char *source =
        g_strdup_printf("(define-system s :input (%s) :output (%s) :init (and%s) :trans (and%s))"
                        "(check-system s :reachable (r (distinct x47 y47)) :query (q (r)))",
                        inputs->str, lamps->str, dark->str, step->str);
    mx_attempt attempt = {.run = mx_run_bdd, .bound = -1, .means.never_folds = true};
    g_autoptr(json_t) result = run_attempt(source, 0, attempt, false);
    cr_expect(mx_wire_integer(json_object_get(result, "certificate"), "states") == 1LL << LAMPS);
}
