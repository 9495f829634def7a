/* An incremental SAT solver. Literals are nonzero integers, as in DIMACS. */
#ifndef MX_SOLVER_SAT_H
#define MX_SOLVER_SAT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { MX_UNKNOWN, MX_SAT, MX_UNSAT } mx_answer;

typedef struct mx_sat mx_sat;

const char *mx_sat_version(void);

mx_sat *mx_sat_new(void);
void mx_sat_free(mx_sat *sat);

/* Adds a literal to the clause being built; 0 ends it. */
void mx_sat_add(mx_sat *sat, int literal);
/* Holds for the next call of mx_sat_solve only. */
void mx_sat_assume(mx_sat *sat, int literal);
/* Makes every later call give up once g_get_monotonic_time passes `deadline`; 0 for never. */
void mx_sat_set_deadline(mx_sat *sat, int64_t deadline);
mx_answer mx_sat_solve(mx_sat *sat);

/* After MX_SAT, and before anything is added. */
bool mx_sat_value(mx_sat *sat, int literal);
/* After MX_UNSAT, and before anything is added: whether this assumption was needed. */
bool mx_sat_needed(mx_sat *sat, int literal);

#endif
