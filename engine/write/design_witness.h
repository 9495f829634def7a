/* A trace of a design, as the witness of the format that the design was read from. `position` is
 * the property's among all the design's. */
#ifndef MX_WRITE_DESIGN_WITNESS_H
#define MX_WRITE_DESIGN_WITNESS_H

#include "engine/model/witness.h"
#include "engine/read/design.h"

/* The design must fit: the witness has no words for an array of arrays. */
bool mx_btor2_witness_fits(const mx_design *design);
void mx_write_btor2_witness(GString *out, const mx_design *design, uint32_t position,
                            const mx_trace *trace);
void mx_write_aiger_witness(GString *out, const mx_design *design, uint32_t position,
                            const mx_trace *trace);

#endif
