/* Terms moved one step on. */
#ifndef MX_MODEL_PRIME_H
#define MX_MODEL_PRIME_H

#include "engine/model/term.h"

/* A term without primes, as it stands in the next state. */
mx_term mx_primed(mx_terms *terms, mx_term root);

#endif
