/* What batches have found so far: a file of JSON lines that is only ever appended to, so that no
 * interruption and no forgotten flag can lose a result. Of two records of one run, the later
 * counts. Threads may share a journal. */
#ifndef MX_CLIENTS_CLI_BATCH_JOURNAL_H
#define MX_CLIENTS_CLI_BATCH_JOURNAL_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct mx_journal mx_journal;

/* What makes two runs the same, as digests. */
typedef struct {
    char question[65]; /* the file, its content, and the options that bear on the verdict */
    char run[65];      /* all that, and the limits and the checker too */
} mx_journal_key;

/* `checker` names the place and the versions that run the task. */
mx_journal_key mx_journal_key_of(const char *file, int task, json_t *options, const char *checker);

/* The journal of `folder` in the user's state directory. The caller releases it with g_free. */
char *mx_journal_default_path(const char *folder);

/* Makes the file if need be, and with `recalls` reads it. Returns NULL with a new `*problem`. */
mx_journal *mx_journal_open(const char *path, bool recalls, json_t **problem);
void mx_journal_free(mx_journal *journal);

/* The job last recorded for this run before the journal was opened, or NULL. The journal owns it.
 */
json_t *mx_journal_find_run(const mx_journal *journal, const mx_journal_key *key);

/* The same for a job that decided every query, under any limits. */
json_t *mx_journal_find_answer(const mx_journal *journal, const mx_journal_key *key);

/* A failure to write is a warning, given once. `journal` may be NULL. */
void mx_journal_record(mx_journal *journal, const mx_journal_key *key, json_t *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_journal, mx_journal_free)

#endif
