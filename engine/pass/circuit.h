/* A finite-state problem as gates. Its sources, nodes 1 to source_count, are the bits of the
 * problem's variables, and keep their numbers through every reduction. */
#ifndef MX_PASS_CIRCUIT_H
#define MX_PASS_CIRCUIT_H

#include "engine/pass/undo.h"
#include "engine/solver/aig.h"

enum { MX_EITHER = 2 }; /* beside MX_LOW and MX_HIGH */

typedef struct {
    mx_term variable;
    uint32_t position; /* of this bit in the variable */
    bool is_latch;
    uint8_t initial; /* of a latch */
    mx_lit next;     /* of a latch that is still in use */
    mx_lit alias;    /* of a latch that was merged: the literal of another that it equals */
} mx_source;

/* The members mean what they do in mx_problem. */
typedef struct {
    mx_terms *terms; /* borrowed */
    mx_aig aig;
    mx_source *sources; /* by node */
    uint32_t source_count;
    mx_list latches, inputs; /* the nodes still in use */
    mx_lit init, constraint, step, goal;
} mx_circuit;

/* `problem` must lack MX_USES_NO_CIRCUIT. */
void mx_circuit_init(mx_circuit *circuit, const mx_problem *problem);
void mx_circuit_clear(mx_circuit *circuit);

/* Rebuilds the cone of influence, with `replacements[node]` in place of each node. A replacement
 * is the node's own literal or a lower one. NULL replaces nothing. */
void mx_circuit_rebuild(mx_circuit *circuit, const mx_lit *replacements);

/* Builds the gates in another graph. `images`, by node, has the sources' literals and gets the
 * gates'. */
void mx_circuit_copy_gates(const mx_circuit *circuit, mx_aig *aig, mx_lit *images);

/* A formula over the problem's variables that holds when this literal of a source does. */
mx_term mx_circuit_formula(const mx_circuit *circuit, mx_lit lit);

/* Makes `bits` a 0 or 1 for each source, by node: its initial value, or 0 if it has none. */
void mx_circuit_start_bits(const mx_circuit *circuit, mx_list *bits);

/* Adds a state to `choices`, as mx_undo_trace takes them. The `bits` of latches count only in the
 * first. */
void mx_circuit_add_choices(const mx_circuit *circuit, const mx_list *bits, mx_trace *choices);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_circuit, mx_circuit_clear)

#endif
