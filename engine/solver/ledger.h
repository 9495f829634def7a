/* Which solvers this process has put to work, and for what. A result names them from here, so that
 * it tells what happened and not what was asked for. */
#ifndef MX_SOLVER_LEDGER_H
#define MX_SOLVER_LEDGER_H

#include <glib.h>

#define MX_Z3_NAME "z3"
#define MX_CADICAL_NAME "cadical"

typedef enum { MX_CHECKING, MX_SEARCHING, MX_DUTY_COUNT } mx_duty;

/* Clears the names under `duty`, and puts later ones there. A process starts out checking. */
void mx_ledger_begin(mx_duty duty);
/* Borrows `name` for good. */
void mx_ledger_note(const char *name);
/* In the order of their first use, ending with NULL. */
const char *const *mx_ledger_names(mx_duty duty);

/* Records why a solver in another process has stopped giving answers. */
void mx_ledger_note_failure(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The last of those since mx_ledger_begin(MX_SEARCHING), as UTF-8; or NULL. */
const char *mx_ledger_failure(void);

#endif
