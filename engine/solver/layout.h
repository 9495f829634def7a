/* States packed into 64-bit words: the variables' bits one after another, as the blaster encodes
 * them. */
#ifndef MX_SOLVER_LAYOUT_H
#define MX_SOLVER_LAYOUT_H

#include "engine/solver/blast.h"
#include "engine/solver/smt.h"

typedef struct {
    mx_terms *terms;          /* borrowed */
    const mx_list *variables; /* borrowed; each has a circuit */
    mx_list offsets;          /* of each variable's first bit, then of the end */
    uint32_t words;
} mx_layout;

void mx_layout_init(mx_layout *layout, mx_terms *terms, const mx_list *variables);
void mx_layout_clear(mx_layout *layout);

/* Makes bit B of a state node B + 1 of the blaster's graph, which must be empty. */
void mx_layout_bind(const mx_layout *layout, mx_blaster *blaster);

/* `values` has one for each variable, in their order. */
void mx_layout_pack(const mx_layout *layout, const mx_list *values, uint64_t *state);
/* Puts each variable's value into `values`. */
void mx_layout_unpack(const mx_layout *layout, const uint64_t *state, mx_map *values);

/* After MX_SAT: packs the values of `copies`, which stand for the variables, and returns the
 * formula that they have others. */
mx_term mx_layout_take(const mx_layout *layout, mx_smt *smt, const mx_list *copies,
                       uint64_t *state);

/* Appends the words of each state in which `formula` can hold. False if there are over `most`. */
bool mx_layout_list(const mx_layout *layout, mx_term formula, uint32_t most, GArray *states);

static inline bool mx_state_bit(const uint64_t *state, uint32_t bit)
{
    return (state[bit / 64] >> (bit % 64)) & 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_layout, mx_layout_clear)

#endif
