#include "engine/pass/circuit.h"

#include "engine/model/features.h"
#include "engine/solver/blast.h"

static uint32_t width_of(const mx_terms *terms, mx_term term)
{
    return mx_sort_bit_count(mx_sort_of(terms, term));
}

/* Moves the conjuncts of `init` that fix one bit to that bit's `initial`. */
static void find_initial_bits(mx_circuit *circuit)
{
    g_auto(mx_list) conjuncts = {0};
    mx_aig_conjuncts(&circuit->aig, circuit->init, &conjuncts);
    circuit->init = MX_HIGH;
    for (uint32_t i = 0; i < conjuncts.count; i++) {
        mx_lit lit = conjuncts.items[i];
        uint32_t node = mx_lit_node(lit);
        if (node && node <= circuit->source_count && circuit->sources[node].initial == MX_EITHER)
            circuit->sources[node].initial = !(lit & 1);
        else
            circuit->init = mx_aig_and(&circuit->aig, circuit->init, lit);
    }
}

void mx_circuit_init(mx_circuit *circuit, const mx_problem *problem)
{
    mx_terms *terms = problem->terms;
    *circuit = (mx_circuit){.terms = terms};
    mx_aig_init(&circuit->aig);
    mx_blaster blaster = {.terms = terms, .aig = &circuit->aig};
    g_auto(mx_list) variables = {0};
    mx_list_assign(&variables, &problem->latches);
    mx_list_append(&variables, problem->inputs.items, problem->inputs.count);
    for (uint32_t i = 0; i < variables.count; i++)
        circuit->source_count += width_of(terms, variables.items[i]);
    circuit->sources = g_new0(mx_source, (size_t)circuit->source_count + 1);
    for (uint32_t i = 0; i < variables.count; i++) {
        mx_term variable = variables.items[i];
        g_auto(mx_list) bits = {0};
        for (uint32_t position = 0; position < width_of(terms, variable); position++) {
            mx_list_push(&bits, mx_aig_source(&circuit->aig));
            circuit->sources[mx_lit_node(mx_list_last(&bits))] = (mx_source){
                variable, position, i < problem->latches.count, MX_EITHER, MX_LOW, MX_LOW};
        }
        mx_blast_bind(&blaster, variable, bits.items);
    }
    for (uint32_t node = 1; node <= circuit->source_count; node++) {
        mx_source *source = &circuit->sources[node];
        if (source->is_latch)
            source->next =
                mx_blast(&blaster, mx_map_get(&problem->next, source->variable))[source->position];
    }
    circuit->init = *mx_blast(&blaster, mx_problem_start(problem));
    circuit->constraint = *mx_blast(&blaster, problem->constraint);
    circuit->step = *mx_blast(&blaster, problem->step);
    circuit->goal = *mx_blast(&blaster, problem->goal);
    mx_lit ranges = mx_blast_ranges(&blaster);
    circuit->constraint = mx_aig_and(&circuit->aig, circuit->constraint, ranges);
    mx_blaster_clear(&blaster);
    find_initial_bits(circuit);
    mx_circuit_rebuild(circuit, NULL);
}

void mx_circuit_clear(mx_circuit *circuit)
{
    mx_aig_clear(&circuit->aig);
    g_clear_pointer(&circuit->sources, g_free);
    mx_list_clear(&circuit->latches);
    mx_list_clear(&circuit->inputs);
}

static bool is_replaced(const mx_lit *replacements, uint32_t node)
{
    return replacements && replacements[node] != 2 * node;
}

static bool *find_cone(const mx_circuit *circuit, const mx_lit *replacements)
{
    bool *in_cone = g_new0(bool, circuit->aig.count);
    g_auto(mx_list) open = {0};
    mx_list_append(&open,
                   (mx_lit[]){circuit->init, circuit->constraint, circuit->step, circuit->goal}, 4);
    while (open.count) {
        uint32_t node = mx_lit_node(mx_list_pop(&open));
        if (in_cone[node])
            continue;
        in_cone[node] = true;
        if (is_replaced(replacements, node)) {
            mx_list_push(&open, replacements[node]);
        } else if (node > circuit->source_count) {
            mx_list_push(&open, circuit->aig.nodes[node].left);
            mx_list_push(&open, circuit->aig.nodes[node].right);
        } else if (circuit->sources[node].is_latch) {
            mx_list_push(&open, circuit->sources[node].next);
        }
    }
    return in_cone;
}

static void rebuild_once(mx_circuit *circuit, const mx_lit *replacements)
{
    g_autofree bool *in_cone = find_cone(circuit, replacements);
    g_autofree mx_lit *images = g_new0(mx_lit, circuit->aig.count);
    mx_aig rebuilt;
    mx_aig_init(&rebuilt);
    circuit->latches.count = circuit->inputs.count = 0;
    for (uint32_t node = 1; node < circuit->aig.count; node++) {
        mx_gate gate = circuit->aig.nodes[node];
        if (node <= circuit->source_count)
            images[node] = mx_aig_source(&rebuilt);
        if (!in_cone[node])
            continue;
        if (is_replaced(replacements, node))
            images[node] = mx_lit_image(images, replacements[node]);
        else if (node > circuit->source_count)
            images[node] = mx_aig_and(&rebuilt, mx_lit_image(images, gate.left),
                                      mx_lit_image(images, gate.right));
        else
            mx_list_push(circuit->sources[node].is_latch ? &circuit->latches : &circuit->inputs,
                         node);
    }
    for (uint32_t node = 1; node <= circuit->source_count; node++)
        circuit->sources[node].next = mx_lit_image(images, circuit->sources[node].next);
    mx_lit *roots[] = {&circuit->init, &circuit->constraint, &circuit->step, &circuit->goal};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        *roots[i] = mx_lit_image(images, *roots[i]);
    mx_aig_clear(&circuit->aig);
    circuit->aig = rebuilt;
}

void mx_circuit_rebuild(mx_circuit *circuit, const mx_lit *replacements)
{
    /* Folding in the first pass leaves gates that nothing uses. */
    rebuild_once(circuit, replacements);
    rebuild_once(circuit, NULL);
}

void mx_circuit_copy_gates(const mx_circuit *circuit, mx_aig *aig, mx_lit *images)
{
    for (uint32_t node = circuit->source_count + 1; node < circuit->aig.count; node++)
        images[node] = mx_aig_and(aig, mx_lit_image(images, circuit->aig.nodes[node].left),
                                  mx_lit_image(images, circuit->aig.nodes[node].right));
}

mx_term mx_circuit_formula(const mx_circuit *circuit, mx_lit lit)
{
    if (lit <= MX_HIGH)
        return mx_bool(lit == MX_HIGH);
    const mx_source *source = &circuit->sources[mx_lit_node(lit)];
    return mx_bit_test(circuit->terms, source->variable, source->position, !(lit & 1));
}

void mx_circuit_start_bits(const mx_circuit *circuit, mx_list *bits)
{
    bits->count = 0;
    for (uint32_t node = 0; node <= circuit->source_count; node++)
        mx_list_push(bits, circuit->sources[node].initial == MX_HIGH);
}

void mx_circuit_add_choices(const mx_circuit *circuit, const mx_list *bits, mx_trace *choices)
{
    mx_map *state = mx_trace_extend(choices);
    g_auto(mx_list) word = {0};
    for (uint32_t node = 1; node <= circuit->source_count; node++) {
        const mx_source *source = &circuit->sources[node];
        if (source->is_latch && choices->length > 1)
            continue;
        mx_list_push(&word, source->alias > MX_HIGH ? mx_lit_image(bits->items, source->alias)
                                                    : bits->items[node]);
        if (word.count == width_of(circuit->terms, source->variable)) {
            mx_map_put(state, source->variable,
                       mx_bits_to_value(circuit->terms,
                                        mx_sort_of(circuit->terms, source->variable), word.items));
            word.count = 0;
        }
    }
}
