/* A hash-consed and-inverter graph. A literal is twice a node, plus one if negated. Node 0 is
 * false, and a gate's node is above its operands'. */
#ifndef MX_SOLVER_AIG_H
#define MX_SOLVER_AIG_H

#include "engine/model/list.h"

typedef uint32_t mx_lit;

enum { MX_LOW, MX_HIGH };

typedef struct {
    mx_lit left, right; /* both 0 in a source */
    uint32_t fanout;
    uint32_t chain; /* the next gate in its bucket */
} mx_gate;

typedef struct {
    mx_gate *nodes;
    uint32_t count, capacity;
    mx_list buckets;
} mx_aig;

void mx_aig_init(mx_aig *aig);
void mx_aig_clear(mx_aig *aig);

static inline uint32_t mx_lit_node(mx_lit lit)
{
    return lit >> 1;
}

static inline bool mx_aig_is_gate(const mx_aig *aig, uint32_t node)
{
    return aig->nodes[node].left != 0;
}

/* The literal that `images`, by node, gives for `lit`. */
static inline mx_lit mx_lit_image(const mx_lit *images, mx_lit lit)
{
    return images[lit >> 1] ^ (lit & 1);
}

mx_lit mx_aig_source(mx_aig *aig);
mx_lit mx_aig_and(mx_aig *aig, mx_lit a, mx_lit b);
mx_lit mx_aig_or(mx_aig *aig, mx_lit a, mx_lit b);
mx_lit mx_aig_xor(mx_aig *aig, mx_lit a, mx_lit b);
mx_lit mx_aig_choose(mx_aig *aig, mx_lit condition, mx_lit then, mx_lit otherwise);

/* Whether the node is a multiplexer or an exclusive or. If so it equals
 * `choice[0] ? choice[1] : choice[2]`. */
bool mx_aig_is_choice(const mx_aig *aig, uint32_t node, mx_lit choice[3]);

/* Appends the literals whose conjunction is `root`, looking through every unnegated gate. */
void mx_aig_conjuncts(const mx_aig *aig, mx_lit root, mx_list *found);

#endif
