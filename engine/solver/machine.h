/* Guarded commands compiled to a straight program of gates, which runs on 256 packed states at
 * once: each instruction's operands hold one bit of every state. */
#ifndef MX_SOLVER_MACHINE_H
#define MX_SOLVER_MACHINE_H

#include "engine/model/guarded.h"
#include "engine/solver/layout.h"

enum { MX_BATCH = 256 };

typedef struct mx_machine mx_machine;

/* NULL if a formula mentions a variable outside the layout. It keeps neither argument. */
mx_machine *mx_machine_new(const mx_guarded *system, const mx_layout *layout);
void mx_machine_free(mx_machine *machine);

/* One thread's registers. It borrows the machine. */
typedef struct mx_stepper mx_stepper;

mx_stepper *mx_stepper_new(const mx_machine *machine);
void mx_stepper_free(mx_stepper *stepper);

/* Gets successors, and for each a cause, which it may overwrite: MX_BATCH times the command's
 * position, plus that of the state that it came from. */
typedef void mx_successor_sink(void *context, const uint64_t *states, uint32_t *causes,
                               uint32_t count);

/* Takes up to MX_BATCH states. Returns the position of one that meets the target; or -1, once the
 * sink has had all their successors. */
int mx_stepper_run(mx_stepper *stepper, const uint64_t *states, uint32_t count,
                   mx_successor_sink *sink, void *context);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_machine, mx_machine_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_stepper, mx_stepper_free)

#endif
