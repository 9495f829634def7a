#include "engine/solver/machine.h"

#include <string.h>

enum { GROUPS = MX_BATCH / 64, FLUSH_AT = 128 };

/* One bit of each state of a batch. */
typedef uint64_t lanes __attribute__((vector_size(MX_BATCH / 8)));

/* A literal here is twice a register, plus one if negated. Register 0 is false, the state's bits
 * come next, and then one for each gate. */
struct mx_machine {
    uint32_t words;
    mx_list gates;  /* pairs of literals */
    mx_list guards; /* by command */
    mx_list ends;   /* by command: where its entries in `bits` and `values` end */
    mx_list bits, values;
    mx_lit target;
};

struct mx_stepper {
    const mx_machine *machine;
    lanes *registers;
    uint64_t *successors;
    uint32_t causes[FLUSH_AT + MX_BATCH];
    uint32_t count;
};

static void blast_command(mx_machine *machine, mx_blaster *blaster, const mx_layout *layout,
                          const mx_guarded_command *command)
{
    mx_list_push(&machine->guards, *mx_blast(blaster, command->guard));
    for (uint32_t i = 0; i < layout->variables->count; i++) {
        const mx_lit *value =
            mx_blast(blaster, mx_guarded_value(command, layout->variables->items[i]));
        for (uint32_t bit = layout->offsets.items[i]; bit < layout->offsets.items[i + 1];
             bit++, value++) {
            if (*value != 2 * (bit + 1)) {
                mx_list_push(&machine->bits, bit);
                mx_list_push(&machine->values, *value);
            }
        }
    }
    mx_list_push(&machine->ends, machine->bits.count);
}

/* Keeps the gates that a guard, a value or the target needs, and renumbers them. */
static void compile(mx_machine *machine, const mx_aig *aig)
{
    mx_list target = {&machine->target, 1, 1};
    mx_list *roots[] = {&machine->guards, &machine->values, &target};
    g_autofree mx_lit *images = g_new0(mx_lit, aig->count);
    for (size_t list = 0; list < G_N_ELEMENTS(roots); list++)
        for (uint32_t i = 0; i < roots[list]->count; i++)
            images[mx_lit_node(roots[list]->items[i])] = 1;
    for (uint32_t node = aig->count; node-- > 0;)
        if (images[node])
            images[mx_lit_node(aig->nodes[node].left)] =
                images[mx_lit_node(aig->nodes[node].right)] = 1;
    for (uint32_t node = 0, used = 0; node < aig->count; node++) {
        bool is_gate = mx_aig_is_gate(aig, node);
        if (is_gate && !images[node])
            continue;
        images[node] = 2 * used++;
        if (is_gate) {
            mx_list_push(&machine->gates, mx_lit_image(images, aig->nodes[node].left));
            mx_list_push(&machine->gates, mx_lit_image(images, aig->nodes[node].right));
        }
    }
    for (size_t list = 0; list < G_N_ELEMENTS(roots); list++)
        for (uint32_t i = 0; i < roots[list]->count; i++)
            roots[list]->items[i] = mx_lit_image(images, roots[list]->items[i]);
}

mx_machine *mx_machine_new(const mx_guarded *system, const mx_layout *layout)
{
    mx_machine *machine = g_new0(mx_machine, 1);
    machine->words = layout->words;
    mx_aig aig;
    mx_aig_init(&aig);
    mx_blaster blaster = {.terms = system->terms, .aig = &aig};
    mx_layout_bind(layout, &blaster);
    machine->target = *mx_blast(&blaster, system->target);
    for (guint i = 0; i < system->commands->len; i++)
        blast_command(machine, &blaster, layout, mx_guarded_at(system, i));
    if (blaster.new_variables.count == layout->variables->count)
        compile(machine, &aig);
    else
        g_clear_pointer(&machine, mx_machine_free);
    mx_blaster_clear(&blaster);
    mx_aig_clear(&aig);
    return machine;
}

void mx_machine_free(mx_machine *machine)
{
    if (!machine)
        return;
    mx_list *lists[] = {&machine->gates, &machine->guards, &machine->ends, &machine->bits,
                        &machine->values};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        mx_list_clear(lists[i]);
    g_free(machine);
}

mx_stepper *mx_stepper_new(const mx_machine *machine)
{
    mx_stepper *stepper = g_new0(mx_stepper, 1);
    size_t registers = 1 + (size_t)machine->words * 64 + machine->gates.count / 2;
    stepper->machine = machine;
    stepper->registers = g_aligned_alloc0(registers, sizeof(lanes), sizeof(lanes));
    stepper->successors = g_new(uint64_t, G_N_ELEMENTS(stepper->causes) * machine->words);
    return stepper;
}

void mx_stepper_free(mx_stepper *stepper)
{
    if (!stepper)
        return;
    g_aligned_free(stepper->registers);
    g_free(stepper->successors);
    g_free(stepper);
}

/* Of 64 by 64 bits in each group, by swapping ever smaller blocks. */
static void transpose(lanes *rows)
{
    uint64_t mask = UINT32_MAX;
    for (unsigned span = 32; span; span /= 2, mask ^= mask << span) {
        for (unsigned row = 0; row < 64; row = (row + span + 1) & ~span) {
            lanes swapped = ((rows[row] >> span) ^ rows[row + span]) & mask;
            rows[row] ^= swapped << span;
            rows[row + span] ^= swapped;
        }
    }
}

static const lanes polarity[2] = {{0}, {~UINT64_C(0), ~UINT64_C(0), ~UINT64_C(0), ~UINT64_C(0)}};

#define VALUE(registers, lit) ((registers)[(lit) >> 1] ^ polarity[(lit)&1])

static void evaluate(mx_stepper *stepper, const uint64_t *states, uint32_t count)
{
    const mx_machine *machine = stepper->machine;
    lanes *registers = stepper->registers, *out = registers + 1;
    for (uint32_t word = 0; word < machine->words; word++, out += 64) {
        for (uint32_t lane = 0; lane < count; lane++)
            out[lane % 64][lane / 64] = states[(size_t)lane * machine->words + word];
        transpose(out);
    }
    const mx_lit *gates = machine->gates.items;
    for (uint32_t at = 0, end = machine->gates.count; at < end; at += 2)
        *out++ = VALUE(registers, gates[at]) & VALUE(registers, gates[at + 1]);
}

/* Copies each state in which the command is enabled, then flips the bits that it changes. */
static void fire(mx_stepper *stepper, uint32_t command, const lanes *enabled,
                 const uint64_t *states)
{
    const mx_machine *machine = stepper->machine;
    size_t words = machine->words;
    uint64_t *copies[MX_BATCH];
    for (uint32_t group = 0; group < GROUPS; group++) {
        for (uint64_t left = (*enabled)[group]; left; left &= left - 1) {
            uint32_t lane = group * 64 + (uint32_t)__builtin_ctzll(left);
            copies[lane] = stepper->successors + stepper->count * words;
            memcpy(copies[lane], states + lane * words, words * sizeof *states);
            stepper->causes[stepper->count++] = command * MX_BATCH + lane;
        }
    }
    for (uint32_t at = command ? machine->ends.items[command - 1] : 0;
         at < machine->ends.items[command]; at++) {
        uint32_t bit = machine->bits.items[at];
        lanes flips = *enabled & (stepper->registers[bit + 1] ^
                                  VALUE(stepper->registers, machine->values.items[at]));
        for (uint32_t group = 0; group < GROUPS; group++)
            for (uint64_t left = flips[group]; left; left &= left - 1)
                copies[group * 64 + __builtin_ctzll(left)][bit / 64] ^= UINT64_C(1) << (bit % 64);
    }
}

static int first_lane(const lanes *set)
{
    for (int group = 0; group < GROUPS; group++)
        if ((*set)[group])
            return group * 64 + __builtin_ctzll((*set)[group]);
    return -1;
}

int mx_stepper_run(mx_stepper *stepper, const uint64_t *states, uint32_t count,
                   mx_successor_sink *sink, void *context)
{
    const mx_machine *machine = stepper->machine;
    lanes used = {0};
    for (uint32_t group = 0; group * 64 < count; group++)
        used[group] = ~UINT64_C(0) >> (64 - MIN(count - group * 64, 64));
    evaluate(stepper, states, count);
    lanes hits = used & VALUE(stepper->registers, machine->target);
    if (first_lane(&hits) >= 0)
        return first_lane(&hits);
    for (uint32_t command = 0; command < machine->guards.count; command++) {
        lanes enabled = used & VALUE(stepper->registers, machine->guards.items[command]);
        if (first_lane(&enabled) >= 0)
            fire(stepper, command, &enabled, states);
        if (stepper->count >= FLUSH_AT || command + 1 == machine->guards.count) {
            sink(context, stepper->successors, stepper->causes, stepper->count);
            stepper->count = 0;
        }
    }
    return -1;
}
