#include "random_system.h"

#include <string.h>

typedef enum { BOOLEAN, COLOUR, WORD, INTEGER } type;

enum { VARIABLES = 3 };

static const char *const sort_names[] = {"Bool", "Colour", "(_ BitVec 2)", "Int"};
static const int sizes[] = {2, 3, 4, 4};
static const char *const constants[][4] = {{"false", "true"},
                                           {"red", "green", "blue"},
                                           {"#b00", "#b01", "#b10", "#b11"},
                                           {"0", "1", "2", "3"}};

typedef struct {
    GRand *random;
    GString *out;
    type types[VARIABLES];
    int rigid; /* which variable is a declared constant, or -1 */
    bool may_prime, has_primed;
} generator;

typedef struct {
    int at[PAIRS];
} table;

#define EACH_PAIR for (int i = 0; i < PAIRS; i++)

static int pick(generator *gen, int count)
{
    return g_rand_int_range(gen->random, 0, count);
}

static int digit(int state, int variable)
{
    return (state >> (2 * variable)) & 3;
}

static void write_variable(generator *gen, int variable, bool primed, table *result)
{
    g_string_append_printf(gen->out, " v%d%s", variable, primed ? "'" : "");
    gen->has_primed |= primed;
    EACH_PAIR result->at[i] = digit(primed ? i % STATES : i / STATES, variable);
}

static void write_constant(generator *gen, type of, table *result)
{
    int value = pick(gen, sizes[of]);
    g_string_append_printf(gen->out, " %s", constants[of][value]);
    EACH_PAIR result->at[i] = value;
}

static int apply(char op, int a, int b)
{
    switch (op) {
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '>':
        return !a || b;
    case '=':
        return a == b;
    case '<':
        return a < b;
    case '+':
        return a + b;
    case '-':
        return a - b;
    default:
        return a * b;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` limits it */
static void write_term(generator *gen, type of, int depth, table *result)
{
    static const struct {
        type result, operands;
        const char *name;
        char op;
    } operators[] = {{BOOLEAN, BOOLEAN, "and", '&'}, {BOOLEAN, BOOLEAN, "or", '|'},
                     {BOOLEAN, BOOLEAN, "xor", '^'}, {BOOLEAN, BOOLEAN, "=>", '>'},
                     {BOOLEAN, COLOUR, "=", '='},    {BOOLEAN, WORD, "=", '='},
                     {BOOLEAN, WORD, "bvult", '<'},  {BOOLEAN, INTEGER, "=", '='},
                     {BOOLEAN, INTEGER, "<", '<'},   {WORD, WORD, "bvadd", '+'},
                     {WORD, WORD, "bvsub", '-'},     {WORD, WORD, "bvmul", '*'},
                     {WORD, WORD, "bvxor", '^'},     {INTEGER, INTEGER, "+", '+'},
                     {INTEGER, INTEGER, "-", '-'}};
    g_autofree table *parts = g_new(table, 2);
    for (int tries = 0; depth > 0 && tries < 6; tries++) {
        int row = pick(gen, G_N_ELEMENTS(operators));
        type operands = operators[row].operands;
        if (operators[row].result != of ||
            (operands != of && operands != gen->types[pick(gen, VARIABLES)]))
            continue;
        g_string_append_printf(gen->out, " (%s", operators[row].name);
        write_term(gen, operands, depth - 1, &parts[0]);
        write_term(gen, operands, depth - 1, &parts[1]);
        g_string_append_c(gen->out, ')');
        EACH_PAIR
        result->at[i] =
            apply(operators[row].op, parts[0].at[i], parts[1].at[i]) & (of == WORD ? 3 : -1);
        return;
    }
    if (depth > 0 && pick(gen, 2)) {
        g_string_append(gen->out, " (ite");
        write_term(gen, BOOLEAN, depth - 1, result);
        write_term(gen, of, depth - 1, &parts[0]);
        write_term(gen, of, depth - 1, &parts[1]);
        g_string_append_c(gen->out, ')');
        EACH_PAIR result->at[i] = parts[!result->at[i]].at[i];
        return;
    }
    for (int tries = 0; tries < 3; tries++) {
        int variable = pick(gen, VARIABLES);
        if (gen->types[variable] == of) {
            write_variable(gen, variable,
                           gen->may_prime && variable != gen->rigid && pick(gen, 5) == 0, result);
            return;
        }
    }
    write_constant(gen, of, result);
}

/* A depth of -1 makes the right side a constant. */
static void write_equation(generator *gen, int variable, bool primed, int depth, table *result)
{
    g_autofree table *right = g_new(table, 1);
    g_string_append(gen->out, " (=");
    write_variable(gen, variable, primed, result);
    depth < 0 ? write_constant(gen, gen->types[variable], right)
              : write_term(gen, gen->types[variable], depth, right);
    g_string_append_c(gen->out, ')');
    EACH_PAIR result->at[i] = result->at[i] == right->at[i];
}

/* The ways in which people define a next value. */
static void write_update(generator *gen, int variable, table *result)
{
    int style = pick(gen, 6);
    if (style > 1) {
        write_equation(gen, variable, true, pick(gen, 3), result);
        return;
    }
    g_autofree table *cases = g_new(table, 2);
    g_string_append(gen->out, " (let ((c");
    write_term(gen, BOOLEAN, 1, result);
    g_string_append(gen->out, style ? ")) (ite c" : ")) (and (=> c");
    write_equation(gen, variable, true, 1, &cases[0]);
    g_string_append(gen->out, style ? "" : ") (=> (not c)");
    write_equation(gen, variable, true, 1, &cases[1]);
    g_string_append(gen->out, style ? "))" : ")))");
    EACH_PAIR result->at[i] = cases[!result->at[i]].at[i];
}

static void conjoin(truth *into, const table *part)
{
    EACH_PAIR into->holds[i] = into->holds[i] && part->at[i];
}

static void write_trans(generator *gen, truth *trans)
{
    g_autofree table *part = g_new(table, 1);
    g_autofree truth *branch = g_new(truth, 1);
    int branches = pick(gen, 3) ? 1 : 2 + pick(gen, 2);
    gen->may_prime = true;
    g_string_append(gen->out, "\n :trans (or");
    for (int n = 0; n < branches; n++) {
        memset(branch->holds, true, PAIRS);
        g_string_append(gen->out, " (and");
        for (int variable = 0; variable <= VARIABLES; variable++) {
            bool is_guard = variable == VARIABLES;
            if (is_guard ? pick(gen, 4) >= branches : variable == gen->rigid || pick(gen, 6) == 0)
                continue;
            is_guard ? write_term(gen, BOOLEAN, 2, part) : write_update(gen, variable, part);
            conjoin(branch, part);
        }
        g_string_append_c(gen->out, ')');
        EACH_PAIR
        trans->holds[i] |=
            branch->holds[i] &&
            (gen->rigid < 0 || digit(i / STATES, gen->rigid) == digit(i % STATES, gen->rigid));
    }
    g_string_append_c(gen->out, ')');
    gen->may_prime = false;
}

/* Fixes each variable with odds of `sixths` in six, and sometimes adds a formula. */
static void write_cube(generator *gen, int sixths, truth *cube)
{
    g_autofree table *part = g_new(table, 1);
    memset(cube->holds, true, PAIRS);
    gen->has_primed = false;
    g_string_append(gen->out, " (and");
    for (int variable = 0; variable <= VARIABLES; variable++) {
        if (pick(gen, 6) >= (variable == VARIABLES ? 1 + gen->may_prime : sixths))
            continue;
        if (variable == VARIABLES)
            write_term(gen, BOOLEAN, 2, part);
        else
            write_equation(gen, variable, gen->may_prime && variable != gen->rigid && pick(gen, 2),
                           -1, part);
        conjoin(cube, part);
    }
    g_string_append_c(gen->out, ')');
    cube->is_primed = gen->has_primed;
}

static void write_inv(generator *gen, truth *inv)
{
    g_autofree table *part = g_new(table, 1);
    memset(inv->holds, true, PAIRS);
    g_string_append(gen->out, "\n :inv (and");
    for (int variable = 0; variable < VARIABLES; variable++) {
        EACH_PAIR inv->holds[i] &= digit(i / STATES, variable) < sizes[gen->types[variable]];
        if (gen->types[variable] == INTEGER)
            g_string_append_printf(gen->out, " (<= 0 v%d 3)", variable);
        if (pick(gen, 12) == 0) {
            write_equation(gen, variable, false, 1, part);
            conjoin(inv, part);
        }
    }
    g_string_append_c(gen->out, ')');
}

static void write_condition(generator *gen, const char *kind, int sixths, truth *condition,
                            GString *names)
{
    g_string_append_printf(gen->out, "\n :%s (c%zu", kind, names->len);
    g_string_append_printf(names, " c%zu", names->len);
    gen->may_prime = strcmp(kind, "current") != 0 && pick(gen, 4) == 0;
    write_cube(gen, sixths, condition);
    g_string_append_c(gen->out, ')');
}

static void write_check(generator *gen, random_system *system, bool with_fairness)
{
    g_autoptr(GString) names = g_string_new("");
    g_autofree truth *assumption = g_new(truth, 1);
    g_string_append(gen->out, ")\n(check-system s");
    if (pick(gen, 8) == 0)
        write_condition(gen, "current", 5, &system->init, names);
    if (pick(gen, 3) == 0) {
        write_condition(gen, "assumption", 0, assumption, names);
        EACH_PAIR(assumption->is_primed ? &system->trans : &system->inv)->holds[i] &=
            assumption->holds[i];
    }
    system->goal_count = with_fairness ? pick(gen, 3) : 1 + (pick(gen, 3) == 0);
    system->fairness_count = with_fairness ? 1 + pick(gen, 2) : 0;
    for (int i = 0; i < system->goal_count; i++)
        write_condition(gen, "reachable", with_fairness ? 1 : 5 - system->goal_count,
                        &system->goals[i], names);
    for (int i = 0; i < system->fairness_count; i++)
        write_condition(gen, "fairness", 2, &system->fairness[i], names);
    g_string_append_printf(gen->out, "\n :query (q (%s)))", names->str);
}

random_system *random_system_new(guint32 seed, bool with_fairness)
{
    random_system *system = g_new0(random_system, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    generator gen = {.random = random,
                     .out = g_string_new("(declare-enum-sort Colour (red green blue))\n")};
    system->source = gen.out;
    system->is_finite = true;
    gen.rigid = pick(&gen, 6) ? -1 : 0;
    for (int variable = 0; variable < VARIABLES; variable++) {
        gen.types[variable] = pick(&gen, 2) ? (type)pick(&gen, seed % 2 ? 4 : 3)
                              : seed % 2    ? INTEGER
                                            : WORD;
        system->is_finite &= gen.types[variable] != INTEGER || variable == gen.rigid;
        system->has_integers |= gen.types[variable] == INTEGER;
    }
    if (gen.rigid == 0)
        g_string_append_printf(gen.out, "(declare-const v0 %s)\n", sort_names[gen.types[0]]);
    g_string_append(gen.out, "(define-system s :local (");
    for (int variable = gen.rigid + 1; variable < VARIABLES; variable++)
        g_string_append_printf(gen.out, "(v%d %s)", variable, sort_names[gen.types[variable]]);
    g_string_append(gen.out, ")\n :init");
    write_cube(&gen, 5, &system->init);
    write_inv(&gen, &system->inv);
    write_trans(&gen, &system->trans);
    for (int variable = 0; variable < VARIABLES; variable++)
        EACH_PAIR system->trans.holds[i] &=
            digit(i % STATES, variable) < sizes[gen.types[variable]];
    write_check(&gen, system, with_fairness);
    return system;
}

void random_system_free(random_system *system)
{
    g_string_free(system->source, TRUE);
    g_free(system);
}

/* The conditions that a state meets, or with `next` >= 0 those that it or its transition does. */
static int met(const truth *conditions, int count, int state, int next)
{
    int mask = 0;
    for (int i = 0; i < count; i++)
        if (next >= 0 || !conditions[i].is_primed)
            mask |= conditions[i].holds[state * STATES + MAX(next, 0)] << i;
    return mask;
}

static bool can_move(const random_system *system, int state, int next)
{
    return system->trans.holds[state * STATES + next] &&
           system->inv.holds[(ptrdiff_t)next * STATES];
}

enum { MASKS = 1 << MOST_CONDITIONS, NODES = STATES * MASKS * MASKS };

/* A node is a state, the goals met before it, and the fairness conditions met before it. */
static int node_of(int state, int goals, int fairness)
{
    return state + STATES * (goals + MASKS * fairness);
}

/* Breadth first from the nodes at distance 0; the others are at -1. */
static void spread(const random_system *system, int fairness_count, int *distance)
{
    int queue[NODES], count = 0;
    for (int node = 0; node < NODES; node++)
        if (distance[node] == 0)
            queue[count++] = node;
    for (int at = 0; at < count; at++) {
        int state = queue[at] % STATES, goals = queue[at] / STATES % MASKS,
            fairness = queue[at] / STATES / MASKS;
        for (int next = 0; next < STATES; next++) {
            if (!can_move(system, state, next))
                continue;
            int node = node_of(next, goals | met(system->goals, system->goal_count, state, next),
                               fairness | met(system->fairness, fairness_count, state, next));
            if (distance[node] < 0)
                distance[queue[count++] = node] = distance[queue[at]] + 1;
        }
    }
}

static void spread_from_start(const random_system *system, int *distance)
{
    for (int node = 0; node < NODES; node++) {
        int pair = node * STATES;
        distance[node] =
            node < STATES && system->init.holds[pair] && system->inv.holds[pair] ? 0 : -1;
    }
    spread(system, 0, distance);
}

static int shorter(int best, int length)
{
    return best < 0 || (length >= 0 && length < best) ? length : best;
}

int shortest_trace(const random_system *system, bool is_strict)
{
    int distance[NODES], best = -1;
    spread_from_start(system, distance);
    for (int node = 0; node < STATES * MASKS; node++) {
        int state = node % STATES;
        bool may_end = !is_strict;
        for (int next = 0; next < STATES; next++)
            may_end |= system->trans.holds[state * STATES + next];
        if (may_end && (node / STATES | met(system->goals, system->goal_count, state, -1)) ==
                           (1 << system->goal_count) - 1)
            best = shorter(best, distance[node]);
    }
    return best;
}

int shortest_lasso(const random_system *system)
{
    int stem[NODES], loop[NODES], best = -1;
    spread_from_start(system, stem);
    for (int node = 0; node < STATES * MASKS; node++) {
        if (stem[node] < 0)
            continue;
        memset(loop, -1, sizeof loop);
        loop[node] = 0;
        spread(system, system->fairness_count, loop);
        int back = loop[node_of(node % STATES, (1 << system->goal_count) - 1,
                                (1 << system->fairness_count) - 1)];
        if (back > 0)
            best = shorter(best, stem[node] + back);
    }
    return best;
}
