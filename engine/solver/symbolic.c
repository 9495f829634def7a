/* Free inputs take the first levels. Each bit of the state then has two: now, and next. */
#include "engine/solver/symbolic.h"

#include "engine/model/walk.h"

#include <bdd.h>
#include <math.h>
#include <string.h>

enum { FIRST_NODES = 1 << 14, NODES_FOR_A_CACHE_ENTRY = 8, BYTES_FOR_A_NODE = 48 };

typedef struct {
    BDD relation; /* over the state, and the next values of the bits that it writes */
    BDD written;  /* those bits, as a set of variables */
    int top;
} transition;

struct mx_symbolic {
    const mx_layout *layout;
    int input_levels;
    mx_list levels; /* by bit of the state */
    mx_list bits;   /* the reverse, by place among the state's levels */
    BDD start, target;
    BDD inputs, nexts; /* sets of variables */
    bddPair *advance;
    GArray *transitions;
};

static unsigned users;
static bool has_failed;

static void note_failure(int code G_GNUC_UNUSED)
{
    has_failed = true;
}

bool mx_bdd_has_failed(void)
{
    return has_failed;
}

static void join_store(int levels, size_t bytes)
{
    if (users++ == 0) {
        has_failed = bdd_init(FIRST_NODES, FIRST_NODES / NODES_FOR_A_CACHE_ENTRY) != 0;
        bdd_error_hook(note_failure);
        bdd_gbc_hook(NULL);
        bdd_setcacheratio(NODES_FOR_A_CACHE_ENTRY);
        bdd_setmaxincrease(INT_MAX / 4);
        /* A collection empties the caches, so grow rather than collect again soon. */
        bdd_setminfreenodes(85);
        bdd_setmaxnodenum((int)CLAMP(bytes / BYTES_FOR_A_NODE, FIRST_NODES * 4UL, INT_MAX / 4));
    }
    if (levels > bdd_varnum())
        bdd_setvarnum(levels);
}

/* Sets `*into` to `*into` OP `operand`, and drops the operand. */
static void combine(BDD *into, int op, BDD operand)
{
    BDD result = bdd_addref(bdd_apply(*into, operand, op));
    bdd_delref(*into);
    bdd_delref(operand);
    *into = result;
}

typedef struct {
    mx_symbolic *symbolic;
    mx_aig aig;
    mx_blaster blaster;
    mx_map diagrams; /* from a node to its BDD plus one */
} translator;

static BDD known_diagram(const translator *from, mx_lit lit)
{
    BDD plain = lit > MX_HIGH ? (BDD)mx_map_get(&from->diagrams, mx_lit_node(lit)) - 1 : bddfalse;
    return bdd_addref(lit & 1 ? bdd_not(plain) : plain);
}

static BDD diagram_of(translator *from, mx_lit root)
{
    g_auto(mx_list) open = {0};
    mx_list_push(&open, mx_lit_node(root));
    while (open.count && !has_failed) {
        uint32_t node = mx_list_last(&open), waiting = open.count;
        if (node == 0 || mx_map_get(&from->diagrams, node)) {
            open.count--;
            continue;
        }
        mx_lit operands[] = {from->aig.nodes[node].left, from->aig.nodes[node].right};
        for (size_t i = 0; i < G_N_ELEMENTS(operands); i++)
            if (!mx_map_get(&from->diagrams, mx_lit_node(operands[i])))
                mx_list_push(&open, mx_lit_node(operands[i]));
        if (open.count > waiting)
            continue;
        BDD gate = known_diagram(from, operands[0]);
        combine(&gate, bddop_and, known_diagram(from, operands[1]));
        mx_map_put(&from->diagrams, node, (uint32_t)gate + 1);
    }
    return has_failed ? bddfalse : known_diagram(from, root);
}

static BDD formula_diagram(translator *from, mx_term formula, mx_lit ranges)
{
    BDD diagram = diagram_of(from, *mx_blast(&from->blaster, formula));
    combine(&diagram, bddop_and, diagram_of(from, ranges));
    return diagram;
}

static void hide_inputs(const mx_symbolic *symbolic, BDD *diagram)
{
    BDD hidden = bdd_addref(bdd_exist(*diagram, symbolic->inputs));
    bdd_delref(*diagram);
    *diagram = hidden;
}

static void add_transition(translator *from, const mx_guarded_command *command, mx_lit input_ranges)
{
    mx_symbolic *symbolic = from->symbolic;
    const mx_layout *layout = symbolic->layout;
    transition step = {formula_diagram(from, command->guard, input_ranges), bddtrue, INT_MAX};
    for (uint32_t i = layout->variables->count; i-- > 0;) {
        mx_term value = mx_guarded_value(command, layout->variables->items[i]);
        for (uint32_t bit = layout->offsets.items[i]; bit < layout->offsets.items[i + 1]; bit++) {
            mx_lit lit = mx_blast(&from->blaster, value)[bit - layout->offsets.items[i]];
            if (lit == 2 * (bit + 1))
                continue;
            int level = (int)symbolic->levels.items[bit];
            BDD equation = diagram_of(from, lit);
            combine(&equation, bddop_biimp, bdd_ithvar(level + 1));
            combine(&step.relation, bddop_and, equation);
            combine(&step.written, bddop_and, bdd_ithvar(level));
            step.top = MIN(step.top, level);
        }
    }
    hide_inputs(symbolic, &step.relation);
    if (step.relation > bddtrue)
        step.top = MIN(step.top, bdd_var(step.relation));
    g_array_append_val(symbolic->transitions, step);
}

/* Gives every variable outside the layout its sources, and returns their ranges. */
static mx_lit blast_inputs(translator *from, const mx_guarded *system)
{
    mx_blast(&from->blaster, system->start);
    mx_blast(&from->blaster, system->target);
    for (guint i = 0; i < system->commands->len; i++) {
        const mx_guarded_command *command = mx_guarded_at(system, i);
        mx_blast(&from->blaster, command->guard);
        for (uint32_t j = 0; j < system->variables.count; j++)
            mx_blast(&from->blaster, mx_guarded_value(command, system->variables.items[j]));
    }
    return mx_blast_ranges(&from->blaster);
}

static void assign_levels(translator *from, size_t bytes)
{
    mx_symbolic *symbolic = from->symbolic;
    const mx_list *offsets = &symbolic->layout->offsets;
    g_auto(mx_list) inputs = {0};
    for (uint32_t node = symbolic->layout->words * 64 + 1; node < from->aig.count; node++)
        if (!mx_aig_is_gate(&from->aig, node))
            mx_list_push(&inputs, node);
    symbolic->input_levels = (int)inputs.count;
    join_store((int)(inputs.count + 2 * mx_list_last(offsets) + 1), bytes);
    symbolic->inputs = symbolic->nexts = bddtrue;
    symbolic->advance = bdd_newpair();
    for (uint32_t i = inputs.count; i-- > 0;) {
        mx_map_put(&from->diagrams, inputs.items[i], (uint32_t)bdd_ithvar((int)i) + 1);
        combine(&symbolic->inputs, bddop_and, bdd_ithvar((int)i));
    }
    mx_list_resize(&symbolic->levels, mx_list_last(offsets));
    for (uint32_t i = 1; i < offsets->count; i++)
        for (uint32_t bit = offsets->items[i]; bit-- > offsets->items[i - 1];)
            mx_list_push(&symbolic->bits, bit);
    for (uint32_t place = symbolic->bits.count; place-- > 0;) {
        uint32_t bit = symbolic->bits.items[place];
        int level = (int)(inputs.count + 2 * place);
        symbolic->levels.items[bit] = (uint32_t)level;
        mx_map_put(&from->diagrams, bit + 1, (uint32_t)bdd_ithvar(level) + 1);
        bdd_setpair(symbolic->advance, level + 1, level);
        combine(&symbolic->nexts, bddop_and, bdd_ithvar(level + 1));
    }
}

mx_symbolic *mx_symbolic_new(const mx_guarded *system, const mx_layout *layout, size_t bytes)
{
    mx_symbolic *symbolic = g_new0(mx_symbolic, 1);
    symbolic->layout = layout;
    symbolic->transitions = g_array_new(FALSE, FALSE, sizeof(transition));
    translator from = {.symbolic = symbolic, .blaster = {.terms = system->terms, .aig = &from.aig}};
    mx_aig_init(&from.aig);
    mx_layout_bind(layout, &from.blaster);
    mx_lit ranges = mx_blast_ranges(&from.blaster), input_ranges = blast_inputs(&from, system);
    assign_levels(&from, bytes);
    symbolic->start =
        formula_diagram(&from, system->start, mx_aig_and(&from.aig, ranges, input_ranges));
    symbolic->target = formula_diagram(&from, system->target, input_ranges);
    hide_inputs(symbolic, &symbolic->start);
    hide_inputs(symbolic, &symbolic->target);
    for (guint i = 0; i < system->commands->len; i++)
        add_transition(&from, mx_guarded_at(system, i), input_ranges);
    for (uint32_t i = 0; i < from.diagrams.capacity; i++)
        if (from.diagrams.slots[i].value)
            bdd_delref((BDD)from.diagrams.slots[i].value - 1);
    mx_map_clear(&from.diagrams);
    mx_blaster_clear(&from.blaster);
    mx_aig_clear(&from.aig);
    return symbolic;
}

/* Its diagrams go with the store, when the last user does. */
void mx_symbolic_free(mx_symbolic *symbolic)
{
    if (!symbolic)
        return;
    if (--users == 0)
        bdd_done();
    g_array_unref(symbolic->transitions);
    mx_list_clear(&symbolic->levels);
    mx_list_clear(&symbolic->bits);
    g_free(symbolic);
}

mx_bdd mx_symbolic_start(const mx_symbolic *symbolic)
{
    return symbolic->start;
}

mx_bdd mx_symbolic_target(const mx_symbolic *symbolic)
{
    return symbolic->target;
}

bool mx_symbolic_is_set(const mx_symbolic *symbolic, mx_bdd set)
{
    return bdd_exist(set, symbolic->nexts) == set && bdd_exist(set, symbolic->inputs) == set;
}

static const transition *transition_at(const mx_symbolic *symbolic, guint command)
{
    return &g_array_index(symbolic->transitions, transition, command);
}

int mx_symbolic_top(const mx_symbolic *symbolic, guint command)
{
    return transition_at(symbolic, command)->top;
}

mx_bdd mx_symbolic_image(const mx_symbolic *symbolic, guint command, mx_bdd set)
{
    const transition *step = transition_at(symbolic, command);
    BDD next = bdd_addref(bdd_appex(set, step->relation, bddop_and, step->written));
    BDD image = bdd_addref(bdd_replace(next, symbolic->advance));
    bdd_delref(next);
    return image;
}

static uint32_t bit_at(const mx_symbolic *symbolic, int level)
{
    return symbolic->bits.items[(level - symbolic->input_levels) / 2];
}

mx_bdd mx_symbolic_sources(const mx_symbolic *symbolic, guint command, const uint64_t *state)
{
    const transition *step = transition_at(symbolic, command);
    g_autofree bool *is_written = g_new0(bool, symbolic->bits.count + 1);
    for (BDD rest = step->written; rest > bddtrue; rest = bdd_high(rest))
        is_written[bit_at(symbolic, bdd_var(rest))] = true;
    BDD after = bddtrue;
    for (uint32_t place = symbolic->bits.count; place-- > 0;) {
        uint32_t bit = symbolic->bits.items[place];
        int level = (int)symbolic->levels.items[bit] + is_written[bit];
        combine(&after, bddop_and,
                mx_state_bit(state, bit) ? bdd_ithvar(level) : bdd_nithvar(level));
    }
    BDD sources = bdd_addref(bdd_appex(after, step->relation, bddop_and, symbolic->nexts));
    bdd_delref(after);
    return sources;
}

bool mx_symbolic_has(const mx_symbolic *symbolic, mx_bdd set, const uint64_t *state)
{
    while (set > bddtrue)
        set = mx_bdd_branch(set, mx_state_bit(state, bit_at(symbolic, bdd_var(set))));
    return set == bddtrue;
}

void mx_symbolic_pick(const mx_symbolic *symbolic, mx_bdd set, GRand *random, uint64_t *state)
{
    memset(state, 0, symbolic->layout->words * sizeof *state);
    while (set > bddtrue) {
        bool value = bdd_low(set) == bddfalse ||
                     (random && bdd_high(set) != bddfalse && g_rand_boolean(random));
        uint32_t bit = bit_at(symbolic, bdd_var(set));
        state[bit / 64] |= (uint64_t)value << (bit % 64);
        set = mx_bdd_branch(set, value);
    }
}

/* Lists a set's nodes, branches first. `places` gets each one's position plus one. */
static void list_nodes(BDD set, mx_list *nodes, mx_map *places)
{
    g_auto(mx_list) open = {0};
    mx_list_push(&open, (uint32_t)set);
    while (open.count) {
        BDD node = (BDD)mx_list_last(&open);
        uint32_t waiting = open.count;
        bool is_done = mx_map_get(places, (uint32_t)node + 1);
        for (int value = 0; value < 2 && node > bddtrue && !is_done; value++)
            if (!mx_map_get(places, (uint32_t)mx_bdd_branch(node, value) + 1))
                mx_list_push(&open, (uint32_t)mx_bdd_branch(node, value));
        if (open.count > waiting)
            continue;
        open.count--;
        if (!is_done) {
            mx_list_push(nodes, (uint32_t)node);
            mx_map_put(places, (uint32_t)node + 1, nodes->count);
        }
    }
}

static uint32_t branch_place(const mx_map *places, BDD node, bool value)
{
    return mx_map_get(places, (uint32_t)mx_bdd_branch(node, value) + 1) - 1;
}

/* BuDDy's own count takes in the next-state levels, and overflows with them. */
double mx_symbolic_count(const mx_symbolic *symbolic, mx_bdd set)
{
    g_auto(mx_list) nodes = {0};
    g_auto(mx_map) places = {0};
    list_nodes(set, &nodes, &places);
    g_autofree long double *shares = g_new0(long double, nodes.count + 1);
    for (uint32_t i = 0; i < nodes.count; i++) {
        BDD node = (BDD)nodes.items[i];
        shares[i] = node <= bddtrue ? node
                                    : (shares[branch_place(&places, node, false)] +
                                       shares[branch_place(&places, node, true)]) /
                                          2;
    }
    return (double)fminl(ldexpl(shares[nodes.count - 1], (int)symbolic->bits.count), G_MAXDOUBLE);
}

static mx_term bit_formula(const mx_layout *layout, uint32_t bit)
{
    uint32_t i = 0;
    while (layout->offsets.items[i + 1] <= bit)
        i++;
    return mx_bit_test(layout->terms, layout->variables->items[i], bit - layout->offsets.items[i],
                       true);
}

mx_term mx_symbolic_formula(const mx_symbolic *symbolic, mx_bdd set)
{
    g_auto(mx_list) nodes = {0};
    g_auto(mx_map) places = {0};
    list_nodes(set, &nodes, &places);
    for (uint32_t i = 0; i < nodes.count; i++) {
        BDD node = (BDD)nodes.items[i];
        nodes.items[i] =
            node <= bddtrue
                ? mx_bool(node == bddtrue)
                : mx_ternary(symbolic->layout->terms, MX_ITE,
                             bit_formula(symbolic->layout, bit_at(symbolic, bdd_var(node))),
                             nodes.items[branch_place(&places, node, true)],
                             nodes.items[branch_place(&places, node, false)]);
    }
    g_assert(nodes.count > 0);
    return mx_list_last(&nodes);
}

mx_bdd mx_bdd_keep(mx_bdd set)
{
    return bdd_addref(set);
}

void mx_bdd_drop(mx_bdd set)
{
    bdd_delref(set);
}

mx_bdd mx_bdd_both(mx_bdd a, mx_bdd b)
{
    return bdd_addref(bdd_and(a, b));
}

bool mx_bdd_absorb(mx_bdd *set, mx_bdd more)
{
    BDD before = *set;
    combine(set, bddop_or, more);
    return *set != before && !has_failed;
}

bool mx_bdd_meet(mx_bdd a, mx_bdd b)
{
    return bdd_and(a, b) != bddfalse;
}

int mx_bdd_size(mx_bdd set)
{
    return bdd_nodecount(set);
}

int mx_bdd_level(mx_bdd set)
{
    return bdd_var(set);
}

mx_bdd mx_bdd_branch(mx_bdd set, bool value)
{
    return value ? bdd_high(set) : bdd_low(set);
}

mx_bdd mx_bdd_node(int level, mx_bdd low, mx_bdd high)
{
    BDD node = bdd_addref(bdd_ite(bdd_ithvar(level), high, low));
    bdd_delref(low);
    bdd_delref(high);
    return node;
}
