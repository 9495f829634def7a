/* The reachable members of one :queries should agree on the rigid symbols. */
#ifndef MX_RUN_SHARING_H
#define MX_RUN_SHARING_H

#include "engine/run/question.h"

/* Whether its result is a trace with rigid values, which must wait for the rest of its group. */
bool mx_sharing_holds_back(const mx_question *asked);

/* Gives the traces that `group` holds back the same rigid values, spending at most `most` on it. */
void mx_sharing_reconcile(mx_question *group, guint count, int64_t most);

/* Publishes what `group` holds back, with a warning where the values differ. */
void mx_sharing_release(mx_question *group, guint count);

#endif
