/* The parts of bit-level IC3. The algorithm is that of ../ic3/ic3.c, which is the one to read
 * first; this form adds what makes it fast on circuits.
 *
 * A cube is a sorted list of literals of latches, in the netlist's numbering. */
#ifndef MX_SEARCH_PDR_H
#define MX_SEARCH_PDR_H

#include "engine/search/search.h"
#include "engine/solver/query_sat.h"

typedef struct {
    mx_list cube;
    uint64_t signature; /* a bit for each literal, to rule out most subset tests at once */
} mx_lemma;

typedef struct {
    mx_query_sat
        *sat; /* has the constraint, the lemmas from here up, and in all but the last the step */
    GPtrArray *lemmas; /* those of this frame and of no later one */
} mx_pdr_frame;

typedef struct {
    mx_search *search; /* borrowed */
    const mx_circuit *circuit;
    mx_netlist netlist;
    mx_lit init, constraint, step, goal;
    mx_lit *next;    /* by source */
    float *activity; /* by source: how often it has been in lemmas lately */
    float bump;
    mx_query_sat *start; /* the initial states, if `initial` alone does not give them */
    GArray *frames;      /* of mx_pdr_frame */
    uint32_t lowest_changed;
    GRand *random;
    mx_list ordered, assumptions; /* scratch */
    uint32_t *lift_stamps, lift_stamp;
    float *lift_costs;
} mx_pdr;

static inline mx_pdr_frame *mx_pdr_frame_at(const mx_pdr *pdr, uint32_t level)
{
    return &g_array_index(pdr->frames, mx_pdr_frame, level);
}

static inline uint32_t mx_pdr_last_frame(const mx_pdr *pdr)
{
    return pdr->frames->len - 1;
}

/* frames.c */
void mx_pdr_init(mx_pdr *pdr, mx_search *search);
void mx_pdr_clear(mx_pdr *pdr);
void mx_pdr_add_frame(mx_pdr *pdr);
bool mx_pdr_meets_start(mx_pdr *pdr, const mx_list *cube);
/* The latches of `cube`, the most active first. */
void mx_pdr_order(const mx_pdr *pdr, const mx_list *cube, mx_list *ordered);
/* Whether frame `level` - 1 has no way into `cube` from outside it. If so, and `core` is given,
 * that becomes a part of the cube for which this holds too, and which misses the start if the cube
 * does. They may be the same list. */
bool mx_pdr_is_blocked(mx_pdr *pdr, uint32_t level, const mx_list *cube, mx_list *core);
/* Moves a cube that is blocked at `level` as far up as it goes, adds it, and returns its level. */
uint32_t mx_pdr_learn(mx_pdr *pdr, uint32_t level, mx_list *cube);
/* The highest frame, from `level` on, that has a lemma within `cube`; or 0. */
uint32_t mx_pdr_covered_up_to(const mx_pdr *pdr, uint32_t level, const mx_list *cube);
/* A lemma of exactly this frame within `cube`, or NULL. */
const mx_list *mx_pdr_lemma_within(const mx_pdr *pdr, uint32_t level, const mx_list *cube);
/* Moves lemmas to later frames. Returns the invariant if that empties one, or MX_NO_TERM. */
mx_term mx_pdr_propagate(mx_pdr *pdr);

/* lift.c. After a model in frame `level`: latches and inputs of it that by themselves keep the
 * constraints and lead into `target`, or meet the goal if that is NULL. `inputs` may be NULL. */
void mx_pdr_lift(mx_pdr *pdr, uint32_t level, const mx_list *target, mx_list *cube,
                 mx_list *inputs);

/* generalise.c. Widens a cube that is blocked at `level`. With `blocks_obstacles` it also blocks
 * the states that stand in the way of that. */
void mx_pdr_generalise(mx_pdr *pdr, uint32_t level, mx_list *cube, bool blocks_obstacles);

#endif
