/* A design in the formats of hardware. Its variables must have been named. */
#ifndef MX_WRITE_DESIGN_H
#define MX_WRITE_DESIGN_H

#include "engine/read/design.h"

/* NULL if the format can hold a node like this one, or else why it cannot. */
typedef const char *(*mx_obstacle)(const mx_terms *terms, mx_term term);
const char *mx_btor2_obstacle(const mx_terms *terms, mx_term term);
const char *mx_aiger_obstacle(const mx_terms *terms, mx_term term);

/* No term of the design may be an obstacle to the format. */
void mx_write_btor2(GString *out, const mx_design *design);
void mx_write_aiger_binary(GString *out, const mx_design *design);
void mx_write_aiger_ascii(GString *out, const mx_design *design);

#endif
