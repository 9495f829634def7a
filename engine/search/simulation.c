/* Random simulation finds the bugs that are deep but not rare. Rounds differ in their length and in
 * how often an input is true: where inputs pick one action of many, few should be. A round that
 * meets the goal is run again from its seed, to write down the lane that did. */
#include "engine/pass/lanes.h"
#include "engine/search/engines.h"

/* It proves nothing, so it stops after a second or so. */
#define MOST_GATE_VISITS 1e9

enum { FIRST_TRIES = 32, MOST_TRIES = 1 << 16, MOST_STATES = 2000, NO_LANE = 64 };

typedef struct {
    uint64_t seed;
    uint32_t rarity, tries, most_states;
    double gate_visits;
} round_plan;

/* Returns a lane that meets the goal, or NO_LANE. With `choices`, records the run of `lane`. */
static unsigned play(const mx_circuit *circuit, round_plan *plan, unsigned lane, mx_trace *choices)
{
    g_auto(mx_lanes) lanes;
    g_auto(mx_list) bits = {0};
    uint32_t states[NO_LANE] = {0}, longest = 0;
    mx_lanes_init(&lanes, circuit, plan->seed);
    for (uint32_t try = 0; try < plan->tries && longest < plan->most_states; try++) {
        plan->gate_visits += circuit->aig.count + circuit->inputs.count * plan->rarity + NO_LANE;
        uint64_t hits = mx_lanes_try_step(&lanes, plan->rarity);
        hits &= mx_lanes_value(&lanes, circuit->goal);
        bits.count = 0;
        for (uint32_t node = 0; choices && node <= circuit->source_count; node++)
            mx_list_push(&bits, (lanes.words[node] >> lane) & 1);
        uint64_t moved = hits ? hits : mx_lanes_commit(&lanes);
        if (choices && (moved >> lane) & 1)
            mx_circuit_add_choices(circuit, &bits, choices);
        if (hits)
            return (unsigned)__builtin_ctzll(hits);
        for (; moved; moved &= moved - 1) {
            uint32_t length = ++states[__builtin_ctzll(moved)];
            longest = MAX(longest, length);
        }
    }
    plan->most_states = longest;
    return NO_LANE;
}

void mx_run_simulation(mx_search *search)
{
    const mx_circuit *circuit = mx_search_circuit(search);
    uint32_t rarities = circuit ? g_bit_storage(circuit->inputs.count) + 1 : 1, best_rarity = 0,
             farthest = 0;
    uint32_t most_states =
        search->bound >= 0 ? (uint32_t)MIN(search->bound + 1, MOST_STATES) : MOST_STATES;
    round_plan plan = {.tries = FIRST_TRIES};
    for (; circuit && plan.gate_visits < MOST_GATE_VISITS; plan.seed++) {
        /* After a try at each rarity, most rounds go to the one under which most steps were legal.
         */
        bool is_trial = plan.seed < rarities;
        plan.rarity = is_trial        ? (uint32_t)plan.seed
                      : plan.seed % 4 ? best_rarity
                                      : (uint32_t)(plan.seed / 4 % rarities);
        plan.tries = is_trial ? FIRST_TRIES : MIN(plan.tries + plan.tries / 4, MOST_TRIES);
        plan.most_states = most_states;
        unsigned lane = play(circuit, &plan, NO_LANE, NULL);
        if (lane != NO_LANE) {
            g_auto(mx_trace) choices = {0};
            play(circuit, &plan, lane, &choices);
            mx_search_reached(search, &choices, (mx_oracle){0});
            return;
        }
        if (is_trial && plan.most_states > farthest) {
            farthest = plan.most_states;
            best_rarity = plan.rarity;
        }
        search->gauge->depth = MAX(search->gauge->depth, plan.most_states);
    }
    mx_search_give_up(search, "incomplete", "random simulation did not meet the goal");
}
