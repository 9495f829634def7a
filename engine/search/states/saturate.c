/* Saturation (Ciardo, Luettgen and Siminiceanu, "Saturation: An Efficient Iteration Strategy for
 * Symbolic State-Space Generation"). A command leaves the levels above its top alone, so it can be
 * run to a fixed point inside each node below them. Finishing the lower commands first keeps the
 * diagram near its final size, where a breadth-first one grows far larger on the way. */
#include "engine/search/states/states.h"

enum { MOST_REMEMBERED = 1 << 21 };

typedef struct {
    const mx_symbolic *symbolic;
    mx_gauge *gauge;
    mx_list commands; /* by their tops, the highest first */
    mx_map *known;    /* by place in that list: from a set to its result, each held */
    size_t remembered;
} saturation;

static int top_at(const saturation *run, uint32_t place)
{
    return mx_symbolic_top(run->symbolic, run->commands.items[place]);
}

static void forget(saturation *run)
{
    for (uint32_t place = 0; place < run->commands.count; place++) {
        const mx_map *known = &run->known[place];
        for (uint32_t i = 0; i < known->capacity; i++) {
            if (known->slots[i].value) {
                mx_bdd_drop((mx_bdd)known->slots[i].key);
                mx_bdd_drop((mx_bdd)known->slots[i].value);
            }
        }
        mx_map_clear(&run->known[place]);
    }
    run->remembered = 0;
}

static void remember(saturation *run, uint32_t place, mx_bdd set, mx_bdd result)
{
    if (set <= MX_ALL_STATES || mx_map_get(&run->known[place], (uint32_t)set))
        return;
    if (++run->remembered > MOST_REMEMBERED)
        forget(run);
    mx_map_put(&run->known[place], (uint32_t)mx_bdd_keep(set), (uint32_t)mx_bdd_keep(result));
}

static mx_bdd saturate(saturation *run, mx_bdd set, uint32_t place);

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the levels and the commands */
static mx_bdd run_to_fixed_point(saturation *run, mx_bdd set, uint32_t place)
{
    uint32_t end = place;
    while (end < run->commands.count && top_at(run, end) == top_at(run, place))
        end++;
    mx_bdd reached = mx_bdd_keep(set);
    for (bool grew = true; grew;) {
        mx_bdd saturated = saturate(run, reached, end);
        mx_bdd_drop(reached);
        reached = saturated;
        grew = false;
        for (uint32_t at = place; at < end; at++)
            grew |= mx_bdd_absorb(
                &reached, mx_symbolic_image(run->symbolic, run->commands.items[at], reached));
        if (place == 0 && !mx_bdd_has_failed())
            run->gauge->states = (int64_t)MIN(mx_symbolic_count(run->symbolic, reached), 1e18);
    }
    return reached;
}

/* The closure of `set` under the commands from `place` on. */
/* NOLINTNEXTLINE(misc-no-recursion): as above */
static mx_bdd saturate(saturation *run, mx_bdd set, uint32_t place)
{
    if (set <= MX_ALL_STATES || place == run->commands.count || mx_bdd_has_failed())
        return mx_bdd_keep(set);
    mx_bdd result = (mx_bdd)mx_map_get(&run->known[place], (uint32_t)set);
    if (result)
        return mx_bdd_keep(result);
    if (mx_bdd_level(set) < top_at(run, place)) {
        mx_bdd low = saturate(run, mx_bdd_branch(set, false), place);
        result =
            mx_bdd_node(mx_bdd_level(set), low, saturate(run, mx_bdd_branch(set, true), place));
    } else {
        result = run_to_fixed_point(run, set, place);
    }
    remember(run, place, set, result);
    remember(run, place, result, result);
    return result;
}

static gint compare_tops(gconstpointer left, gconstpointer right, gpointer symbolic)
{
    int a = mx_symbolic_top(symbolic, *(const uint32_t *)left),
        b = mx_symbolic_top(symbolic, *(const uint32_t *)right);
    return (a > b) - (a < b);
}

mx_bdd mx_saturate(const mx_exhaustion *space, mx_gauge *gauge)
{
    guint count = space->system->commands->len;
    saturation run = {space->symbolic, gauge, .known = g_new0(mx_map, count + 1)};
    while (run.commands.count < count)
        mx_list_push(&run.commands, run.commands.count);
    if (count)
        g_qsort_with_data(run.commands.items, (gint)count, sizeof(uint32_t), compare_tops,
                          space->symbolic);
    mx_bdd reached = saturate(&run, mx_symbolic_start(space->symbolic), 0);
    forget(&run);
    mx_list_clear(&run.commands);
    g_free(run.known);
    return reached;
}
