/* From a script to a design with the same verdicts, for the formats of hardware. */
#ifndef MX_RUN_LOWERING_H
#define MX_RUN_LOWERING_H

#include "engine/write/design.h"

/* A design with a property for each of `queries`, in their order, which the caller frees. NULL,
 * with `fault` set, if they use a declared function or a term that is an obstacle to `format`. */
mx_design *mx_lower(mx_script *script, const GPtrArray *queries, mx_obstacle obstacle,
                    const char *format, mx_fault *fault);

#endif
