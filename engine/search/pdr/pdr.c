/* Bit-level IC3, after Een, Mishchenko and Brayton, "Efficient Implementation of Property Directed
 * Reachability", and Su, Yang, Ci and others, "The rIC3 Hardware Model Checker".
 *
 * An obligation that has been blocked waits at the frame above, even past the last. So chains grow
 * far longer than the frames, and deep traces are found early. */
#include "engine/search/pdr/pdr.h"

#include "engine/search/engines.h"

typedef struct obligation {
    mx_list cube, inputs;
    uint32_t level, depth, owners;
    float effort; /* visits lately */
    struct obligation *successor;
} obligation;

/* An obligation that takes this many visits is dropped, to be found afresh in another shape. */
#define MOST_EFFORT 20.0F
#define EFFORT_KEPT_PER_FRAME 0.6F

static void release(obligation *own)
{
    while (own && --own->owners == 0) {
        obligation *successor = own->successor;
        mx_list_clear(&own->cube);
        mx_list_clear(&own->inputs);
        g_free(own);
        own = successor;
    }
}

/* Lowest frame first, then the deepest, then the widest. */
static gint compare_urgency(gconstpointer left, gconstpointer right, gpointer unused G_GNUC_UNUSED)
{
    const obligation *a = left, *b = right;
    if (a->level != b->level)
        return (gint)a->level - (gint)b->level;
    return a->depth != b->depth ? (gint)b->depth - (gint)a->depth
                                : (gint)a->cube.count - (gint)b->cube.count;
}

typedef struct {
    mx_pdr pdr;
    GSequence *open; /* owns a share of each obligation in it */
    bool blocks_obstacles;
} prover;

static void set_bits(mx_list *bits, const mx_list *lits)
{
    for (uint32_t i = 0; i < lits->count; i++)
        bits->items[lits->items[i] >> 1] = !(lits->items[i] & 1);
}

/* After mx_pdr_meets_start has said yes to `first`. */
static void conclude_with_trace(mx_pdr *pdr, const obligation *first)
{
    g_auto(mx_list) bits = {0};
    g_auto(mx_trace) choices = {0};
    mx_circuit_start_bits(pdr->circuit, &bits);
    for (uint32_t source = 1; pdr->start && source < bits.count; source++)
        bits.items[source] |= mx_query_sat_values(pdr->start)[2 * (size_t)source] == MX_HIGH;
    set_bits(&bits, &first->cube);
    for (const obligation *at = first; at; at = at->successor) {
        set_bits(&bits, &at->inputs);
        mx_circuit_add_choices(pdr->circuit, &bits, &choices);
    }
    mx_search_reached(pdr->search, &choices, (mx_oracle){0});
}

/* Makes an obligation of the last model in frame `level`. False if that completes a trace. */
static bool add_obligation(prover *self, uint32_t level, obligation *successor)
{
    obligation *made = g_new(obligation, 1);
    *made = (obligation){.level = level,
                         .depth = successor ? successor->depth + 1 : 0,
                         .owners = 1,
                         .successor = successor};
    if (successor)
        successor->owners++;
    mx_pdr_lift(&self->pdr, level, successor ? &successor->cube : NULL, &made->cube, &made->inputs);
    g_sequence_insert_sorted(self->open, made, compare_urgency, NULL);
    bool is_complete = mx_pdr_meets_start(&self->pdr, &made->cube);
    if (is_complete)
        conclude_with_trace(&self->pdr, made);
    return !is_complete;
}

/* Works off the obligations up to the last frame. False if that concluded the search. */
static bool block_all(prover *self)
{
    mx_pdr *pdr = &self->pdr;
    g_auto(mx_list) lemma = {0};
    while (!g_sequence_is_empty(self->open)) {
        GSequenceIter *place = g_sequence_get_begin_iter(self->open);
        obligation *next = g_sequence_get(place);
        if (next->level > mx_pdr_last_frame(pdr))
            break;
        uint32_t covered = mx_pdr_covered_up_to(pdr, next->level, &next->cube);
        /* Under a bound, no chain may grow longer than it. */
        bool is_too_deep =
            pdr->search->bound >= 0 && next->level + next->depth > pdr->search->bound;
        if (is_too_deep || (!covered && ++next->effort > MOST_EFFORT)) {
            g_sequence_remove(place);
            release(next);
            continue;
        }
        if (!covered && !mx_pdr_is_blocked(pdr, next->level, &next->cube, &lemma)) {
            if (!add_obligation(self, next->level - 1, next))
                return false;
            continue;
        }
        if (!covered) {
            mx_pdr_generalise(pdr, next->level, &lemma, self->blocks_obstacles);
            covered = mx_pdr_learn(pdr, next->level, &lemma);
        }
        for (; next->level <= covered; next->level++)
            next->effort *= EFFORT_KEPT_PER_FRAME;
        g_sequence_sort_changed(place, compare_urgency, NULL);
    }
    return true;
}

/* Rules the goal out of the last frame. False if that concluded the search. */
static bool clear_last_frame(prover *self)
{
    mx_pdr *pdr = &self->pdr;
    uint32_t last = mx_pdr_last_frame(pdr);
    mx_list goal = {&pdr->goal, 1, 1};
    while (block_all(self)) {
        if (!mx_query_sat_solve(mx_pdr_frame_at(pdr, last)->sat, &goal, NULL))
            return true;
        if (!add_obligation(self, last, NULL))
            break;
    }
    return false;
}

static void run(mx_search *search, bool blocks_obstacles)
{
    /* The portfolio goes by the formulas, but a lasso also compares the variables that none
     * mentions. */
    if (!mx_search_circuit(search)) {
        mx_run_word_ic3(search);
        return;
    }
    prover self = {.open = g_sequence_new(NULL), .blocks_obstacles = blocks_obstacles};
    mx_search_merge_bits(search);
    mx_pdr_init(&self.pdr, search);
    while (mx_search_enter(search, mx_pdr_last_frame(&self.pdr)) && clear_last_frame(&self)) {
        mx_search_note_safe(search, mx_pdr_last_frame(&self.pdr));
        mx_pdr_add_frame(&self.pdr);
        mx_term invariant = mx_pdr_propagate(&self.pdr);
        if (invariant) {
            mx_search_proved(search, (mx_certificate){invariant, 1, false});
            break;
        }
    }
    for (GSequenceIter *at = g_sequence_get_begin_iter(self.open); !g_sequence_iter_is_end(at);
         at = g_sequence_iter_next(at))
        release(g_sequence_get(at));
    g_sequence_free(self.open);
    mx_pdr_clear(&self.pdr);
}

void mx_run_bit_ic3(mx_search *search)
{
    run(search, true);
}

void mx_run_plain_bit_ic3(mx_search *search)
{
    run(search, false);
}
