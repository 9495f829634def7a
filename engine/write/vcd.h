/* A trace as a Value Change Dump (IEEE 1364), with GTKWave's strings for what bits cannot hold. */
#ifndef MX_WRITE_VCD_H
#define MX_WRITE_VCD_H

#include "engine/model/flat.h"
#include "engine/model/witness.h"
#include "engine/read/design.h"

/* Step i is at time i, and each instance is a scope. If the system was made from a `design`, which
 * may be NULL, its wires are shown too. */
void mx_write_vcd(GString *out, const mx_flat *flat, const mx_design *design,
                  const mx_trace *trace);

#endif
