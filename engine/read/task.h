/* A task: its source, in any format, and the script read from it. */
#ifndef MX_READ_TASK_H
#define MX_READ_TASK_H

#include "engine/read/design.h"
#include "engine/read/reader.h"

typedef struct mx_task mx_task;

typedef struct {
    const char *name;
    const char *summary;
    /* Whether a source, which has a NUL at `length`, looks like this format. NULL in the last. */
    bool (*recognises)(const char *source, size_t length);
    /* Fills the task's script from its source, or sets its fault. */
    bool (*read)(mx_task *task);
    const char *queries_need; /* what a task without a query lacks, if it can be read at all */
    bool is_moxi;             /* the task's commands say all that its script does */
} mx_format;

/* Ends with a row that has no name. */
extern const mx_format mx_formats[];

/* NULL if there is none. */
const mx_format *mx_format_named(const char *name);

/* Owns all but the source. */
struct mx_task {
    const char *source; /* after any byte-order mark; offsets count from here */
    size_t length;
    const mx_format *format;
    mx_arena arena;
    mx_sexp commands; /* unless the format is MoXI, only what declares sorts and functions */
    mx_script *script;
    mx_design *design; /* NULL unless the format is one of hardware */
    mx_reader reader;  /* with the task's global names, to read evidence about it */
    mx_fault fault;
};

/* Reads `source`, which has a NUL at `length` and outlives the task. With a NULL `format` the
 * content tells it. On failure `task->fault` says why. Either way the caller clears the task. */
bool mx_task_read(mx_task *task, const char *source, size_t length, const mx_format *format);
void mx_task_clear(mx_task *task);

/* The length of the byte-order mark that `source` starts with, or 0. */
size_t mx_byte_order_mark(const char *source);

/* A place in a source. Lines and columns count from 1, and columns in characters. */
typedef struct {
    uint32_t offset, line, column;
} mx_place;

/* Moves `place`, which may be all zeros, to `offset`. Moving forward costs only the distance. */
void mx_place_move(mx_place *place, const char *source, uint32_t offset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_task, mx_task_clear)

#endif
