/* FORCE (Aloul, Markov and Sakallah, "FORCE: A Fast and Easy-to-Implement Variable-Ordering
 * Heuristic"): each command pulls its variables to their centre. The order with the least total
 * span is kept. It starts from the order in which the commands first touch the variables. */
#include "engine/search/states/states.h"

enum { ROUNDS = 100 };

typedef struct {
    mx_term variable;
    double pull, weight;
} bead;

static gint compare_beads(gconstpointer left, gconstpointer right)
{
    const bead *a = left, *b = right;
    return (a->pull / a->weight > b->pull / b->weight) -
           (a->pull / a->weight < b->pull / b->weight);
}

/* Pulls the beads, and returns the total span that they had. */
static double pull(const mx_guarded *system, GArray *beads)
{
    g_auto(mx_map) places = {0};
    for (guint i = 0; i < beads->len; i++) {
        bead *own = &g_array_index(beads, bead, i);
        own->weight = 1e-6;
        own->pull = i * own->weight;
        mx_map_put(&places, own->variable, i + 1);
    }
    double span = 0;
    for (guint i = 0; i < system->commands->len; i++) {
        const mx_list *touched = &mx_guarded_at(system, i)->touched;
        uint32_t least = UINT32_MAX, most = 0;
        double centre = 0;
        for (uint32_t j = 0; j < touched->count; j++) {
            uint32_t place = mx_map_get(&places, touched->items[j]) - 1;
            least = MIN(least, place);
            most = MAX(most, place);
            centre += (double)place / touched->count;
        }
        span += touched->count ? most - least : 0;
        for (uint32_t j = 0; j < touched->count; j++) {
            bead *own = &g_array_index(beads, bead, mx_map_get(&places, touched->items[j]) - 1);
            own->pull += centre / touched->count;
            own->weight += 1.0 / touched->count;
        }
    }
    return span;
}

static void thread_beads(const mx_list *variables, mx_map *seen, GArray *beads)
{
    for (uint32_t i = 0; i < variables->count; i++) {
        if (!mx_map_get(seen, variables->items[i]))
            g_array_append_vals(beads, &(bead){.variable = variables->items[i]}, 1);
        mx_map_put(seen, variables->items[i], 1);
    }
}

void mx_order_variables(mx_guarded *system)
{
    if (system->is_open)
        return;
    g_autoptr(GArray) beads = g_array_new(FALSE, FALSE, sizeof(bead));
    g_auto(mx_map) seen = {0};
    for (guint i = 0; i < system->commands->len; i++)
        thread_beads(&mx_guarded_at(system, i)->touched, &seen, beads);
    thread_beads(&system->variables, &seen, beads);
    double best = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS; round++) {
        double span = pull(system, beads);
        for (guint i = 0; span < best && i < beads->len; i++)
            system->variables.items[i] = g_array_index(beads, bead, i).variable;
        best = MIN(best, span);
        g_array_sort(beads, compare_beads);
    }
}
