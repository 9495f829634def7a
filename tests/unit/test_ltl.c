/* Random formulas on random graphs, against a search of every short lasso. The formulas' meaning is
 * worked out here from the textbook's definitions, apart from the product. */
#include "posed.h"

#include "engine/evidence/replay.h"

enum { VERTICES = 8, DEPTH = 3, MOST_NODES = 2 << DEPTH, SEARCHED = 7, LONGEST = 64 };
enum { HORIZON = LONGEST * (DEPTH + 2) };

typedef struct {
    char op; /* a variable's letter, `n` for p', `>` for ->, `=` for <->, or the operator */
    int left, right;
} node;

/* A state is the bits p, q and r. */
typedef struct {
    bool starts[VERTICES], edges[VERTICES][VERTICES];
    int fair; /* a state that a run must visit again and again, or -1 */
    node nodes[MOST_NODES];
    int node_count;
    GString *source, *formula;
} puzzle;

typedef struct {
    int states[LONGEST], length;
    int loop; /* -1 in a finite run */
} run;

/* NOLINTNEXTLINE(misc-no-recursion): DEPTH limits it */
static int grow(puzzle *own, GRand *random, int depth, const char *operators)
{
    const char *choices = depth == 0 || g_rand_int_range(random, 0, 8) == 0 ? "pqr" : operators;
    node made = {choices[g_rand_int_range(random, 0, (gint32)strlen(choices))], 0, 0};
    if (strchr("pqrn", made.op)) {
        g_string_append_printf(own->formula, made.op == 'n' ? "p'" : "%c", made.op);
    } else if (strchr("!XFGYOH", made.op)) {
        g_string_append_printf(own->formula, "%c ", made.op);
        made.left = grow(own, random, depth - 1, operators);
    } else {
        g_string_append_c(own->formula, '(');
        made.left = grow(own, random, depth - 1, operators);
        g_string_append_printf(own->formula,
                               made.op == '>'   ? " -> "
                               : made.op == '=' ? " <-> "
                                                : " %c ",
                               made.op);
        made.right = grow(own, random, depth - 1, operators);
        g_string_append_c(own->formula, ')');
    }
    own->nodes[own->node_count] = made;
    return own->node_count++;
}

static void write_state(GString *out, int state, const char *prime)
{
    g_string_append(out, " (and");
    for (int bit = 0; bit < 3; bit++)
        g_string_append_printf(out, state >> bit & 1 ? " %c%s" : " (not %c%s)", 'p' + bit, prime);
    g_string_append_c(out, ')');
}

static void draw_system(puzzle *own, GRand *random)
{
    GString *out = own->source;
    g_string_append(out, "(define-system s :output ((p Bool) (q Bool) (r Bool)) :init (or");
    for (int count = g_rand_int_range(random, 1, 3); count > 0; count--) {
        int state = g_rand_int_range(random, 0, VERTICES);
        own->starts[state] = true;
        write_state(out, state, "");
    }
    g_string_append(out, ")\n :trans (or");
    for (int from = 0; from < VERTICES; from++) {
        for (int count = (g_rand_int_range(random, 0, 9) + 3) / 4; count > 0; count--) {
            int to = g_rand_int_range(random, 0, VERTICES);
            own->edges[from][to] = true;
            write_state(g_string_append(out, " (and"), from, "");
            write_state(out, to, "'");
            g_string_append(out, ")\n");
        }
    }
    own->fair = g_rand_int_range(random, 0, 5) ? -1 : g_rand_int_range(random, 0, VERTICES);
    write_state(g_string_append(out, "))\n(check-system s :fairness (f"), MAX(own->fair, 0), "");
    g_string_append(out, ") :query (fair (f)))");
}

static puzzle draw(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    puzzle own = {.source = g_string_new(""), .formula = g_string_new(seed % 5 ? "" : "G ")};
    draw_system(&own, random);
    if (seed % 5) {
        grow(&own, random, DEPTH, "!&|>=XFGURWYOHSFGUn");
    } else {
        int body = grow(&own, random, DEPTH, "!|>YOHS");
        own.nodes[own.node_count++] = (node){'G', body, 0};
    }
    return own;
}

/* A run written out until every subformula repeats with the loop. */
typedef struct {
    int length, period;
    bool holds[MOST_NODES][HORIZON];
} table;

static bool at(const table *truth, int part, int step)
{
    while (step >= truth->length)
        step -= truth->period;
    return truth->holds[part][step];
}

/* Whether `part` has this value at each step from `first` up to but not including `end`. */
static bool stays(const table *truth, int part, bool value, int first, int end)
{
    while (first < end && at(truth, part, first) == value)
        first++;
    return first >= end;
}

/* With `value` false, the same of the negated operands. */
static bool until(const table *truth, node part, bool value, int step, int end)
{
    for (int later = step; later < end; later++)
        if (at(truth, part.right, later) == value && stays(truth, part.left, value, step, later))
            return true;
    return false;
}

static bool since(const table *truth, node part, int step)
{
    for (int earlier = step; earlier >= 0; earlier--)
        if (at(truth, part.right, earlier) && stays(truth, part.left, true, earlier + 1, step + 1))
            return true;
    return false;
}

static bool by_definition(const table *truth, node part, int step)
{
    bool left = at(truth, part.left, step), right = at(truth, part.right, step);
    int end = truth->length + truth->period;
    switch (part.op) {
    case '!':
        return !left;
    case '&':
        return left && right;
    case '|':
        return left || right;
    case '>':
        return !left || right;
    case '=':
        return left == right;
    case 'X':
        return at(truth, part.left, step + 1);
    case 'F':
        return !stays(truth, part.left, false, step, end);
    case 'G':
        return stays(truth, part.left, true, step, end);
    case 'U':
        return until(truth, part, true, step, end);
    case 'W':
        return until(truth, part, true, step, end) || stays(truth, part.left, true, step, end);
    case 'R':
        return !until(truth, part, false, step, end);
    case 'Y':
        return step > 0 && at(truth, part.left, step - 1);
    case 'O':
        return !stays(truth, part.left, false, 0, step + 1);
    case 'H':
        return stays(truth, part.left, true, 0, step + 1);
    default:
        return since(truth, part, step);
    }
}

static int state_at(const run *path, int step)
{
    while (step >= path->length)
        step -= path->length - path->loop;
    return path->states[step];
}

static bool satisfies(const puzzle *own, const run *path)
{
    static table truth;
    truth.period = path->loop < 0 ? 0 : path->length - path->loop;
    truth.length = path->length + (DEPTH + 1) * truth.period;
    for (int i = 0; i < own->node_count; i++) {
        node part = own->nodes[i];
        for (int step = 0; step < truth.length; step++)
            truth.holds[i][step] = part.op == 'n' ? state_at(path, step + 1) & 1
                                   : strchr("pqr", part.op)
                                       ? state_at(path, step) >> (part.op - 'p') & 1
                                       : by_definition(&truth, part, step);
    }
    return truth.holds[own->node_count - 1][0];
}

static bool counts_finite_runs(const puzzle *own)
{
    for (int i = 0; i + 1 < own->node_count; i++)
        if (strchr("XFGURWn", own->nodes[i].op))
            return false;
    return own->fair < 0 && own->nodes[own->node_count - 1].op == 'G';
}

static bool is_run(const puzzle *own, const run *path)
{
    bool is_legal = own->starts[path->states[0]], is_fair = own->fair < 0;
    for (int step = 0; step < path->length - (path->loop < 0); step++) {
        is_legal &= own->edges[path->states[step]][state_at(path, step + 1)];
        is_fair |= step >= path->loop && path->states[step] == own->fair;
    }
    return is_legal && (path->loop < 0 ? counts_finite_runs(own) : is_fair);
}

/* The product's replay, which has no tableau, must agree on every run. */
static void expect_replay_to_agree(const mx_flat *flat, const run *path, bool is_violation)
{
    g_auto(mx_trace) trace = {.has_loop = path->loop >= 0, .loop = (uint32_t)MAX(path->loop, 0)};
    for (int step = 0; step < path->length; step++) {
        mx_map *state = mx_trace_extend(&trace);
        for (int bit = 0; bit < 3; bit++)
            mx_map_put(state, flat->variables.items[bit], mx_bool(path->states[step] >> bit & 1));
    }
    g_auto(mx_list) met_at = {0};
    mx_fault fault = {0};
    cr_assert_eq(mx_replay(flat, &trace, (mx_oracle){0}, &met_at, &fault),
                 is_violation ? MX_VALID : MX_INVALID, "%s: %s", flat->formula->text,
                 fault.message);
}

/* NOLINTNEXTLINE(misc-no-recursion): SEARCHED limits it */
static bool has_violation(const puzzle *own, const mx_flat *flat, run path)
{
    bool is_found = false;
    for (path.loop = -1; path.length && path.loop < path.length; path.loop++) {
        if (!is_run(own, &path))
            continue;
        bool is_violation = !satisfies(own, &path);
        expect_replay_to_agree(flat, &path, is_violation);
        is_found |= is_violation;
    }
    int step = path.length++;
    for (int next = 0; step < SEARCHED && next < VERTICES; next++) {
        path.states[step] = next;
        if (step ? own->edges[path.states[step - 1]][next] : own->starts[next])
            is_found |= has_violation(own, flat, path);
    }
    return is_found;
}

static run run_of(const json_t *trace)
{
    const json_t *states = json_object_get(trace, "states");
    run path = {.length = (int)json_array_size(states),
                .loop = (int)mx_wire_integer(trace, "loop")};
    cr_assert_leq(path.length, LONGEST);
    for (int step = 0; step < path.length; step++) {
        const json_t *state = json_array_get(states, (size_t)step);
        cr_assert_eq(json_object_size(state), 3, "a trace has the user's variables alone");
        for (int bit = 0; bit < 3; bit++)
            path.states[step] |= mx_wire_is(state, (char[]){(char)('p' + bit), 0}, "true") << bit;
    }
    return path;
}

/* A violation may be longer than the search goes, so the engine's own is judged as well. */
static void agree_with_brute_force(mx_attempt attempt, guint32 first, guint32 usual)
{
    guint32 count = seeds_to_try(usual), violated = 0, held = 0;
    for (guint32 seed = first; seed < first + count; seed++) {
        puzzle own = draw(seed);
        g_autoptr(GString) source = own.source, formula = own.formula;
        mx_posing posing = {formula->str, own.fair < 0 ? NULL : "fair", false};
        g_auto(mx_task) task = {0};
        g_autoptr(mx_flat) flat = pose(&task, source->str, posing);
        bool is_violated = has_violation(&own, flat, (run){0});
        if (is_violated && attempt.counts_rounds)
            continue;
        g_autoptr(json_t) result = run_posed(source->str, posing, attempt);
        if (mx_wire_is(result, "verdict", "reachable")) {
            run path = run_of(json_object_get(result, "trace"));
            cr_assert(is_run(&own, &path) && !satisfies(&own, &path), "seed %u", seed);
            cr_assert_eq(path.loop < 0, counts_finite_runs(&own), "seed %u", seed);
            violated++;
            continue;
        }
        cr_assert_not(is_violated, "seed %u: %s on\n%s", seed, formula->str, source->str);
        cr_assert(mx_wire_is(result, "verdict", "unreachable") || attempt.bound >= 0, "seed %u: %s",
                  seed, mx_wire_text(result, "detail"));
        held += mx_wire_is(result, "verdict", "unreachable");
    }
    cr_expect(violated > count / 4 || attempt.counts_rounds, "%u of %u", violated, count);
    cr_expect(held > count / 4 || attempt.run == mx_run_bmc, "%u of %u", held, count);
}

Test(ltl, ic3_agrees_with_brute_force)
{
    agree_with_brute_force((mx_attempt){.run = mx_run_ic3, .bound = -1}, 0, 600);
}

Test(ltl, counting_rounds_agrees_with_brute_force)
{
    agree_with_brute_force((mx_attempt){.run = mx_run_ic3, .bound = 20, .counts_rounds = true},
                           100000, 200);
}

Test(ltl, the_other_engines_agree_with_brute_force)
{
    agree_with_brute_force((mx_attempt){.run = mx_run_bmc, .bound = 28}, 200000, 60);
    agree_with_brute_force((mx_attempt){.run = mx_run_spacer, .bound = -1}, 300000, 30);
    agree_with_brute_force((mx_attempt){.run = mx_run_bdd, .bound = -1}, 400000, 60);
}

Test(ltl, a_bounded_response_is_proved_over_the_integers)
{
    const char *timer = "(define-system s :input ((go Bool)) :output ((n Int) (clock Int))"
                        " :init (= n 0) :trans (and (= clock' (+ clock 1))"
                        " (= n' (ite (> n 0) (- n 1) (ite go 3 0)))))";
    g_autoptr(json_t) result =
        run_posed(timer, (mx_posing){.ltl = "G F {(= n 0)} & G {(< clock clock')}"},
                  (mx_attempt){.run = mx_run_ic3, .bound = -1, .counts_rounds = true});
    cr_expect_str_eq(mx_wire_text(result, "verdict"), "unreachable");
    /* This is false, but on no lasso. */
    g_autoptr(json_t) by_lasso = run_posed(timer, (mx_posing){.ltl = "F G {(< clock 0)}"},
                                           (mx_attempt){.run = mx_run_ic3, .bound = 6});
    cr_expect_str_eq(mx_wire_text(by_lasso, "verdict"), "unknown");
}
