/* The circuit is copied into one growing graph, where a latch is the very literal of its next
 * function a state earlier. So initial values fold away, and only what a query needs gets clauses.
 */
#include "engine/search/unrolling.h"

#include "engine/solver/cnf.h"

typedef struct {
    mx_unrolling base;
    const mx_circuit *circuit;
    mx_origin origin;
    uint32_t length;
    mx_aig aig;
    mx_cnf cnf;
    mx_lit *images;  /* by node of the circuit, in the newest state */
    mx_list inputs;  /* of every state */
    mx_list latches; /* of every state; only of the first on a path from the start */
} bit_path;

static void place_latches(bit_path *self)
{
    const mx_circuit *circuit = self->circuit;
    g_auto(mx_list) lits = {0};
    for (uint32_t i = 0; i < circuit->latches.count; i++) {
        const mx_source *latch = &circuit->sources[circuit->latches.items[i]];
        if (self->length > 0)
            mx_list_push(&lits, mx_lit_image(self->images, latch->next));
        else if (self->origin == MX_FROM_START && latch->initial != MX_EITHER)
            mx_list_push(&lits, latch->initial);
        else
            mx_list_push(&lits, mx_aig_source(&self->aig));
    }
    for (uint32_t i = 0; i < lits.count; i++)
        self->images[circuit->latches.items[i]] = lits.items[i];
    if (self->length == 0 || self->origin == MX_FROM_ANYWHERE)
        mx_list_append(&self->latches, lits.items, lits.count);
}

static mx_frame extend(mx_unrolling *path)
{
    bit_path *self = (bit_path *)path;
    const mx_circuit *circuit = self->circuit;
    mx_lit *images = self->images;
    place_latches(self);
    for (uint32_t i = 0; i < circuit->inputs.count; i++) {
        images[circuit->inputs.items[i]] = mx_aig_source(&self->aig);
        mx_list_push(&self->inputs, images[circuit->inputs.items[i]]);
    }
    mx_circuit_copy_gates(circuit, &self->aig, images);
    if (self->length++ == 0 && self->origin == MX_FROM_START)
        mx_cnf_require(&self->cnf, mx_lit_image(images, circuit->init));
    return (mx_frame){mx_lit_image(images, circuit->constraint),
                      mx_lit_image(images, circuit->step), mx_lit_image(images, circuit->goal)};
}

static void require(mx_unrolling *path, mx_handle formula)
{
    if (formula != MX_HIGH)
        mx_cnf_require(&((bit_path *)path)->cnf, formula);
}

static mx_handle negate(mx_unrolling *path G_GNUC_UNUSED, mx_handle formula)
{
    return formula ^ 1;
}

static mx_handle both(mx_unrolling *path, mx_handle a, mx_handle b)
{
    return mx_aig_and(&((bit_path *)path)->aig, a, b);
}

static mx_answer solve(mx_unrolling *path, const mx_handle *formulas, uint32_t count,
                       uint32_t *found)
{
    bit_path *self = (bit_path *)path;
    mx_lit any = MX_LOW;
    for (uint32_t i = 0; i < count; i++) {
        mx_cnf_encode(&self->cnf, formulas[i]);
        any = mx_aig_or(&self->aig, any, formulas[i]);
    }
    mx_answer answer = any == MX_LOW ? MX_UNSAT : mx_cnf_solve(&self->cnf, &any, 1);
    for (*found = 0;
         answer == MX_SAT && *found + 1 < count && !mx_cnf_value(&self->cnf, formulas[*found]);)
        ++*found;
    return answer;
}

static bool read_choices(mx_unrolling *path, uint32_t length, mx_trace *choices,
                         mx_oracle *chooser G_GNUC_UNUSED)
{
    const bit_path *self = (bit_path *)path;
    const mx_circuit *circuit = self->circuit;
    g_auto(mx_list) bits = {0};
    mx_circuit_start_bits(circuit, &bits);
    for (uint32_t i = 0; i < circuit->latches.count; i++)
        bits.items[circuit->latches.items[i]] = mx_cnf_value(&self->cnf, self->latches.items[i]);
    for (uint32_t state = 0; state < length; state++) {
        for (uint32_t i = 0; i < circuit->inputs.count; i++)
            bits.items[circuit->inputs.items[i]] =
                mx_cnf_value(&self->cnf, self->inputs.items[state * circuit->inputs.count + i]);
        mx_circuit_add_choices(circuit, &bits, choices);
    }
    return true;
}

static mx_lit latch_at(const bit_path *self, uint32_t state, uint32_t latch)
{
    return self->latches.items[state * self->circuit->latches.count + latch];
}

static void read_state(mx_unrolling *path, uint32_t state, mx_list *values)
{
    bit_path *self = (bit_path *)path;
    for (uint32_t i = 0; i < self->circuit->latches.count; i++)
        mx_list_push(values, mx_cnf_evaluate(&self->cnf, latch_at(self, state, i)));
}

static mx_handle differ(mx_unrolling *path, uint32_t a, uint32_t b)
{
    bit_path *self = (bit_path *)path;
    mx_lit any = MX_LOW;
    for (uint32_t i = 0; i < self->circuit->latches.count; i++)
        any = mx_aig_or(&self->aig, any,
                        mx_aig_xor(&self->aig, latch_at(self, a, i), latch_at(self, b, i)));
    return any;
}

static void release(mx_unrolling *path)
{
    bit_path *self = (bit_path *)path;
    mx_cnf_clear(&self->cnf);
    mx_aig_clear(&self->aig);
    mx_list_clear(&self->inputs);
    mx_list_clear(&self->latches);
    g_free(self->images);
    g_free(self);
}

mx_unrolling *mx_bit_unrolling_new(mx_search *search, mx_origin origin)
{
    bit_path *self = g_new0(bit_path, 1);
    self->base = (mx_unrolling){extend,       require,    negate, both,    solve,
                                read_choices, read_state, differ, release, search};
    self->circuit = mx_search_circuit(search);
    self->origin = origin;
    self->images = g_new0(mx_lit, self->circuit->aig.count);
    mx_aig_init(&self->aig);
    mx_cnf_init(&self->cnf, &self->aig);
    return &self->base;
}
