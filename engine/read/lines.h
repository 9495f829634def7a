/* The words of a format that has one item on each line. Whatever fails has set the fault. */
#ifndef MX_READ_LINES_H
#define MX_READ_LINES_H

#include "engine/model/fault.h"

/* Borrows everything. The source has a NUL at `end`. */
typedef struct {
    const char *source, *at, *end;
    mx_fault *fault;
    char comment; /* starts one that runs to the end of its line; 0 if there are none */
} mx_lines;

typedef struct {
    const char *text;
    uint32_t length; /* 0 at the end of a line */
    uint32_t offset;
} mx_word;

static inline uint32_t mx_lines_offset(const mx_lines *lines)
{
    return (uint32_t)(lines->at - lines->source);
}

/* Passes over blanks and a comment, and tells whether the line has no more words. */
bool mx_lines_at_end(mx_lines *lines);
/* Passes over empty lines, and tells whether a word follows. */
bool mx_lines_find_word(mx_lines *lines);
/* Demands the end of the line, and moves to the start of the next. */
bool mx_lines_finish(mx_lines *lines);

mx_word mx_lines_word(mx_lines *lines);
/* The rest of the line, without the blanks around it. */
mx_word mx_lines_rest(mx_lines *lines);
/* `what` is "a sort's id", "a literal" and so on. */
bool mx_lines_number(mx_lines *lines, const char *what, uint32_t *value);

bool mx_word_is(mx_word word, const char *text);
/* Whether it is a decimal number that fits. This sets no fault. */
bool mx_word_number(mx_word word, uint32_t *value);
/* Records that `what` is due where `word` stands, and is false. */
bool mx_lines_expected(const mx_lines *lines, mx_word word, const char *what);

#endif
