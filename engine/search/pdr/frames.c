/* The frames, each with a solver of its own. A lemma is listed only at its highest frame. */
#include "engine/search/pdr/pdr.h"

#define ACTIVITY_DECAY 0.99F

static void free_lemma(gpointer data)
{
    mx_lemma *lemma = data;
    if (lemma)
        mx_list_clear(&lemma->cube);
    g_free(lemma);
}

static void require(mx_query_sat *sat, mx_lit lit)
{
    mx_query_sat_add(sat, &lit, 1);
}

static void require_start(const mx_pdr *pdr, mx_query_sat *sat)
{
    for (uint32_t i = 0; i < pdr->circuit->latches.count; i++) {
        uint32_t latch = pdr->circuit->latches.items[i];
        if (pdr->circuit->sources[latch].initial != MX_EITHER)
            require(sat, 2 * latch + !pdr->circuit->sources[latch].initial);
    }
    require(sat, pdr->init);
}

void mx_pdr_init(mx_pdr *pdr, mx_search *search)
{
    const mx_circuit *circuit = mx_search_circuit(search);
    size_t sources = (size_t)circuit->source_count + 1;
    *pdr = (mx_pdr){.search = search,
                    .circuit = circuit,
                    .next = g_new0(mx_lit, sources),
                    .activity = g_new0(float, sources),
                    .bump = 1,
                    .frames = g_array_new(FALSE, FALSE, sizeof(mx_pdr_frame)),
                    .lowest_changed = 1,
                    .random = g_rand_new_with_seed(1)};
    g_auto(mx_list) roots = {0};
    mx_list_append(&roots,
                   (mx_lit[]){circuit->init, circuit->constraint, circuit->step, circuit->goal}, 4);
    for (uint32_t i = 0; i < circuit->latches.count; i++)
        mx_list_push(&roots, circuit->sources[circuit->latches.items[i]].next);
    mx_netlist_init(&pdr->netlist, &circuit->aig, circuit->source_count, &roots);
    for (uint32_t i = circuit->latches.count; i-- > 0;)
        pdr->next[circuit->latches.items[i]] = mx_list_pop(&roots);
    pdr->goal = mx_list_pop(&roots);
    pdr->step = mx_list_pop(&roots);
    pdr->constraint = mx_list_pop(&roots);
    pdr->init = mx_list_pop(&roots);
    pdr->lift_stamps = g_new0(uint32_t, pdr->netlist.count);
    pdr->lift_costs = g_new0(float, pdr->netlist.count);
    if (pdr->init != MX_HIGH) {
        pdr->start = mx_query_sat_new(&pdr->netlist);
        require_start(pdr, pdr->start);
    }
    mx_pdr_add_frame(pdr);
    require_start(pdr, mx_pdr_frame_at(pdr, 0)->sat);
}

void mx_pdr_clear(mx_pdr *pdr)
{
    for (uint32_t level = 0; level < pdr->frames->len; level++) {
        mx_query_sat_free(mx_pdr_frame_at(pdr, level)->sat);
        g_ptr_array_unref(mx_pdr_frame_at(pdr, level)->lemmas);
    }
    g_array_unref(pdr->frames);
    mx_query_sat_free(pdr->start);
    mx_netlist_clear(&pdr->netlist);
    mx_list_clear(&pdr->ordered);
    mx_list_clear(&pdr->assumptions);
    g_rand_free(pdr->random);
    g_free(pdr->next);
    g_free(pdr->activity);
    g_free(pdr->lift_stamps);
    g_free(pdr->lift_costs);
}

void mx_pdr_add_frame(mx_pdr *pdr)
{
    /* Only the last frame is asked about the goal, which needs no step; the rest only about steps.
     */
    if (pdr->frames->len)
        require(mx_pdr_frame_at(pdr, mx_pdr_last_frame(pdr))->sat, pdr->step);
    mx_pdr_frame frame = {mx_query_sat_new(&pdr->netlist),
                          g_ptr_array_new_with_free_func(free_lemma)};
    require(frame.sat, pdr->constraint);
    g_array_append_val(pdr->frames, frame);
}

static bool denies_initial(const mx_pdr *pdr, mx_lit lit)
{
    return pdr->circuit->sources[lit >> 1].initial == (lit & 1);
}

bool mx_pdr_meets_start(mx_pdr *pdr, const mx_list *cube)
{
    for (uint32_t i = 0; i < cube->count; i++)
        if (denies_initial(pdr, cube->items[i]))
            return false;
    return !pdr->start || mx_query_sat_solve(pdr->start, cube, NULL);
}

static gint compare_activity(gconstpointer left, gconstpointer right, gpointer activity)
{
    float a = ((float *)activity)[*(const mx_lit *)left >> 1],
          b = ((float *)activity)[*(const mx_lit *)right >> 1];
    return (a < b) - (a > b);
}

void mx_pdr_order(const mx_pdr *pdr, const mx_list *cube, mx_list *ordered)
{
    mx_list_assign(ordered, cube);
    if (ordered->count)
        g_qsort_with_data(ordered->items, (gint)ordered->count, sizeof(mx_lit), compare_activity,
                          pdr->activity);
}

static mx_lit next_of(const mx_pdr *pdr, mx_lit lit)
{
    return mx_lit_image(pdr->next, lit);
}

/* Adds to `core` what it takes, of the cube in `ordered`, to miss the start. */
static void keep_clear_of_start(mx_pdr *pdr, mx_list *core)
{
    if (!mx_pdr_meets_start(pdr, core))
        return;
    for (uint32_t i = 0; i < pdr->ordered.count; i++) {
        if (denies_initial(pdr, pdr->ordered.items[i])) {
            mx_list_push(core, pdr->ordered.items[i]);
            return;
        }
    }
    bool has_core = pdr->start && !mx_query_sat_solve(pdr->start, &pdr->ordered, NULL);
    for (uint32_t i = 0; i < pdr->ordered.count; i++)
        if (!has_core || mx_query_sat_needed(pdr->start, pdr->ordered.items[i]))
            mx_list_push(core, pdr->ordered.items[i]);
}

bool mx_pdr_is_blocked(mx_pdr *pdr, uint32_t level, const mx_list *cube, mx_list *core)
{
    mx_query_sat *sat = mx_pdr_frame_at(pdr, level - 1)->sat;
    mx_pdr_order(pdr, cube, &pdr->ordered);
    pdr->assumptions.count = 0;
    for (uint32_t i = 0; i < cube->count; i++)
        mx_list_push(&pdr->assumptions, next_of(pdr, pdr->ordered.items[i]));
    if (mx_query_sat_solve(sat, &pdr->assumptions, cube))
        return false;
    if (core) {
        core->count = 0;
        for (uint32_t i = 0; i < pdr->ordered.count; i++)
            if (mx_query_sat_needed(sat, pdr->assumptions.items[i]))
                mx_list_push(core, pdr->ordered.items[i]);
        keep_clear_of_start(pdr, core);
        mx_list_sort_unique(core);
    }
    return true;
}

static mx_lemma view_of(const mx_list *cube)
{
    mx_lemma view = {.cube = *cube};
    for (uint32_t i = 0; i < cube->count; i++)
        view.signature |= UINT64_C(1) << (cube->items[i] * 0x9E3779B1U >> 26);
    return view;
}

static bool is_within(const mx_lemma *part, const mx_lemma *whole)
{
    return !(part->signature & ~whole->signature) && mx_list_is_subset(&part->cube, &whole->cube);
}

const mx_list *mx_pdr_lemma_within(const mx_pdr *pdr, uint32_t level, const mx_list *cube)
{
    const GPtrArray *lemmas = mx_pdr_frame_at(pdr, level)->lemmas;
    mx_lemma view = lemmas->len ? view_of(cube) : (mx_lemma){0};
    for (guint i = lemmas->len; i-- > 0;)
        if (is_within(lemmas->pdata[i], &view))
            return &((const mx_lemma *)lemmas->pdata[i])->cube;
    return NULL;
}

uint32_t mx_pdr_covered_up_to(const mx_pdr *pdr, uint32_t level, const mx_list *cube)
{
    for (uint32_t at = mx_pdr_last_frame(pdr); at >= level && at > 0; at--)
        if (mx_pdr_lemma_within(pdr, at, cube))
            return at;
    return 0;
}

static void add_lemma(mx_pdr *pdr, uint32_t level, const mx_list *cube)
{
    mx_lemma *lemma = g_new(mx_lemma, 1);
    *lemma = view_of(cube);
    lemma->cube = (mx_list){0};
    mx_list_assign(&lemma->cube, cube);
    g_auto(mx_list) clause = {0};
    for (uint32_t i = 0; i < cube->count; i++)
        mx_list_push(&clause, cube->items[i] ^ 1);
    /* Downwards, until a frame that has it already. */
    bool is_known = false;
    for (uint32_t at = level; at > 0 && !is_known; at--) {
        mx_pdr_frame *frame = mx_pdr_frame_at(pdr, at);
        for (guint i = frame->lemmas->len; i-- > 0;) {
            const mx_lemma *other = frame->lemmas->pdata[i];
            if (is_within(lemma, other)) {
                is_known |= other->cube.count == lemma->cube.count;
                g_ptr_array_remove_index_fast(frame->lemmas, i);
            }
        }
        if (!is_known) {
            mx_query_sat_add(frame->sat, clause.items, clause.count);
            pdr->lowest_changed = MIN(pdr->lowest_changed, at);
        }
    }
    g_ptr_array_add(mx_pdr_frame_at(pdr, level)->lemmas, lemma);
}

uint32_t mx_pdr_learn(mx_pdr *pdr, uint32_t level, mx_list *cube)
{
    while (level < mx_pdr_last_frame(pdr) && mx_pdr_is_blocked(pdr, level + 1, cube, cube))
        level++;
    add_lemma(pdr, level, cube);
    for (uint32_t i = 0; i < cube->count; i++)
        pdr->activity[cube->items[i] >> 1] += pdr->bump;
    pdr->bump /= ACTIVITY_DECAY;
    if (pdr->bump > 1e30F) {
        for (uint32_t source = 0; source <= pdr->circuit->source_count; source++)
            pdr->activity[source] = pdr->activity[source] > 1 ? pdr->activity[source] * 1e-30F : 0;
        pdr->bump *= 1e-30F;
    }
    return level;
}

static mx_term frame_formula(const mx_pdr *pdr, uint32_t level)
{
    g_auto(mx_list) clauses = {0};
    for (; level < pdr->frames->len; level++) {
        const GPtrArray *lemmas = mx_pdr_frame_at(pdr, level)->lemmas;
        for (guint i = 0; i < lemmas->len; i++) {
            const mx_list *cube = &((const mx_lemma *)lemmas->pdata[i])->cube;
            g_auto(mx_list) clause = {0};
            for (uint32_t j = 0; j < cube->count; j++)
                mx_list_push(&clause, mx_circuit_formula(pdr->circuit, cube->items[j] ^ 1));
            mx_list_push(&clauses, mx_any(pdr->circuit->terms, &clause));
        }
    }
    return mx_all(pdr->circuit->terms, &clauses);
}

mx_term mx_pdr_propagate(mx_pdr *pdr)
{
    uint32_t last = mx_pdr_last_frame(pdr);
    g_auto(mx_list) core = {0};
    for (uint32_t level = pdr->lowest_changed; level < last; level++) {
        GPtrArray *lemmas = mx_pdr_frame_at(pdr, level)->lemmas;
        /* Moving a lemma removes it from this frame, and perhaps others too. */
        for (guint i = lemmas->len; i > 0; i = MIN(i - 1, lemmas->len))
            if (mx_pdr_is_blocked(pdr, level + 1, &((const mx_lemma *)lemmas->pdata[i - 1])->cube,
                                  &core))
                add_lemma(pdr, level + 1, &core);
        if (lemmas->len == 0)
            return frame_formula(pdr, level);
    }
    pdr->lowest_changed = last;
    return MX_NO_TERM;
}
