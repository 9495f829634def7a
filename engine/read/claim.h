/* What a job's JSON or a check-system-response says about a task's queries. Reading checks names
 * and sorts; whether a claim is true is for engine/evidence to say. */
#ifndef MX_READ_CLAIM_H
#define MX_READ_CLAIM_H

#include "engine/model/evaluate.h"
#include "engine/model/safety.h"
#include "engine/read/task.h"

/* A check makes k + 1 copies of the system. */
enum { MX_MAX_CERTIFICATE_K = 1 << 16 };

typedef enum { MX_UNKNOWN_CLAIM, MX_REACHABLE_CLAIM, MX_UNREACHABLE_CLAIM } mx_claim_kind;

typedef struct {
    const char *verdict; /* in a job */
    const char *result;  /* in a response */
} mx_claim_words;

extern const mx_claim_words mx_claim_kinds[MX_UNREACHABLE_CLAIM + 1];

/* A define-fun of a trace's model. It gives the applications that have this `op` and `index`. */
typedef struct {
    const char *name;
    mx_op op;
    uint32_t index;
    mx_list parameters;
    mx_term body;
} mx_definition;

/* Owns its flat system and its evidence. */
typedef struct {
    mx_claim_kind kind;
    uint32_t index;    /* of the result in its job; in a response, the same as `position` */
    uint32_t position; /* of the query in the task */
    mx_flat *flat;
    mx_oracle inexact;

    bool has_trace;
    mx_trace trace;      /* in normal form; it lacks the values that the source leaves out */
    GArray *definitions; /* of mx_definition */
    mx_map reached;      /* from a goal's position + 1 to the step claimed for it + 1 */

    bool has_certificate;
    mx_safety safety;
    mx_certificate certificate;

    bool is_exhaustive; /* its proof was a set of states, which the source does not hold */
} mx_claim;

typedef struct {
    const char *semantics; /* NULL to go by the source */
    mx_oracle inexact;     /* as in mx_evaluator */
    /* Whether to read the claim about this query, which has this `index`. */
    bool (*wants)(void *context, const mx_query *query, uint32_t index);
    /* Borrows the claim, and may add to its trace. */
    void (*take)(void *context, mx_claim *claim);
    void *context;
} mx_claim_listener;

/* Reads `source`, which has a NUL at `length` and no byte-order mark, a claim at a time. On failure
 * `task->fault` says why, with an offset into `source`. */
bool mx_claims_read(mx_task *task, const char *source, size_t length,
                    const mx_claim_listener *listener);

/* Reads the members "from" and "choose" of a simulation's request, in raw JSON, about the query at
 * `position`. The listener takes a claim whose trace has the first as its state, if it is given,
 * and the second as its successor. Returns NULL, or the member that `task->fault` is about. */
const char *mx_claim_read_move(mx_task *task, uint32_t position, const mx_sexp *request,
                               mx_claim_listener listener);

/* A member of a raw JSON object. NULL if it is absent or null, or if `object` is no object. */
const mx_sexp *mx_claim_member(const mx_sexp *object, const char *key);

/* The claim's definitions as an evaluator's chooser. */
mx_oracle mx_claim_chooser(mx_claim *claim);

/* Whether the claim gives a value to this declared constant or function. */
bool mx_claim_defines(const mx_claim *claim, mx_term rigid);

#endif
