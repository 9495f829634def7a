/* One level of the search on compiled commands. Threads take batches of it in turn, and stop
 * whenever the table has to grow. */
#include "engine/model/crew.h"
#include "engine/search/states/states.h"
#include "engine/solver/machine.h"

#include <string.h>

/* A thread is not worth starting for fewer. */
enum { STATES_FOR_A_THREAD = 8 * MX_BATCH };

#define NO_HIT UINT32_MAX

typedef struct {
    mx_expander base;
    mx_search *search;
    mx_table *table;
    mx_machine *machine;
    GPtrArray *steppers;
    size_t most_successors; /* of one batch */
    size_t reserve;         /* room for those of a batch on every thread */
    uint32_t end;
    _Atomic uint32_t cursor, hit, hands;
} compiled;

typedef struct {
    mx_table *table;
    uint32_t first;
} batch;

static void store(void *context, const uint64_t *states, uint32_t *causes, uint32_t count)
{
    const batch *from = context;
    for (uint32_t i = 0; i < count; i++)
        causes[i] = from->first + causes[i] % MX_BATCH;
    mx_table_add(from->table, states, causes, count);
}

static void *take_batches(void *context)
{
    compiled *self = context;
    mx_stepper *stepper = self->steppers->pdata[self->hands++];
    batch from = {.table = self->table};
    while (self->hit == NO_HIT && mx_table_has_room(self->table, self->reserve) &&
           (from.first = atomic_fetch_add(&self->cursor, MX_BATCH)) < self->end) {
        int hit = mx_stepper_run(stepper, mx_table_at(self->table, from.first),
                                 MIN(self->end - from.first, MX_BATCH), store, &from);
        if (hit >= 0)
            self->hit = from.first + (uint32_t)hit;
        atomic_store_explicit(&self->search->gauge->states, self->table->count,
                              memory_order_relaxed);
    }
    return NULL;
}

static mx_level_outcome expand(mx_expander *base, uint32_t first, uint32_t end, uint32_t *hit)
{
    compiled *self = (compiled *)base;
    unsigned threads = CLAMP((end - first) / STATES_FOR_A_THREAD, 1, self->search->means.threads);
    if (self->search->means.threads_in_use)
        *self->search->means.threads_in_use = threads;
    while (self->steppers->len < threads)
        g_ptr_array_add(self->steppers, mx_stepper_new(self->machine));
    self->reserve = threads * self->most_successors * MIN(end - first, MX_BATCH) / MX_BATCH;
    self->end = end;
    for (self->cursor = first; self->cursor < end && self->hit == NO_HIT;) {
        if (!mx_table_make_room(self->table, self->reserve))
            return MX_LEVEL_FULL;
        self->hands = 0;
        mx_crew_run(threads, take_batches, self);
    }
    *hit = self->hit;
    return self->hit == NO_HIT ? MX_LEVEL_DONE : MX_LEVEL_HIT;
}

typedef struct {
    const uint64_t *state;
    size_t words;
    uint32_t command;
} wanted;

static void recognise(void *context, const uint64_t *states, uint32_t *causes, uint32_t count)
{
    wanted *one = context;
    for (uint32_t i = 0; i < count; i++)
        if (!memcmp(states + i * one->words, one->state, one->words * sizeof *states))
            one->command = causes[i] / MX_BATCH;
}

static uint32_t command_between(mx_expander *base, uint32_t from, uint32_t to)
{
    compiled *self = (compiled *)base;
    wanted one = {mx_table_at(self->table, to), self->table->words, 0};
    mx_stepper_run(self->steppers->pdata[0], mx_table_at(self->table, from), 1, recognise, &one);
    return one.command;
}

static void release(mx_expander *base)
{
    compiled *self = (compiled *)base;
    g_ptr_array_unref(self->steppers);
    mx_machine_free(self->machine);
    g_free(self);
}

mx_expander *mx_compiled_expander_new(mx_search *search, const mx_exhaustion *space)
{
    compiled *self = g_new(compiled, 1);
    *self = (compiled){.base = {expand, command_between, release},
                       .search = search,
                       .table = space->table,
                       .machine = mx_machine_new(space->system, &space->layout),
                       .steppers = g_ptr_array_new_with_free_func((GDestroyNotify)mx_stepper_free),
                       .most_successors = (size_t)MX_BATCH * space->system->commands->len,
                       .hit = NO_HIT};
    g_assert(self->machine);
    return &self->base;
}
