/* Signal correspondence (van Eijk, "Sequential Equivalence Checking Based on Structural
 * Similarities"). Guess that all latches with an initial value leave it together, or never do.
 * While a step from a state that fits the guess can break it, split the classes by that step. What
 * is left is inductive. Random steps do most of the splitting, and a SAT solver the rest. */
#include "engine/pass/equivalences.h"

#include "engine/pass/lanes.h"
#include "engine/solver/cnf.h"

enum { MOST_GATE_VISITS = 1500000, MOST_MICROSECONDS = 150000, IDLE_STEPS = 8 };

typedef struct {
    mx_circuit *circuit;
    mx_list members; /* the latches in question */
    mx_lit *leaders; /* by node: the literal that it is guessed to equal, or its own */
} partition;

/* Splits the classes by the members' next `values`. False if none was split. */
static bool split(partition *classes, const mx_list *values)
{
    g_auto(mx_map) firsts = {0}; /* from a class and a value to the first member that has it */
    mx_map_put(&firsts, 1, 1);   /* the class of constants stays with false */
    bool changed = false;
    for (uint32_t i = 0; i < classes->members.count; i++) {
        uint32_t node = classes->members.items[i];
        mx_lit leader = classes->leaders[node],
               own = 2 * node + classes->circuit->sources[node].initial;
        uint32_t key = 1 + (leader & ~1U) + (values->items[i] ^ (own & 1));
        if (!mx_map_get(&firsts, key))
            mx_map_put(&firsts, key, own + 1);
        classes->leaders[node] = (mx_map_get(&firsts, key) - 1) ^ (own & 1);
        changed |= classes->leaders[node] != leader;
    }
    return changed;
}

static void split_by_simulation(partition *classes)
{
    const mx_circuit *circuit = classes->circuit;
    g_auto(mx_lanes) lanes;
    g_auto(mx_list) values = {0};
    mx_lanes_init(&lanes, circuit, 1);
    for (uint32_t idle = 0, visits = 0; idle < IDLE_STEPS && visits < MOST_GATE_VISITS;
         visits += circuit->aig.count) {
        mx_lanes_try_step(&lanes, idle % 3);
        uint64_t moved = mx_lanes_commit(&lanes);
        idle++;
        for (;;) {
            uint64_t differ = 0;
            for (uint32_t i = 0; i < classes->members.count; i++)
                differ |= mx_lanes_value(&lanes, 2 * classes->members.items[i]) ^
                          mx_lanes_value(&lanes, classes->leaders[classes->members.items[i]]);
            if (!(differ & moved))
                break;
            values.count = 0;
            for (uint32_t i = 0; i < classes->members.count; i++)
                mx_list_push(&values, (mx_lanes_value(&lanes, 2 * classes->members.items[i]) >>
                                       __builtin_ctzll(differ & moved)) &
                                          1);
            split(classes, &values);
            idle = 0;
        }
    }
}

/* Looks for a step that breaks the guess, and splits by it. */
static mx_answer split_by_solving(partition *classes, mx_aig *aig, mx_cnf *cnf, mx_lit *images)
{
    const mx_circuit *circuit = classes->circuit;
    for (uint32_t node = 1; node <= circuit->source_count; node++)
        images[node] = classes->leaders[node];
    mx_circuit_copy_gates(circuit, aig, images);
    mx_lit broken = MX_LOW;
    g_auto(mx_list) values = {0};
    for (uint32_t i = 0; i < classes->members.count; i++) {
        uint32_t node = classes->members.items[i];
        mx_lit leader = classes->leaders[node];
        mx_list_push(&values, mx_lit_image(images, circuit->sources[node].next));
        mx_lit expected =
            mx_lit_image(images, circuit->sources[mx_lit_node(leader)].next ^ (leader & 1));
        broken = mx_aig_or(aig, broken, mx_aig_xor(aig, values.items[i], expected));
    }
    const mx_lit query[] = {broken, mx_lit_image(images, circuit->constraint),
                            mx_lit_image(images, circuit->step)};
    mx_answer answer = broken == MX_LOW ? MX_UNSAT : mx_cnf_solve(cnf, query, G_N_ELEMENTS(query));
    for (uint32_t i = 0; answer == MX_SAT && i < values.count; i++)
        values.items[i] = mx_cnf_evaluate(cnf, values.items[i]);
    return answer == MX_SAT && !split(classes, &values) ? MX_UNKNOWN : answer;
}

static bool prove(partition *classes)
{
    const mx_circuit *circuit = classes->circuit;
    g_autofree mx_lit *images = g_new0(mx_lit, circuit->aig.count);
    int64_t deadline = g_get_monotonic_time() + MOST_MICROSECONDS;
    mx_aig aig;
    mx_cnf cnf;
    mx_aig_init(&aig);
    while (aig.count <= circuit->source_count)
        mx_aig_source(&aig);
    mx_cnf_init(&cnf, &aig);
    mx_sat_set_deadline(cnf.sat, deadline);
    mx_answer answer = MX_SAT;
    while (answer == MX_SAT && g_get_monotonic_time() < deadline)
        answer = split_by_solving(classes, &aig, &cnf, images);
    mx_cnf_clear(&cnf);
    mx_aig_clear(&aig);
    return answer == MX_UNSAT;
}

void mx_merge_equivalent_bits(mx_circuit *circuit, mx_undo *undo)
{
    g_autofree mx_lit *leaders = g_new(mx_lit, circuit->aig.count);
    partition classes = {.circuit = circuit, .leaders = leaders};
    for (uint32_t node = 0; node < circuit->aig.count; node++)
        leaders[node] = 2 * node;
    for (uint32_t i = 0; i < circuit->latches.count; i++) {
        uint32_t node = circuit->latches.items[i];
        if (circuit->sources[node].initial != MX_EITHER) {
            mx_list_push(&classes.members, node);
            leaders[node] = circuit->sources[node].initial;
        }
    }
    split_by_simulation(&classes);
    uint32_t known = undo->facts.count;
    for (uint32_t i = 0, holds = prove(&classes); holds && i < classes.members.count; i++) {
        uint32_t node = classes.members.items[i];
        if (leaders[node] == 2 * node)
            continue;
        circuit->sources[node].alias = leaders[node];
        mx_list_push(&undo->facts, leaders[node] <= MX_HIGH
                                       ? mx_circuit_formula(circuit, 2 * node + !leaders[node])
                                       : mx_binary(circuit->terms, MX_EQUAL,
                                                   mx_circuit_formula(circuit, 2 * node),
                                                   mx_circuit_formula(circuit, leaders[node])));
    }
    if (undo->facts.count > known)
        mx_circuit_rebuild(circuit, leaders);
    mx_list_clear(&classes.members);
}
