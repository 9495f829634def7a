/* The candidates are the latches that the goal demands a value of. The other value is a trap if,
 * together with the latches that every step sets to a constant, it forces itself in the next state.
 * Ternary simulation shows that. */
#include "engine/pass/traps.h"

#include "engine/pass/constants.h"

/* Each costs one pass over the circuit. */
enum { MOST_CANDIDATES = 64 };

/* Appends the literals that hold in every state but the first. */
static void find_settled(const mx_circuit *circuit, mx_list *settled)
{
    for (uint32_t i = 0; i < circuit->latches.count; i++) {
        uint32_t latch = circuit->latches.items[i];
        if (circuit->sources[latch].next <= MX_HIGH)
            mx_list_push(settled, 2 * latch + !circuit->sources[latch].next);
    }
}

/* Whether `lits` make the last of them hold in the next state. */
static bool keeps_itself(const mx_circuit *circuit, const mx_list *lits)
{
    g_autofree uint8_t *values = mx_simulate_ternary(circuit, lits);
    mx_lit last = mx_list_last(lits);
    return mx_ternary_value(values, circuit->sources[mx_lit_node(last)].next ^ (last & 1)) ==
           MX_HIGH;
}

void mx_avoid_traps(mx_circuit *circuit, mx_undo *undo)
{
    g_auto(mx_list) demands = {0};
    g_auto(mx_list) trap = {0};
    mx_aig_conjuncts(&circuit->aig, circuit->goal, &demands);
    find_settled(circuit, &trap);
    bool found = false;
    for (uint32_t i = 0, tried = 0; i < demands.count && tried < MOST_CANDIDATES; i++) {
        mx_lit doomed = demands.items[i] ^ 1;
        uint32_t node = mx_lit_node(doomed);
        if (node > circuit->source_count || !circuit->sources[node].is_latch ||
            circuit->sources[node].next <= MX_HIGH)
            continue;
        tried++;
        mx_list_push(&trap, doomed);
        if (keeps_itself(circuit, &trap)) {
            g_auto(mx_list) formulas = {0};
            for (uint32_t j = 0; j < trap.count; j++)
                mx_list_push(&formulas, mx_circuit_formula(circuit, trap.items[j]));
            mx_undo_add_trap(undo, mx_all(circuit->terms, &formulas));
            mx_lit *next = &circuit->sources[node].next;
            circuit->step = mx_aig_and(&circuit->aig, circuit->step, *next ^ (doomed & 1) ^ 1);
            *next = doomed & 1;
            found = true;
        }
        trap.count--;
    }
    if (found)
        mx_circuit_rebuild(circuit, NULL);
}
