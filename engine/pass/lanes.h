/* Sixty-four random runs of a circuit at once, one in each bit of a word. A lane whose inputs break
 * a constraint stays where it is and tries others, so every lane is a real run. */
#ifndef MX_PASS_LANES_H
#define MX_PASS_LANES_H

#include "engine/pass/circuit.h"

typedef struct {
    const mx_circuit *circuit; /* borrowed */
    uint64_t *words;           /* by node */
    uint64_t *following;       /* by position among the latches */
    uint64_t live;             /* the lanes that began in an initial state */
    uint64_t random;
} mx_lanes;

/* The same seed gives the same runs. */
void mx_lanes_init(mx_lanes *lanes, const mx_circuit *circuit, uint64_t seed);
void mx_lanes_clear(mx_lanes *lanes);

static inline uint64_t mx_lanes_value(const mx_lanes *lanes, mx_lit lit)
{
    return lanes->words[mx_lit_node(lit)] ^ (0 - (uint64_t)(lit & 1));
}

/* Draws inputs, each true with odds of one in 2^(`rarity` + 1), and computes the gates. Returns the
 * lanes whose state is legal with them. */
uint64_t mx_lanes_try_step(mx_lanes *lanes, uint32_t rarity);
/* Moves the lanes that may take that step, and returns them. Only the latches' values change. */
uint64_t mx_lanes_commit(mx_lanes *lanes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_lanes, mx_lanes_clear)

#endif
