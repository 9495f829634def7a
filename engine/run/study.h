/* One query under an abstraction: the searches and checks that it takes, and how they share time.
 */
#ifndef MX_RUN_STUDY_H
#define MX_RUN_STUDY_H

#include "engine/run/question.h"

/* Keeps what is finished from one slice of time to the next. */
typedef struct mx_study mx_study;

/* Borrows the question, and gives it a first result. */
mx_study *mx_study_new(mx_question *asked);
void mx_study_free(mx_study *self);

/* Works for at most `slice`, and returns a new result, as mx_question_race does. */
json_t *mx_study_run(mx_study *self, int64_t slice, bool *was_cut_short);

#endif
