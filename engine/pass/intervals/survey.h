/* The intervals of terms, in the states that meet what has been assumed. */
#ifndef MX_PASS_INTERVALS_SURVEY_H
#define MX_PASS_INTERVALS_SURVEY_H

#include "engine/pass/intervals/interval.h"

typedef struct mx_survey_cell mx_survey_cell;

/* It knows only the terms that exist when it is made. */
typedef struct {
    const mx_terms *terms;
    int64_t effort; /* the terms it may still visit; once that is negative, it learns nothing */
    bool splits;    /* whether it takes the cases of a condition apart */
    /* Optional: hears of each variable that is compared with something. */
    void (*on_comparison)(void *listener, mx_term variable, mx_interval other);
    void *listener;

    mx_pool pool;
    mx_survey_cell *cells; /* by term */
    GArray *trail;
    uint32_t version, versions; /* of the assumptions: the present one, and how many there were */
    mx_term undecided;          /* the condition of an `ite` inside arithmetic */
} mx_survey;

void mx_survey_init(mx_survey *survey, const mx_terms *terms);
void mx_survey_clear(mx_survey *survey);
/* Forgets what was assumed, and takes back every interval that it has given. */
void mx_survey_restart(mx_survey *survey);

/* These two are false if no state is left. */
bool mx_survey_confine(mx_survey *survey, mx_term term, mx_interval interval);
bool mx_survey_assume(mx_survey *survey, mx_term formula);

mx_interval mx_survey_measure(mx_survey *survey, mx_term term);

#endif
