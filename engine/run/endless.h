/* A formula about infinite runs holds for no good reason if the system has none. */
#ifndef MX_RUN_ENDLESS_H
#define MX_RUN_ENDLESS_H

#include "engine/run/question.h"

/* If the question's result is such a proof, spends at most `slice` to find out, and warns. */
void mx_warn_if_no_run_is_endless(mx_question *asked, int64_t slice);

#endif
