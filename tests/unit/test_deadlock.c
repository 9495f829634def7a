/* Deadlock against brute force, and the search for moves. */
#include "posed.h"
#include "random_system.h"

#include "engine/search/moves/moves.h"

/* The transitions in a shortest trace to a state with no successor, or -1. */
static int shortest_deadlock(const random_system *system)
{
    int distance[STATES], queue[STATES], count = 0;
    for (ptrdiff_t state = 0; state < STATES; state++) {
        bool starts = system->init.holds[state * STATES] && system->inv.holds[state * STATES];
        distance[state] = starts - 1;
        if (starts)
            queue[count++] = (int)state;
    }
    for (int at = 0; at < count; at++) {
        bool is_stuck = true;
        for (int next = 0; next < STATES; next++) {
            if (!system->trans.holds[queue[at] * STATES + next] ||
                !system->inv.holds[(ptrdiff_t)next * STATES])
                continue;
            is_stuck = false;
            if (distance[next] < 0)
                distance[queue[count++] = next] = distance[queue[at]] + 1;
        }
        if (is_stuck)
            return distance[queue[at]];
    }
    return -1;
}

Test(deadlock, agrees_with_brute_force)
{
    guint32 count = seeds_to_try(300), found = 0, deep = 0;
    for (guint32 seed = 0; seed < count; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        if (strstr(system->source->str, ":current")) /* a query does not lend that */
            continue;
        int length = shortest_deadlock(system);
        g_autoptr(json_t) result =
            run_posed(system->source->str, (mx_posing){.lender = "q", .deadlock = true},
                      (mx_attempt){.run = length < 0 ? mx_run_ic3 : mx_run_bmc, .bound = length});
        cr_assert(length < 0 ? mx_wire_is(result, "verdict", "unreachable")
                             : trace_length(result) == length,
                  "seed %u: %s\n%s", seed, mx_wire_text(result, "detail"), system->source->str);
        found += length >= 0;
        deep += length >= 1;
    }
    cr_expect(found > count / 10 && found < count * 9 / 10 && deep > count / 40, "%u and %u of %u",
              found, deep, count);
}

static void write_comparison(GString *out, GRand *random, bool are_reals)
{
    static const char *const relations[] = {"<", "<=", "<", "<=", "=", "distinct"};
    static const char *const names[] = {"x", "y", "x'", "y'"};
    g_string_append_printf(out, " (%s (+ %d", relations[g_rand_int_range(random, 0, 6)],
                           g_rand_int_range(random, -4, 5));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_rand_int_range(random, 0, 3))
            g_string_append_printf(out, " (* %d %s)",
                                   g_rand_int_range(random, are_reals ? -3 : -1, are_reals ? 4 : 3),
                                   names[i]);
    g_string_append(out, ") 0)");
}

/* Constants would never serve all of infinitely many states. */
Test(deadlock, finitely_many_moves_serve_linear_arithmetic)
{
    guint32 count = seeds_to_try(120), with_several = 0;
    for (guint32 seed = 0; seed < count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) source = g_string_new("");
        const char *sort = seed % 2 ? "Real" : "Int";
        g_string_printf(source, "(define-system s :output ((x %s) (y %s)) :trans (and", sort, sort);
        for (int i = 0; i < 4; i++) {
            g_string_append(source, i == 2 ? " (or" : "");
            write_comparison(source, random, seed % 2);
        }
        g_string_append(source, ")))");
        g_auto(mx_task) task = {0};
        g_autoptr(mx_flat) flat = pose(&task, source->str, (mx_posing){.deadlock = true});
        g_autoptr(mx_mover) mover = mx_mover_new(flat);
        cr_assert(mx_mover_is_done(mover), "seed %u, %u moves: %s", seed, flat->moves->len,
                  source->str);
        with_several += flat->moves->len > 1;
    }
    cr_expect_gt(with_several, count / 4);
}

/* `length` is as from shortest_deadlock. */
static void expect_deadlock(const char *declarations, const char *attributes, int length)
{
    g_autofree char *source = g_strdup_printf("%s (define-system s %s)", declarations, attributes);
    g_autoptr(json_t) result =
        run_posed(source, (mx_posing){.deadlock = true},
                  (mx_attempt){.run = length < 0 ? mx_run_kind : mx_run_bmc, .bound = 12});
    cr_expect(length < 0 ? mx_wire_is(result, "verdict", "unreachable")
                         : trace_length(result) == length,
              "%s: %s", source, mx_wire_text(result, "detail"));
}

#define ONE(sort) ":output ((x " sort ")) "

Test(deadlock, tells_integers_from_reals)
{
    expect_deadlock("", ONE("Real") ":init (= x 0) :inv (< x 3) :trans (> x' x)", -1);
    expect_deadlock("", ONE("Int") ":init (= x 0) :inv (< x 3) :trans (> x' x)", 1);
    expect_deadlock("", ONE("Int") ":init (= x 8) :trans (= (* 2 x') x)", 3);
    expect_deadlock("", ONE("Int") ":trans (and (< x x' (+ x 4)) (= (mod x' 3) 1))", -1);
    expect_deadlock("", ONE("Int") ":init (= x 0) :trans (and (< x x' (+ x 3)) (= (mod x' 3) 1))",
                    1);
    expect_deadlock("", ONE("Int") ":trans (= (div x' -3) x)", -1);
    expect_deadlock("", ":output ((x Real) (n Int)) :trans (< x (to_real n') x' (+ x 1.5))", -1);
    expect_deadlock("", ONE("Real") ":trans (and (> x' x) (is_int x'))", -1);
}

Test(deadlock, a_successor_keeps_the_constants)
{
    expect_deadlock("(declare-const k Int)", ONE("Int") ":init (= x 0) :trans (< x x' k)", 0);
    expect_deadlock("(declare-const k Int)", ONE("Int") ":inv (> k 1) :trans (< x x' (+ x k))", -1);
}

Test(deadlock, wide_words_need_few_moves)
{
    expect_deadlock("", ONE("(_ BitVec 32)") ":trans (or (bvugt x' x) (bvult x' x))", -1);
    expect_deadlock("", ONE("(_ BitVec 32)") ":init (= x #x00000000) :trans (bvugt x' x)", 1);
}

Test(deadlock, reached_states_get_moves_of_their_own)
{
    const char *nonlinear = ONE("Int") ":init (= x 256) :inv (> x 0) :trans (= (* x' x') x)";
    expect_deadlock("", nonlinear, 3);
    /* No few terms invert this, but few states are reached. */
    expect_deadlock("",
                    ONE("(_ BitVec 12)") ":init (= x #x001) :trans"
                                         " (= (bvmul x' #x401) x)",
                    -1);
}
