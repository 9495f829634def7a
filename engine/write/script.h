/* The systems and checks of a script as MoXI text, for the formats that are not MoXI. */
#ifndef MX_WRITE_SCRIPT_H
#define MX_WRITE_SCRIPT_H

#include "engine/model/script.h"

/* The script has one system without instances, and one check that keeps the system's names. Its
 * sorts and functions are for the caller to declare. */
void mx_write_script(GString *out, const mx_script *script);

#endif
