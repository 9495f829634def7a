/* Two watched literals, first-UIP learning, phase saving and Luby restarts, as in Een and
 * Sorensson, "An Extensible SAT-solver". Only variables that took part in recent conflicts are kept
 * in the heap. When it is empty, the sources are set to their saved phases, and propagation does
 * the rest: most queries have few conflicts, and a full heap would cost more than they do. */
#include "engine/solver/cdcl.h"

#include <string.h>

enum { HEADER = 2, REMOVED = INT32_MAX, RESTART_UNIT = 100, FIRST_LEARNT_LIMIT = 2000 };

#define DECAY 0.95F
#define WARM 1e-4F /* of `bump` */

void mx_cdcl_init(mx_cdcl *cdcl, uint32_t variable_count)
{
    size_t count = (size_t)variable_count + 1;
    *cdcl = (mx_cdcl){.count = (uint32_t)count,
                      .values = g_malloc(2 * count),
                      .watches = g_new0(mx_list, 2 * count),
                      .variables = g_new0(mx_cdcl_variable, count),
                      .domain = g_new0(uint32_t, count),
                      .needed = g_new0(uint32_t, 2 * count),
                      .temporary = 2 * variable_count,
                      .learnt_limit = FIRST_LEARNT_LIMIT,
                      .bump = 1};
    memset(cdcl->values, MX_UNSET, 2 * count);
    cdcl->values[MX_LOW] = MX_LOW;
    cdcl->values[MX_HIGH] = MX_HIGH;
    cdcl->domain[0] = cdcl->domain[variable_count] = MX_ALWAYS;
    mx_list_push(&cdcl->arena, 0);
    mx_list_reserve(&cdcl->trail, cdcl->count);
}

void mx_cdcl_clear(mx_cdcl *cdcl)
{
    for (uint32_t lit = 0; lit < 2 * cdcl->count; lit++)
        mx_list_clear(&cdcl->watches[lit]);
    mx_list *lists[] = {&cdcl->sources,     &cdcl->arena,  &cdcl->learnts,
                        &cdcl->temporaries, &cdcl->trail,  &cdcl->level_starts,
                        &cdcl->heap,        &cdcl->learnt, &cdcl->marked};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        mx_list_clear(lists[i]);
    g_free(cdcl->values);
    g_free(cdcl->watches);
    g_free(cdcl->variables);
    g_free(cdcl->domain);
    g_free(cdcl->needed);
}

static void heap_place(mx_cdcl *cdcl, uint32_t at, uint32_t variable)
{
    cdcl->heap.items[at] = variable;
    cdcl->variables[variable].position = at + 1;
}

static void heap_raise(mx_cdcl *cdcl, uint32_t variable)
{
    uint32_t at = cdcl->variables[variable].position - 1;
    float activity = cdcl->variables[variable].activity;
    for (; at > 0 && cdcl->variables[cdcl->heap.items[(at - 1) / 2]].activity < activity;
         at = (at - 1) / 2)
        heap_place(cdcl, at, cdcl->heap.items[(at - 1) / 2]);
    heap_place(cdcl, at, variable);
}

static uint32_t heap_pop(mx_cdcl *cdcl)
{
    const uint32_t *heap = cdcl->heap.items;
    uint32_t top = heap[0], last = mx_list_pop(&cdcl->heap), at = 0;
    for (uint32_t child = 1; child < cdcl->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < cdcl->heap.count &&
                 cdcl->variables[heap[child + 1]].activity > cdcl->variables[heap[child]].activity;
        if (cdcl->variables[heap[child]].activity <= cdcl->variables[last].activity)
            break;
        heap_place(cdcl, at, heap[child]);
    }
    heap_place(cdcl, at, last);
    cdcl->variables[top].position = 0;
    return top;
}

void mx_cdcl_admit(mx_cdcl *cdcl, uint32_t variable)
{
    mx_cdcl_variable *own = &cdcl->variables[variable];
    if (own->position || own->activity < cdcl->bump * WARM)
        return;
    mx_list_push(&cdcl->heap, variable);
    own->position = cdcl->heap.count;
    heap_raise(cdcl, variable);
}

static void bump(mx_cdcl *cdcl, uint32_t variable)
{
    cdcl->variables[variable].activity += cdcl->bump;
    if (cdcl->variables[variable].position)
        heap_raise(cdcl, variable);
}

static void decay(mx_cdcl *cdcl)
{
    cdcl->bump /= DECAY;
    if (cdcl->bump < 1e30F)
        return;
    for (uint32_t i = 0; i < cdcl->count; i++) {
        float *activity = &cdcl->variables[i].activity;
        *activity = *activity > 1e10F ? *activity * 1e-30F : 0;
    }
    cdcl->bump *= 1e-30F;
}

static inline void assign(mx_cdcl *cdcl, mx_lit lit, uint32_t reason)
{
    cdcl->values[lit] = MX_HIGH;
    cdcl->values[lit ^ 1] = MX_LOW;
    cdcl->variables[lit >> 1].level = cdcl->level_starts.count;
    cdcl->variables[lit >> 1].reason = reason;
    cdcl->trail.items[cdcl->trail.count++] = lit;
}

static void backtrack(mx_cdcl *cdcl, uint32_t level)
{
    if (cdcl->level_starts.count <= level)
        return;
    for (uint32_t start = cdcl->level_starts.items[level]; cdcl->trail.count > start;) {
        mx_lit lit = mx_list_pop(&cdcl->trail);
        cdcl->values[lit] = cdcl->values[lit ^ 1] = MX_UNSET;
        cdcl->variables[lit >> 1].phase = !(lit & 1);
        mx_cdcl_admit(cdcl, lit >> 1);
    }
    cdcl->level_starts.count = level;
    cdcl->propagated = cdcl->trail.count;
    cdcl->next_source = 0;
}

static inline void watch(mx_cdcl *cdcl, mx_lit lit, uint32_t clause, mx_lit other)
{
    mx_list_push(&cdcl->watches[lit], clause);
    mx_list_push(&cdcl->watches[lit], other);
}

/* Returns a clause that has become false, or 0. */
static uint32_t propagate(mx_cdcl *cdcl)
{
    const uint8_t *values = cdcl->values;
    const uint32_t *domain = cdcl->domain;
    uint32_t least = cdcl->level_starts.count ? cdcl->query : 0, conflict = 0;
    while (!conflict && cdcl->propagated < cdcl->trail.count) {
        mx_lit lost = cdcl->trail.items[cdcl->propagated++] ^ 1;
        mx_list *watches = &cdcl->watches[lost];
        uint32_t *items = watches->items, kept = 0;
        for (uint32_t at = 0, end = watches->count; at < end; at += 2) {
            uint32_t clause = items[at];
            mx_lit other = items[at + 1];
            if (values[other] != MX_HIGH && domain[other >> 1] >= least && !conflict) {
                mx_lit *lits = cdcl->arena.items + clause + HEADER;
                uint32_t length = lits[-HEADER], free = 2;
                other = lits[0] ^ lits[1] ^ lost;
                if (values[other] != MX_HIGH &&
                    (domain[other >> 1] >= least || values[other] == MX_LOW)) {
                    while (free < length && values[lits[free]] == MX_LOW)
                        free++;
                    lits[0] = other;
                    lits[1] = lost;
                    if (free < length) {
                        lits[1] = lits[free];
                        lits[free] = lost;
                        watch(cdcl, lits[1], clause, other);
                        continue;
                    }
                    if (values[other] == MX_LOW)
                        conflict = clause;
                    else
                        assign(cdcl, other, clause);
                }
            }
            items[kept++] = clause;
            items[kept++] = other;
        }
        watches->count = kept;
    }
    return conflict;
}

static uint32_t store(mx_cdcl *cdcl, const mx_list *lits, uint32_t glue)
{
    uint32_t clause = cdcl->arena.count;
    mx_list_append(&cdcl->arena, (uint32_t[]){lits->count, glue}, HEADER);
    mx_list_append(&cdcl->arena, lits->items, lits->count);
    watch(cdcl, lits->items[0], clause, lits->items[1]);
    watch(cdcl, lits->items[1], clause, lits->items[0]);
    if (mx_list_has(lits, cdcl->temporary ^ 1))
        mx_list_push(&cdcl->temporaries, clause);
    else if (glue)
        mx_list_push(&cdcl->learnts, clause);
    return clause;
}

void mx_cdcl_add(mx_cdcl *cdcl, mx_list *clause)
{
    uint32_t kept = 0;
    mx_list_sort_unique(clause);
    for (uint32_t i = 0; i < clause->count; i++) {
        mx_lit lit = clause->items[i];
        if (cdcl->values[lit] == MX_HIGH || (kept && clause->items[kept - 1] == (lit ^ 1)))
            return;
        if (cdcl->values[lit] == MX_UNSET)
            clause->items[kept++] = lit;
    }
    clause->count = kept;
    if (kept == 1)
        assign(cdcl, clause->items[0], 0);
    else if (kept > 1)
        store(cdcl, clause, 0);
    cdcl->is_contradictory |= kept == 0 || (kept == 1 && propagate(cdcl));
}

static void remove_clause(mx_cdcl *cdcl, uint32_t clause)
{
    uint32_t *header = cdcl->arena.items + clause;
    for (int side = 0; side < 2; side++) {
        mx_list *watches = &cdcl->watches[header[HEADER + side]];
        uint32_t at = watches->count - 2;
        while (watches->items[at] != clause)
            at -= 2;
        watches->count -= 2;
        watches->items[at] = watches->items[watches->count];
        watches->items[at + 1] = watches->items[watches->count + 1];
    }
    header[1] = REMOVED;
    if (clause + HEADER + header[0] == cdcl->arena.count)
        cdcl->arena.count = clause;
    else
        cdcl->wasted += HEADER + header[0];
}

static gint compare_glue(gconstpointer left, gconstpointer right, gpointer arena)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    uint32_t glue_a = ((uint32_t *)arena)[a + 1], glue_b = ((uint32_t *)arena)[b + 1];
    return glue_a != glue_b ? (gint)glue_a - (gint)glue_b : (a < b) - (a > b);
}

/* At level 0: drops the worse half of the learnt clauses and all that is settled, and packs the
 * rest. */
static void tidy(mx_cdcl *cdcl)
{
    if (cdcl->learnts.count > cdcl->learnt_limit) {
        g_qsort_with_data(cdcl->learnts.items, (gint)cdcl->learnts.count, sizeof(uint32_t),
                          compare_glue, cdcl->arena.items);
        for (uint32_t i = cdcl->learnts.count / 2; i < cdcl->learnts.count; i++)
            cdcl->arena.items[cdcl->learnts.items[i] + 1] = REMOVED;
        cdcl->learnt_limit += cdcl->learnt_limit / 16;
    }
    g_auto(mx_list) old = cdcl->arena;
    cdcl->arena = (mx_list){0};
    mx_list_push(&cdcl->arena, 0);
    cdcl->learnts.count = cdcl->temporaries.count = cdcl->wasted = 0;
    for (uint32_t lit = 0; lit < 2 * cdcl->count; lit++)
        cdcl->watches[lit].count = 0;
    for (uint32_t clause = 1; clause < old.count; clause += HEADER + old.items[clause]) {
        bool is_needed = old.items[clause + 1] != REMOVED;
        cdcl->learnt.count = 0;
        for (uint32_t i = 0; is_needed && i < old.items[clause]; i++) {
            mx_lit lit = old.items[clause + HEADER + i];
            is_needed = cdcl->values[lit] != MX_HIGH;
            if (cdcl->values[lit] == MX_UNSET)
                mx_list_push(&cdcl->learnt, lit);
        }
        if (is_needed) /* level 0 is fully propagated, so two literals are left */
            store(cdcl, &cdcl->learnt, old.items[clause + 1]);
    }
}

void mx_cdcl_reset(mx_cdcl *cdcl)
{
    backtrack(cdcl, 0);
    while (cdcl->temporaries.count)
        remove_clause(cdcl, mx_list_pop(&cdcl->temporaries));
    /* Its negation implies nothing, so it can simply be taken off the trail. */
    if (cdcl->values[cdcl->temporary] == MX_LOW) {
        uint32_t at = cdcl->trail.count - 1;
        while (cdcl->trail.items[at] != (cdcl->temporary ^ 1))
            at--;
        mx_list_remove(&cdcl->trail, at);
        cdcl->propagated -= cdcl->propagated > at;
        cdcl->values[cdcl->temporary] = cdcl->values[cdcl->temporary ^ 1] = MX_UNSET;
    }
}

static void mark(mx_cdcl *cdcl, uint32_t variable)
{
    cdcl->variables[variable].is_seen = true;
    mx_list_push(&cdcl->marked, variable);
}

static void unmark(mx_cdcl *cdcl, uint32_t keep)
{
    while (cdcl->marked.count > keep)
        cdcl->variables[mx_list_pop(&cdcl->marked)].is_seen = false;
}

/* Whether the marked variables imply this one, found within a few steps. */
static bool is_implied(mx_cdcl *cdcl, uint32_t variable)
{
    enum { MOST_STEPS = 30 };
    uint32_t start = cdcl->marked.count;
    for (uint32_t next = start;; variable = cdcl->marked.items[next++]) {
        const uint32_t *header = cdcl->arena.items + cdcl->variables[variable].reason;
        if (!cdcl->variables[variable].reason || next > start + MOST_STEPS) {
            unmark(cdcl, start);
            return false;
        }
        for (uint32_t i = 0; i < header[0]; i++) {
            const mx_cdcl_variable *cause = &cdcl->variables[header[HEADER + i] >> 1];
            if (!cause->is_seen && cause->level)
                mark(cdcl, header[HEADER + i] >> 1);
        }
        if (next == cdcl->marked.count)
            return true;
    }
}

/* Leaves the first-UIP clause in `learnt`, with the literal to assert first. */
static void analyse(mx_cdcl *cdcl, uint32_t conflict)
{
    mx_list_resize(&cdcl->learnt, 1);
    uint32_t open = 0, at = cdcl->trail.count;
    do {
        const uint32_t *header = cdcl->arena.items + conflict;
        for (uint32_t i = 0; i < header[0]; i++) {
            mx_lit lit = header[HEADER + i];
            const mx_cdcl_variable *own = &cdcl->variables[lit >> 1];
            if (own->is_seen || own->level == 0)
                continue;
            mark(cdcl, lit >> 1);
            bump(cdcl, lit >> 1);
            if (own->level == cdcl->level_starts.count)
                open++;
            else
                mx_list_push(&cdcl->learnt, lit);
        }
        while (!cdcl->variables[cdcl->trail.items[--at] >> 1].is_seen)
            continue;
        conflict = cdcl->variables[cdcl->trail.items[at] >> 1].reason;
    } while (--open > 0);
    cdcl->learnt.items[0] = cdcl->trail.items[at] ^ 1;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < cdcl->learnt.count; i++)
        if (!is_implied(cdcl, cdcl->learnt.items[i] >> 1))
            cdcl->learnt.items[kept++] = cdcl->learnt.items[i];
    cdcl->learnt.count = kept;
    unmark(cdcl, 0);
}

static void learn(mx_cdcl *cdcl, uint32_t conflict)
{
    analyse(cdcl, conflict);
    mx_lit *lits = cdcl->learnt.items;
    uint32_t back = 0;
    uint64_t levels = 1; /* modulo 64, which is near enough for the glue */
    for (uint32_t i = 1; i < cdcl->learnt.count; i++) {
        mx_lit lit = lits[i];
        uint32_t level = cdcl->variables[lit >> 1].level;
        levels |= UINT64_C(1) << (level % 64);
        if (level > back) {
            back = level;
            lits[i] = lits[1];
            lits[1] = lit;
        }
    }
    backtrack(cdcl, back);
    assign(cdcl, lits[0],
           cdcl->learnt.count > 1
               ? store(cdcl, &cdcl->learnt, (uint32_t)__builtin_popcountll(levels))
               : 0);
    decay(cdcl);
}

/* Finds the assumptions that make `failed`, one of them, false. */
static void find_core(mx_cdcl *cdcl, mx_lit failed)
{
    cdcl->needed[failed] = cdcl->query;
    if (cdcl->variables[failed >> 1].level)
        mark(cdcl, failed >> 1);
    for (uint32_t at = 0; at < cdcl->marked.count; at++) {
        uint32_t variable = cdcl->marked.items[at], reason = cdcl->variables[variable].reason;
        const uint32_t *header = cdcl->arena.items + reason;
        if (!reason)
            cdcl->needed[2 * variable + (cdcl->values[2 * (size_t)variable] == MX_LOW)] =
                cdcl->query;
        for (uint32_t i = 0; i < header[0]; i++) {
            const mx_cdcl_variable *cause = &cdcl->variables[header[HEADER + i] >> 1];
            if (!cause->is_seen && cause->level)
                mark(cdcl, header[HEADER + i] >> 1);
        }
    }
    unmark(cdcl, 0);
}

/* MX_LOW if the whole domain has values. */
static mx_lit decide(mx_cdcl *cdcl)
{
    while (cdcl->heap.count || cdcl->next_source < cdcl->sources.count) {
        uint32_t variable =
            cdcl->heap.count ? heap_pop(cdcl) : cdcl->sources.items[cdcl->next_source++];
        mx_lit lit = 2 * variable + !cdcl->variables[variable].phase;
        if (cdcl->values[lit] == MX_UNSET && cdcl->domain[variable] >= cdcl->query &&
            2 * variable != cdcl->temporary)
            return lit;
    }
    return MX_LOW;
}

bool mx_cdcl_solve(mx_cdcl *cdcl, const mx_list *assumptions)
{
    /* Knuth's reluctant doubling yields Luby's sequence in `span`. */
    uint32_t count = 1, span = 1, conflicts = 0;
    cdcl->next_source = 0;
    while (!cdcl->is_contradictory) {
        uint32_t conflict = propagate(cdcl), level = cdcl->level_starts.count;
        if (conflict) {
            cdcl->is_contradictory = level == 0;
            if (level > 0)
                learn(cdcl, conflict);
            conflicts++;
            continue;
        }
        bool is_untidy =
            cdcl->learnts.count > cdcl->learnt_limit || cdcl->wasted > cdcl->arena.count / 2;
        if (level == 0 && is_untidy)
            tidy(cdcl);
        if (conflicts >= span * RESTART_UNIT) {
            bool starts_over = (count & -count) == span;
            count += starts_over;
            span = starts_over ? 1 : 2 * span;
            conflicts = 0;
            backtrack(cdcl, is_untidy ? 0 : assumptions->count);
            continue;
        }
        mx_lit next = level < assumptions->count ? assumptions->items[level] : decide(cdcl);
        if (level >= assumptions->count && next == MX_LOW)
            return true;
        if (cdcl->values[next] == MX_LOW) {
            find_core(cdcl, next);
            return false;
        }
        mx_list_push(&cdcl->level_starts, cdcl->trail.count);
        if (cdcl->values[next] == MX_UNSET)
            assign(cdcl, next, 0);
    }
    return false;
}
