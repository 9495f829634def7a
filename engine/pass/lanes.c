#include "engine/pass/lanes.h"

/* Marsaglia's xorshift; GRand would take longer than the gates. */
static uint64_t draw(mx_lanes *lanes)
{
    lanes->random ^= lanes->random << 13;
    lanes->random ^= lanes->random >> 7;
    return lanes->random ^= lanes->random << 17;
}

static void compute_gates(mx_lanes *lanes)
{
    const mx_aig *aig = &lanes->circuit->aig;
    for (uint32_t node = lanes->circuit->source_count + 1, count = aig->count; node < count; node++)
        lanes->words[node] = mx_lanes_value(lanes, aig->nodes[node].left) &
                             mx_lanes_value(lanes, aig->nodes[node].right);
}

void mx_lanes_init(mx_lanes *lanes, const mx_circuit *circuit, uint64_t seed)
{
    *lanes = (mx_lanes){.circuit = circuit,
                        .words = g_new0(uint64_t, circuit->aig.count),
                        .following = g_new0(uint64_t, circuit->latches.count),
                        .random = (2 * seed + 1) * UINT64_C(0x9E3779B97F4A7C15)};
    for (uint32_t node = 1; node <= circuit->source_count; node++) {
        uint8_t initial = circuit->sources[node].initial;
        lanes->words[node] = initial == MX_EITHER ? draw(lanes) : 0 - (uint64_t)initial;
    }
    compute_gates(lanes);
    lanes->live = mx_lanes_value(lanes, circuit->init);
}

void mx_lanes_clear(mx_lanes *lanes)
{
    g_clear_pointer(&lanes->words, g_free);
    g_clear_pointer(&lanes->following, g_free);
}

uint64_t mx_lanes_try_step(mx_lanes *lanes, uint32_t rarity)
{
    const mx_list *inputs = &lanes->circuit->inputs;
    for (uint32_t i = 0; i < inputs->count; i++) {
        uint64_t word = draw(lanes);
        for (uint32_t n = 0; n < rarity; n++)
            word &= draw(lanes);
        lanes->words[inputs->items[i]] = word;
    }
    compute_gates(lanes);
    return lanes->live & mx_lanes_value(lanes, lanes->circuit->constraint);
}

uint64_t mx_lanes_commit(mx_lanes *lanes)
{
    const mx_circuit *circuit = lanes->circuit;
    uint64_t moving = lanes->live & mx_lanes_value(lanes, circuit->constraint) &
                      mx_lanes_value(lanes, circuit->step);
    for (uint32_t i = 0; i < circuit->latches.count; i++)
        lanes->following[i] =
            mx_lanes_value(lanes, circuit->sources[circuit->latches.items[i]].next);
    for (uint32_t i = 0; i < circuit->latches.count; i++) {
        uint64_t *word = &lanes->words[circuit->latches.items[i]];
        *word = (*word & ~moving) | (lanes->following[i] & moving);
    }
    return moving;
}
