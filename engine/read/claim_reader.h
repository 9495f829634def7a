/* The parts of a claim, which a job and a response only arrange differently. Shared by the files
 * that read claims. Whatever returns false has set the reader's fault. */
#ifndef MX_READ_CLAIM_READER_H
#define MX_READ_CLAIM_READER_H

#include "engine/read/claim.h"

typedef struct {
    mx_task *task;
    mx_reader *reader; /* the task's */
    const mx_claim_listener *listener;
    mx_arena arena; /* for the source's syntax */
    bool is_strict;
    mx_band_options bands;
    uint32_t bands_offset; /* where the source gives them */
    mx_map answered;       /* the positions + 1 of the queries so far */
    mx_claim claim;        /* the one being read */
    GHashTable *variables; /* its flat system's, by name */
} mx_claim_reader;

/* An atom's text, or "" for a list or an object. */
static inline const char *mx_claim_text(const mx_sexp *sexp)
{
    return sexp->kind == MX_SEXP_LIST || sexp->kind == MX_SEXP_OBJECT ? "" : sexp->text;
}

/* claim.c */
/* Readies the task's reader for values. The caller clears the result's `answered` and `arena`. */
mx_claim_reader mx_claim_reader_new(mx_task *task, const mx_claim_listener *listener);
/* For both, an absent `sexp` gives false or NULL. */
bool mx_claim_read_truth(mx_reader *reader, const mx_sexp *sexp, bool *truth);
bool mx_claim_read_string(mx_reader *reader, const mx_sexp *sexp, const char **text);
/* Takes the semantics that the source names, or the standard one for NULL. */
bool mx_claim_set_semantics(mx_claim_reader *in, const mx_sexp *name);
/* Takes the bands that the source names. Each argument may be NULL. */
bool mx_claim_set_bands(mx_claim_reader *in, const mx_sexp *interval, const mx_sexp *gradient,
                        const mx_sexp *are_assumed);
/* Notes that the source answers the query at `position`, which it may do once. */
bool mx_claim_note_answer(mx_claim_reader *in, const mx_sexp *at, uint32_t position);
/* Starts `in->claim`, unless the listener does not want it. This sets no fault. */
bool mx_claim_open(mx_claim_reader *in, mx_claim_kind kind, uint32_t position, uint32_t index);
/* Gives the open claim's system those bands. */
bool mx_claim_apply_bands(mx_claim_reader *in);
/* Gives the claim to the listener if `is_read`, releases it, and returns `is_read`. */
bool mx_claim_close(mx_claim_reader *in, bool is_read);
/* Each may be NULL, for 1, 0 and false. */
bool mx_claim_read_shape(mx_claim_reader *in, const mx_sexp *k, const mx_sexp *rounds,
                         const mx_sexp *simple_path);
/* Between these two, the reader takes terms over `variables`. The second takes the first's result.
 */
GHashTable *mx_claim_enter_state(mx_claim_reader *in, const mx_list *variables);
void mx_claim_leave_state(mx_claim_reader *in, GHashTable *own_globals);
/* After mx_claim_read_shape. */
bool mx_claim_read_invariant(mx_claim_reader *in, const mx_sexp *invariant);

/* claim_posing.c. Each piece of syntax may be NULL. */
/* Puts the source's questions to the task, which may already have the same. */
bool mx_claim_set_posing(mx_claim_reader *in, const mx_sexp *ltl, const mx_sexp *deadlock,
                         const mx_sexp *lender);
/* Before mx_claim_read_shape. */
bool mx_claim_read_moves(mx_claim_reader *in, const mx_sexp *moves);

/* claim_values.c */
/* The variable that `name`, a symbol or a JSON key, stands for, if `state` has no value for it. */
mx_term mx_claim_unset_variable(mx_claim_reader *in, const mx_sexp *name, const mx_map *state);
/* The same for a declared constant. */
mx_term mx_claim_unset_constant(mx_claim_reader *in, const mx_sexp *name);
bool mx_claim_read_value(mx_claim_reader *in, const mx_sexp *value, mx_term symbol, mx_map *values);
bool mx_claim_read_definition(mx_claim_reader *in, const mx_sexp *command);

/* claim_job.c. The JSON may be NULL. */
/* The S-expression that a JSON string holds. */
bool mx_claim_parse_string(mx_claim_reader *in, const mx_sexp *string, mx_sexp *sexp);
/* A state, or with `state` NULL the constants. */
bool mx_claim_read_values(mx_claim_reader *in, const mx_sexp *object, mx_map *state);
bool mx_claim_read_functions(mx_claim_reader *in, const mx_sexp *functions);

/* claim_job.c and claim_response.c */
bool mx_claims_read_job(mx_claim_reader *in, const mx_sexp *job);
bool mx_claims_read_responses(mx_claim_reader *in, const mx_sexp *responses);

#endif
