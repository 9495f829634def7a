/* Gates are simplified by the rules of Brummayer and Biere, "Local Two-Level And-Inverter Graph
 * Minimization without Blowup": each looks one gate deep, and none adds a node. */
#include "engine/solver/aig.h"

#include "engine/model/map.h"

void mx_aig_init(mx_aig *aig)
{
    *aig = (mx_aig){.nodes = g_new0(mx_gate, 64), .count = 1, .capacity = 64};
    mx_list_resize(&aig->buckets, aig->capacity);
}

void mx_aig_clear(mx_aig *aig)
{
    g_free(aig->nodes);
    mx_list_clear(&aig->buckets);
    *aig = (mx_aig){0};
}

static uint32_t *bucket_of(const mx_aig *aig, mx_lit a, mx_lit b)
{
    uint64_t hash = (((uint64_t)a << 32) | b) * UINT64_C(0x9E3779B97F4A7C15);
    return &aig->buckets.items[(hash >> 32) & (aig->capacity - 1)];
}

static void link_gate(mx_aig *aig, uint32_t node)
{
    uint32_t *bucket = bucket_of(aig, aig->nodes[node].left, aig->nodes[node].right);
    aig->nodes[node].chain = *bucket;
    *bucket = node;
}

mx_lit mx_aig_source(mx_aig *aig)
{
    if (aig->count == aig->capacity) {
        aig->capacity *= 2;
        aig->nodes = g_renew(mx_gate, aig->nodes, aig->capacity);
        aig->buckets.count = 0;
        mx_list_resize(&aig->buckets, aig->capacity);
        for (uint32_t node = 1; node < aig->count; node++)
            if (mx_aig_is_gate(aig, node))
                link_gate(aig, node);
    }
    aig->nodes[aig->count] = (mx_gate){0};
    return 2 * aig->count++;
}

static mx_lit hashed_and(mx_aig *aig, mx_lit a, mx_lit b)
{
    for (uint32_t node = *bucket_of(aig, a, b); node; node = aig->nodes[node].chain)
        if (aig->nodes[node].left == a && aig->nodes[node].right == b)
            return 2 * node;
    mx_lit lit = mx_aig_source(aig);
    aig->nodes[mx_lit_node(lit)] = (mx_gate){.left = a, .right = b};
    aig->nodes[mx_lit_node(a)].fanout++;
    aig->nodes[mx_lit_node(b)].fanout++;
    link_gate(aig, mx_lit_node(lit));
    return lit;
}

/* Rewrites the conjunction of *a and *b by looking into *a. True if it changed either. */
static bool look_into(const mx_aig *aig, mx_lit *a, mx_lit *b)
{
    if (!mx_aig_is_gate(aig, mx_lit_node(*a)))
        return false;
    mx_gate outer = aig->nodes[mx_lit_node(*a)], other = aig->nodes[mx_lit_node(*b)];
    bool other_is_gate = other.left != 0, other_holds = other_is_gate && !(*b & 1);
    mx_lit sides[2] = {outer.left, outer.right};
    for (int i = 0; i < 2; i++) {
        mx_lit side = sides[i], rest = sides[!i];
        bool denied = *b == (side ^ 1) ||
                      (other_holds && (other.left == (side ^ 1) || other.right == (side ^ 1)));
        bool implied = *b == side || (other_holds && (other.left == side || other.right == side));
        if (denied) {
            *a = *a & 1 ? MX_HIGH : MX_LOW;
            return true;
        }
        if (implied && (*a & 1)) {
            *a = rest ^ 1;
            return true;
        }
        if (*b == side) {
            *b = MX_HIGH;
            return true;
        }
        bool resolves = (other.left == side && other.right == (rest ^ 1)) ||
                        (other.right == side && other.left == (rest ^ 1));
        if ((*a & 1) && (*b & 1) && other_is_gate && resolves) {
            *a = side ^ 1;
            *b = MX_HIGH;
            return true;
        }
    }
    return false;
}

mx_lit mx_aig_and(mx_aig *aig, mx_lit a, mx_lit b)
{
    do {
        if (a == MX_LOW || b == MX_LOW || a == (b ^ 1))
            return MX_LOW;
        if (a == MX_HIGH || a == b)
            return b;
        if (b == MX_HIGH)
            return a;
    } while (look_into(aig, &a, &b) || look_into(aig, &b, &a));
    return hashed_and(aig, MIN(a, b), MAX(a, b));
}

mx_lit mx_aig_or(mx_aig *aig, mx_lit a, mx_lit b)
{
    return mx_aig_and(aig, a ^ 1, b ^ 1) ^ 1;
}

mx_lit mx_aig_xor(mx_aig *aig, mx_lit a, mx_lit b)
{
    /* One gate serves all four polarities. */
    mx_lit x = a & ~1U, y = b & ~1U;
    mx_lit both = mx_aig_and(aig, x, y), neither = mx_aig_and(aig, x ^ 1, y ^ 1);
    return mx_aig_and(aig, both ^ 1, neither ^ 1) ^ ((a ^ b) & 1);
}

mx_lit mx_aig_choose(mx_aig *aig, mx_lit condition, mx_lit then, mx_lit otherwise)
{
    if (then == otherwise)
        return then;
    if (then == (otherwise ^ 1))
        return mx_aig_xor(aig, condition, otherwise);
    mx_lit taken = mx_aig_and(aig, condition, then);
    return mx_aig_or(aig, taken, mx_aig_and(aig, condition ^ 1, otherwise));
}

bool mx_aig_is_choice(const mx_aig *aig, uint32_t node, mx_lit choice[3])
{
    mx_gate gate = aig->nodes[node];
    if (!(gate.left & gate.right & 1) || !mx_aig_is_gate(aig, mx_lit_node(gate.left)) ||
        !mx_aig_is_gate(aig, mx_lit_node(gate.right)))
        return false;
    mx_gate a = aig->nodes[mx_lit_node(gate.left)], b = aig->nodes[mx_lit_node(gate.right)];
    mx_lit first[2] = {a.left, a.right}, second[2] = {b.left, b.right};
    for (int i = 0; i < 4; i++) {
        if (first[i / 2] == (second[i % 2] ^ 1)) {
            choice[0] = first[i / 2];
            choice[1] = first[!(i / 2)] ^ 1;
            choice[2] = second[!(i % 2)] ^ 1;
            return true;
        }
    }
    return false;
}

void mx_aig_conjuncts(const mx_aig *aig, mx_lit root, mx_list *found)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) open = {0};
    mx_list_push(&open, root);
    while (open.count) {
        mx_lit lit = mx_list_pop(&open);
        if (lit == MX_HIGH || mx_map_get(&seen, lit + 1))
            continue;
        mx_map_put(&seen, lit + 1, 1);
        if ((lit & 1) || !mx_aig_is_gate(aig, mx_lit_node(lit))) {
            mx_list_push(found, lit);
        } else {
            mx_list_push(&open, aig->nodes[mx_lit_node(lit)].right);
            mx_list_push(&open, aig->nodes[mx_lit_node(lit)].left);
        }
    }
}
