/* The two kinds of evidence: a trace that reaches the goal, and a certificate that none does. */
#ifndef MX_MODEL_WITNESS_H
#define MX_MODEL_WITNESS_H

#include "engine/model/term.h"

/* All zeros is the empty trace. It owns its maps. */
typedef struct {
    mx_map *states; /* each from variables to values */
    uint32_t length;
    mx_map rigid; /* as in mx_evaluator */
    bool has_loop;
    uint32_t loop; /* the state that follows the last */
    bool has_successor;
    mx_map successor; /* of the last state, under strict semantics */
    mx_list truths;   /* of a formula's parts, once it has been replayed: see evidence/truth.h */
} mx_trace;

/* Adds an empty state. The pointer lasts until the next is added. */
mx_map *mx_trace_extend(mx_trace *trace);
/* Keeps the first `length` states. */
void mx_trace_truncate(mx_trace *trace, uint32_t length);
void mx_trace_clear(mx_trace *trace);

/* `invariant` holds in the first k states of every run, holds after any k states in a row in which
 * it holds, and excludes the goal. With `simple_path`, only rows of distinct states count. */
typedef struct {
    mx_term invariant;
    uint32_t k;
    bool simple_path;
} mx_certificate;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_trace, mx_trace_clear)

#endif
