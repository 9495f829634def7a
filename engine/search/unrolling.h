/* A path of states in one incremental solver, which `bmc` and `kind` grow a state at a time. It has
 * a bit-level and a word-level form; a formula is a handle that only its own unrolling knows. */
#ifndef MX_SEARCH_UNROLLING_H
#define MX_SEARCH_UNROLLING_H

#include "engine/search/search.h"

typedef uint32_t mx_handle;

/* The problem's formulas in one state. The unrolling requires none of them by itself. */
typedef struct {
    mx_handle constraint, step, goal;
} mx_frame;

typedef struct mx_unrolling mx_unrolling;

struct mx_unrolling {
    mx_frame (*extend)(mx_unrolling *path);
    void (*require)(mx_unrolling *path, mx_handle formula);
    mx_handle (*negate)(mx_unrolling *path, mx_handle formula);
    mx_handle (*both)(mx_unrolling *path, mx_handle a, mx_handle b);
    /* Looks for a model of any one of `formulas`, and says which in `*found`. */
    mx_answer (*solve)(mx_unrolling *path, const mx_handle *formulas, uint32_t count,
                       uint32_t *found);

    /* After MX_SAT: the first `length` states, as mx_undo_trace takes them. False if a value cannot
     * be written down. */
    bool (*read_choices)(mx_unrolling *path, uint32_t length, mx_trace *choices,
                         mx_oracle *chooser);

    /* Only on a path that starts anywhere. After MX_SAT: appends the values of a state's latches.
     */
    void (*read_state)(mx_unrolling *path, uint32_t state, mx_list *values);
    mx_handle (*differ)(mx_unrolling *path, uint32_t a, uint32_t b);

    void (*free)(mx_unrolling *path);
    mx_search *search; /* borrowed */
};

typedef enum { MX_FROM_ANYWHERE, MX_FROM_START } mx_origin;

/* The bit-level form if the problem has a circuit. */
mx_unrolling *mx_unrolling_new(mx_search *search, mx_origin origin);
mx_unrolling *mx_bit_unrolling_new(mx_search *search, mx_origin origin);
mx_unrolling *mx_word_unrolling_new(mx_search *search, mx_origin origin);
void mx_unrolling_free(mx_unrolling *path);

/* On a word-level unrolling: a formula over the problem's variables, in the newest state. */
mx_handle mx_word_unrolling_now(mx_unrolling *path, mx_term formula);

/* After MX_SAT: concludes the search with the first `length` states. */
void mx_unrolling_conclude(mx_unrolling *path, uint32_t length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_unrolling, mx_unrolling_free)

#endif
