/* The solver made for IC3, against CaDiCaL on seeded random circuits. */
#include "support.h"

#include "engine/solver/cnf.h"
#include "engine/solver/query_sat.h"

enum { SOURCES = 60, GATES = 500, ROOTS = 200, QUERIES = 400 };

typedef struct {
    mx_aig aig;
    mx_cnf reference;
    mx_list in_graph, in_netlist; /* the same roots */
    GRand *random;
} bench;

static mx_lit any_lit(bench *self)
{
    return 2 + g_rand_int(self->random) % (2 * self->aig.count - 2);
}

static void pick_lits(bench *self, uint32_t count, mx_list *in_graph, mx_list *in_netlist)
{
    in_graph->count = in_netlist->count = 0;
    while (count-- > 0) {
        uint32_t root = g_rand_int(self->random) % ROOTS, sign = g_rand_boolean(self->random);
        mx_list_push(in_graph, self->in_graph.items[root] ^ sign);
        mx_list_push(in_netlist, self->in_netlist.items[root] ^ sign);
    }
}

/* Whether the answer was a model. A core must be unsatisfiable, and a model must extend. */
static bool compare_query(bench *self, mx_query_sat *sat)
{
    g_auto(mx_list) theirs = {0};
    g_auto(mx_list) ours = {0};
    g_auto(mx_list) their_cube = {0};
    g_auto(mx_list) our_cube = {0};
    g_auto(mx_list) claim = {0};
    pick_lits(self, g_rand_int(self->random) % 24, &theirs, &ours);
    pick_lits(self, 2, &their_cube, &our_cube);
    bool is_sat = mx_query_sat_solve(sat, &ours, &our_cube);
    mx_list_push(&claim, mx_aig_and(&self->aig, their_cube.items[0], their_cube.items[1]) ^ 1);
    for (uint32_t i = 0; i < ours.count; i++)
        if (is_sat || mx_query_sat_needed(sat, ours.items[i]))
            mx_list_push(&claim, theirs.items[i]);
    for (mx_lit lit = 2; is_sat && lit < 2 * SOURCES + 2; lit++)
        if (mx_query_sat_values(sat)[lit] == MX_HIGH)
            mx_list_push(&claim, lit);
    cr_assert(mx_cnf_solve(&self->reference, claim.items, claim.count) ==
              (is_sat ? MX_SAT : MX_UNSAT));
    return is_sat;
}

Test(query_sat, agrees_with_cadical)
{
    uint32_t models = 0, rounds = 20;
    for (uint32_t seed = 0; seed < rounds; seed++) {
        bench self = {.random = g_rand_new_with_seed(seed)};
        mx_aig_init(&self.aig);
        while (self.aig.count <= SOURCES)
            mx_aig_source(&self.aig);
        for (uint32_t i = 0; i < GATES; i++) {
            mx_lit a = any_lit(&self), b = any_lit(&self), c = any_lit(&self);
            mx_lit gate = i % 3 == 0 ? mx_aig_and(&self.aig, a, b)
                                     : mx_aig_choose(&self.aig, a, b, i % 3 == 1 ? c : b ^ 1);
            if (i >= GATES - ROOTS)
                mx_list_push(&self.in_graph, gate);
        }
        mx_netlist netlist;
        mx_list_assign(&self.in_netlist, &self.in_graph);
        mx_netlist_init(&netlist, &self.aig, SOURCES, &self.in_netlist);
        mx_cnf_init(&self.reference, &self.aig);
        mx_query_sat *sat = mx_query_sat_new(&netlist);
        for (uint32_t query = 0; query < QUERIES; query++) {
            models += compare_query(&self, sat);
            if (query % 20 > 0)
                continue;
            g_auto(mx_list) theirs = {0};
            g_auto(mx_list) ours = {0};
            pick_lits(&self, 2, &theirs, &ours);
            mx_query_sat_add(sat, ours.items, ours.count);
            mx_cnf_require(&self.reference, mx_aig_or(&self.aig, theirs.items[0], theirs.items[1]));
        }
        mx_query_sat_free(sat);
        mx_netlist_clear(&netlist);
        mx_cnf_clear(&self.reference);
        mx_aig_clear(&self.aig);
        mx_list_clear(&self.in_graph);
        mx_list_clear(&self.in_netlist);
        g_rand_free(self.random);
    }
    cr_expect(models > rounds * QUERIES / 10 && models < rounds * QUERIES * 9 / 10, "%u models",
              models);
}
