/* Temporal properties for formats that have none. */
#ifndef MX_PASS_SPELLING_H
#define MX_PASS_SPELLING_H

#include "engine/model/script.h"

/* Replaces each query's formula with its tableau: new locals of the system, and conditions of the
 * query. The system must be the script's only one, under its own names. */
void mx_spell_out_formulas(mx_script *script);

#endif
