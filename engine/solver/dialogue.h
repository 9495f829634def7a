/* SMT-LIB commands to another process, and its replies. */
#ifndef MX_SOLVER_DIALOGUE_H
#define MX_SOLVER_DIALOGUE_H

#include "engine/model/list.h"

/* Owns everything. A reply is a row of tokens: atoms, without their bars or quotes, and a "(" for
 * each list. An expression is known by the position of its first token. */
typedef struct {
    int socket;
    GString *unsent; /* the caller appends commands, each ending with a newline */
    GString *unread;
    size_t position; /* in `unread` */
    GPtrArray *tokens;
    mx_list ends; /* for each expression, the position after it */
} mx_dialogue;

/* Takes over `socket`. With -1, there will be no reply. */
void mx_dialogue_init(mx_dialogue *dialogue, int socket);
void mx_dialogue_clear(mx_dialogue *dialogue);

/* Sends what is unsent, and waits for the next reply other than `success`, which is then expression
 * 0. False, with no tokens, if the other side has gone. */
bool mx_dialogue_listen(mx_dialogue *dialogue);

/* The position of an expression that is not there. */
#define MX_NO_ITEM UINT32_MAX

/* Each of these takes MX_NO_ITEM too, whose text is empty. */
const char *mx_reply_text(const mx_dialogue *dialogue, uint32_t at);
uint32_t mx_reply_item(const mx_dialogue *dialogue, uint32_t list, uint32_t index);
/* Whether it is a list that starts with `word`. */
bool mx_reply_starts(const mx_dialogue *dialogue, uint32_t list, const char *word);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_dialogue, mx_dialogue_clear)

#endif
