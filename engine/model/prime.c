#include "engine/model/prime.h"

#include "engine/model/walk.h"

static uint32_t prime(void *terms, mx_term term, const uint32_t *operands)
{
    bool is_state = mx_op_of(terms, term) == MX_VARIABLE && mx_has(terms, term, MX_HAS_STATE);
    return is_state ? mx_next(terms, term) : mx_term_remake(terms, term, operands);
}

mx_term mx_primed(mx_terms *terms, mx_term root)
{
    g_auto(mx_map) done = {0};
    return mx_walk(terms, root, &done, prime, terms);
}
