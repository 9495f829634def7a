/* The two models that an abstraction searches. Each is made in place from a flat system whose bands
 * have been read and not applied. */
#ifndef MX_ABSTRACT_MODELS_H
#define MX_ABSTRACT_MODELS_H

#include "engine/abstract/removal.h"

/* The query, with the bands in place of what computes their variables. Returns a new array of
 * mx_removal. */
GArray *mx_make_abstract_model(const mx_task *task, mx_flat *flat);

/* The submitted system under the query's assumptions, with the goal of breaking a band. If the
 * bands are assumed, those of free variables bind it and the others are watched. Each watched
 * gradient adds its monitor to the variables. False if there is nothing to watch. */
bool mx_make_bounds_model(mx_flat *flat);

/* That a state is within a band, and that its monitor saw no steep step. */
mx_term mx_band_is_kept(mx_terms *terms, const mx_band *band);

#endif
