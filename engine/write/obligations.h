/* A certificate as an SMT-LIB script that stands alone: the obligations that mx_certify checks. */
#ifndef MX_WRITE_OBLIGATIONS_H
#define MX_WRITE_OBLIGATIONS_H

#include "engine/model/fault.h"
#include "engine/model/safety.h"

/* The certificate holds if every answer to the script is unsat. Fails if there is no such script.
 */
bool mx_write_obligations(GString *out, const mx_flat *flat, const mx_safety *safety,
                          mx_certificate certificate, mx_fault *fault);

#endif
