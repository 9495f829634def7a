/* One engine's run on one problem: what it is given, and what it concludes. */
#ifndef MX_SEARCH_SEARCH_H
#define MX_SEARCH_SEARCH_H

#include "engine/model/safety.h"
#include "engine/pass/circuit.h"
#include "engine/pass/commands.h"
#include "engine/solver/exhaustion.h"

#include <stdatomic.h>

/* An engine's progress, in memory that other processes read. Each starts at -1. */
typedef struct {
    _Atomic int64_t depth;
    _Atomic int64_t safe_depth; /* no trace has this many transitions or fewer */
    _Atomic int64_t states;     /* found so far, by an engine that counts them */
} mx_gauge;

/* What an engine that stores states may use. */
typedef struct {
    size_t memory; /* bytes */
    unsigned threads;
    _Atomic unsigned *threads_in_use; /* optional: where it says how many are at work */
    bool needs_protocol;              /* declines any other system */
    bool never_folds; /* gives even a small set of states as it is, not as an invariant */
} mx_means;

typedef enum { MX_UNDECIDED, MX_REACHED, MX_PROVED } mx_verdict;

/* One step of an algorithm, for someone who watches it. */
typedef struct {
    enum {
        MX_BASE_SAFE,
        MX_BASE_REACHED,
        MX_STEP_HOLDS,
        MX_STEP_FAILS,
        MX_FRAME_OPENED,
        MX_OBLIGATION_MADE,
        MX_LEMMA_LEARNT,
        MX_LEMMA_PUSHED,
        MX_FIXPOINT_FOUND,
        MX_START_MET,
    } kind;
    uint32_t number; /* a depth, a k or a frame */
    mx_term formula; /* a cube or a lemma */
} mx_deed;

typedef struct {
    /* The caller sets these before mx_search_prepare. All are borrowed. */
    const mx_safety *safety;
    int64_t bound; /* transitions; -1 for none */
    mx_gauge *gauge;
    const mx_gauge *peers; /* of all the engines on this query */
    uint32_t peer_count;
    mx_caution caution;
    bool solves_branches; /* see pass/branches.h */
    bool is_reversed;     /* `safety` runs backwards, so its depths say nothing to the others */
    mx_means means;
    /* Optional: gets the states of an induction step that failed. */
    void (*on_failed_step)(const void *listener, const mx_trace *states);
    /* Optional: gets each deed, and how many there have been, until it returns false. */
    bool (*on_deed)(const void *listener, mx_deed deed, uint32_t count);
    const void *listener;

    mx_problem problem;
    mx_undo undo;
    unsigned features; /* of `problem` */
    uint32_t deed_count;
    mx_context *context;
    int64_t safe_depth;
    mx_circuit *circuit; /* see mx_search_circuit */
    bool has_merged_bits;

    /* The conclusion, over the variables of `safety`. It has not been checked. */
    bool is_guess; /* if the check refuses it, more caution may do better */
    mx_verdict verdict;
    mx_trace trace;
    mx_certificate certificate;
    mx_exhaustion *exhaustion;   /* in place of the certificate, unless NULL */
    const char *reason, *detail; /* when undecided; static */
} mx_search;

/* Runs the word-level passes. */
void mx_search_prepare(mx_search *search);
void mx_search_clear(mx_search *search);

/* The problem as a reduced circuit, which the search owns; NULL if it has none. */
const mx_circuit *mx_search_circuit(mx_search *search);

/* Reduces the circuit further, if there is one, at a cost that only proofs repay. It must come
 * before any use of the circuit. */
void mx_search_merge_bits(mx_search *search);

/* Notes that work on `depth` begins. False, having given up, if that is past the bound. */
bool mx_search_enter(mx_search *search, int64_t depth);
void mx_search_note_safe(mx_search *search, int64_t depth);
/* The greatest depth that this or another engine has shown safe. */
int64_t mx_search_known_safe(const mx_search *search);

void mx_search_tell(mx_search *search, mx_deed deed);

/* Puts into `inputs` values under which `formula` holds with these `latches`, if there are any. */
void mx_search_find_inputs(mx_search *search, const mx_map *latches, mx_term formula,
                           mx_map *inputs);

/* The conclusions. `choices` and `chooser` are as in mx_undo_trace, and `invariant` is over the
 * problem's variables. */
void mx_search_reached(mx_search *search, const mx_trace *choices, mx_oracle chooser);
void mx_search_proved(mx_search *search, mx_certificate certificate);
void mx_search_give_up(mx_search *search, const char *reason, const char *detail);
void mx_search_solver_failed(mx_search *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_search, mx_search_clear)

#endif
