/* Generalisation drops a lemma's literals one at a time, the least active first. When a smaller
 * cube can be entered, the state that enters it is an obstacle (Hassan, Bradley and Somenzi,
 * "Better Generalization in IC3"). It may itself be unreachable, so block it one frame lower and
 * try again. Failing that, keep only the literals that it shares with the cube, which takes it
 * inside. */
#include "engine/search/pdr/pdr.h"

enum { MOST_OBSTACLES = 3, SHUFFLE_ODDS = 5 };

/* Shrinks `guess` to the literals that the last model's state shares. False if a literal that has
 * proved necessary would go. */
static bool join(const uint8_t *values, mx_list *guess, const mx_list *necessary)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < guess->count; i++) {
        if (values[guess->items[i]] == MX_HIGH)
            guess->items[kept++] = guess->items[i];
        else if (mx_list_has(necessary, guess->items[i]))
            return false;
    }
    guess->count = kept;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): an obstacle is generalised without obstacles of its own */
static bool block_obstacle(mx_pdr *pdr, uint32_t level, mx_list *obstacle)
{
    if (mx_pdr_meets_start(pdr, obstacle) || !mx_pdr_is_blocked(pdr, level, obstacle, obstacle))
        return false;
    mx_pdr_generalise(pdr, level, obstacle, false);
    mx_pdr_learn(pdr, level, obstacle);
    return true;
}

/* Makes `guess`, or a part of it, blocked at `level`. False if it cannot. */
/* NOLINTNEXTLINE(misc-no-recursion): as above */
static bool settle(mx_pdr *pdr, uint32_t level, mx_list *guess, const mx_list *necessary,
                   bool blocks_obstacles)
{
    g_auto(mx_list) obstacle = {0};
    g_auto(mx_list) shared = {0};
    for (uint32_t blocked = 0; !mx_pdr_meets_start(pdr, guess);) {
        if (mx_pdr_is_blocked(pdr, level, guess, guess))
            return true;
        mx_list_assign(&shared, guess);
        bool can_join =
            join(mx_query_sat_values(mx_pdr_frame_at(pdr, level - 1)->sat), &shared, necessary);
        if (blocks_obstacles && level > 1 && blocked++ < MOST_OBSTACLES) {
            mx_pdr_lift(pdr, level - 1, guess, &obstacle, NULL);
            if (block_obstacle(pdr, level - 1, &obstacle))
                continue;
        }
        if (!can_join)
            return false;
        blocked = 0;
        mx_list_assign(guess, &shared);
    }
    return false;
}

/* The order in which to try the literals, last first. Those of a lemma of the frame below go at the
 * end: if they alone are left, that lemma has moved up, which brings a proof nearer. */
static void choose_order(mx_pdr *pdr, uint32_t level, const mx_list *cube, mx_list *order)
{
    g_auto(mx_list) ranked = {0};
    mx_pdr_order(pdr, cube, &ranked);
    bool shuffles = g_rand_int(pdr->random) % SHUFFLE_ODDS == 0;
    for (uint32_t i = 1; shuffles && i < ranked.count; i++) {
        uint32_t other = g_rand_int(pdr->random) % (i + 1), moved = ranked.items[other];
        ranked.items[other] = ranked.items[i];
        ranked.items[i] = moved;
    }
    const mx_list *parent = mx_pdr_lemma_within(pdr, level - 1, cube);
    for (int wanted = 1; wanted >= 0; wanted--)
        for (uint32_t i = 0; i < ranked.count; i++)
            if ((parent && mx_list_has(parent, ranked.items[i])) == wanted)
                mx_list_push(order, ranked.items[i]);
}

/* NOLINTNEXTLINE(misc-no-recursion): as above */
void mx_pdr_generalise(mx_pdr *pdr, uint32_t level, mx_list *cube, bool blocks_obstacles)
{
    g_auto(mx_list) order = {0};
    g_auto(mx_list) necessary = {0};
    g_auto(mx_list) guess = {0};
    choose_order(pdr, level, cube, &order);
    while (order.count) {
        mx_lit lit = mx_list_pop(&order);
        guess.count = 0;
        for (uint32_t i = 0; i < cube->count; i++)
            if (cube->items[i] != lit)
                mx_list_push(&guess, cube->items[i]);
        if (guess.count == cube->count)
            continue;
        if (settle(pdr, level, &guess, &necessary, blocks_obstacles))
            mx_list_assign(cube, &guess);
        else
            mx_list_push(&necessary, lit);
    }
}
