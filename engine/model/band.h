/* The user's bounds on a variable: an interval for its value, and a gradient for its change in one
 * step. Like the monitors of safety.h, they are built from the job and never from evidence. */
#ifndef MX_MODEL_BAND_H
#define MX_MODEL_BAND_H

#include "engine/model/term.h"

/* The options that give the bands. It borrows its texts, each NULL unless it was given. */
typedef struct {
    const char *interval, *gradient;
    bool are_assumed;
} mx_band_options;

typedef struct {
    mx_term variable;
    mx_term low, high; /* values of its sort; MX_NO_TERM without an interval */
    mx_term within;    /* that a state keeps the interval; MX_TRUE without one */
    mx_term gentle;    /* that a transition keeps the gradient; MX_TRUE without one */
    mx_term steep;     /* the monitor for "the last transition was not gentle", if it is watched */
} mx_band;

static inline bool mx_band_options_any(const mx_band_options *options)
{
    return options->interval || options->gradient;
}

/* Whether values of this sort are numbers. A bit-vector is an unsigned one. */
bool mx_sort_has_order(const mx_sort *sort);

/* That low <= variable <= high. Either end may be MX_NO_TERM. */
mx_term mx_between(mx_terms *terms, mx_term low, mx_term variable, mx_term high);

/* Narrows the band to the values of its sort from `low` to `high`. False if that leaves none. */
bool mx_band_add_interval(mx_terms *terms, mx_band *band, mpq_srcptr low, mpq_srcptr high);

/* Limits a step's change to `rate`, times `duration` unless that is MX_NO_TERM. */
void mx_band_add_gradient(mx_terms *terms, mx_band *band, mpq_srcptr rate, mx_term duration);

#endif
