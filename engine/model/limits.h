/* The sizes past which a task is refused. */
#ifndef MX_MODEL_LIMITS_H
#define MX_MODEL_LIMITS_H

enum {
    MX_MAX_WIDTH = 1 << 16,       /* bits in a bit-vector */
    MX_MAX_TERMS = 4000000,       /* distinct terms, with functions and subsystems expanded */
    MX_MAX_VARIABLES = 1000000,   /* variables and instances of a flattened system */
    MX_MAX_NAME_BYTES = 64 << 20, /* the names of those variables together */
    MX_MAX_SORT_DEPTH = 64,       /* nesting of sorts */
    MX_MAX_SORT_BYTES = 4096,     /* a sort written out in full */
    MX_MAX_EXPONENT = 9999,       /* in a decimal such as 1e-05 */
};

#endif
