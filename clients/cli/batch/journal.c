#include "clients/cli/batch/journal.h"

#include "clients/cli/terminal.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The first line, which keeps a slip of --journal from appending to some other file. */
#define HEADER "{\"moxi_batch_journal\":1}\n"

struct mx_journal {
    char *path;
    FILE *file;
    json_t *runs, *answers; /* jobs by their key */
    gint has_warned;
};

/* These can turn an unknown into a verdict, but cannot change one. */
static const char *const limits[] = {"timeout", "bound", "cores", "memory", "cache"};

static void digest_with(const GChecksum *start, const json_t *more, char digest[65])
{
    g_autoptr(GChecksum) sum = g_checksum_copy(start);
    char *text = json_dumps(more, JSON_COMPACT | JSON_SORT_KEYS);
    g_checksum_update(sum, (const guchar *)text, -1);
    free(text);
    g_strlcpy(digest, g_checksum_get_string(sum), 65);
}

mx_journal_key mx_journal_key_of(const char *file, int task, json_t *options, const char *checker)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)file, (gssize)strlen(file) + 1);
    guchar block[1 << 16];
    ssize_t length = 0;
    for (off_t done = 0; (length = pread(task, block, sizeof block, done)) > 0; done += length)
        g_checksum_update(sum, block, length);

    mx_journal_key key;
    json_auto_t *run = json_pack("[O, o]", options, mx_wire_string(checker));
    digest_with(sum, run, key.run);
    json_auto_t *question = json_copy(options);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        json_object_del(question, limits[i]);
    digest_with(sum, question, key.question);
    return key;
}

char *mx_journal_default_path(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, absolute, -1);
    return g_strdup_printf("%s/moxi/batch-%.16s.jsonl", g_get_user_state_dir(), digest);
}

static bool is_decided(const json_t *job)
{
    const json_t *results = json_object_get(job, "results");
    for (size_t i = 0; i < json_array_size(results); i++)
        if (mx_wire_is(json_array_get(results, i), "verdict", "unknown"))
            return false;
    return mx_wire_is(job, "status", "done");
}

/* A line that a crash cut short is passed over, and so its task runs again. */
static void recall(mx_journal *journal)
{
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, journal->file) > 0) {
        json_auto_t *record = json_loads(line, 0, NULL);
        json_t *job = json_object_get(record, "job");
        if (json_is_object(job))
            json_object_set(journal->runs, mx_wire_text(record, "run"), job);
        if (is_decided(job))
            json_object_set(journal->answers, mx_wire_text(record, "question"), job);
    }
    free(line);
}

/* One write, so that the lines of several threads or batches do not mix. */
static bool append(const mx_journal *journal, const char *text)
{
    errno = ENOSPC; /* the cause of a short write, which sets none */
    return write(fileno(journal->file), text, strlen(text)) == (ssize_t)strlen(text);
}

static json_t *start(mx_journal *journal, bool recalls)
{
    g_autofree char *folder = g_path_get_dirname(journal->path);
    if (g_mkdir_with_parents(folder, 0700) != 0 || !(journal->file = fopen(journal->path, "a+e")))
        return mx_problem_of_errno(errno, "open the journal");
    char first[sizeof HEADER] = "";
    bool is_new = !fgets(first, sizeof first, journal->file);
    if (!is_new && !g_str_equal(first, HEADER))
        return mx_problem_new(400, "this is not the journal of a batch");
    if (recalls)
        recall(journal);
    /* The newline ends any line that was cut short. */
    return append(journal, is_new ? HEADER : "\n")
               ? NULL
               : mx_problem_of_errno(errno, "write the journal");
}

mx_journal *mx_journal_open(const char *path, bool recalls, json_t **problem)
{
    g_autoptr(mx_journal) journal = g_new(mx_journal, 1);
    *journal =
        (mx_journal){.path = g_strdup(path), .runs = json_object(), .answers = json_object()};
    *problem = start(journal, recalls);
    return *problem ? NULL : g_steal_pointer(&journal);
}

void mx_journal_free(mx_journal *journal)
{
    if (!journal)
        return;
    if (journal->file)
        fclose(journal->file);
    json_decref(journal->runs);
    json_decref(journal->answers);
    g_free(journal->path);
    g_free(journal);
}

json_t *mx_journal_find_run(const mx_journal *journal, const mx_journal_key *key)
{
    return json_object_get(journal->runs, key->run);
}

json_t *mx_journal_find_answer(const mx_journal *journal, const mx_journal_key *key)
{
    return json_object_get(journal->answers, key->question);
}

void mx_journal_record(mx_journal *journal, const mx_journal_key *key, json_t *job)
{
    if (!journal)
        return;
    json_auto_t *record =
        json_pack("{s:O, s:s, s:s}", "job", job, "question", key->question, "run", key->run);
    g_autofree char *text = mx_wire_dump(record);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    if (!append(journal, line) && g_atomic_int_compare_and_exchange(&journal->has_warned, 0, 1))
        mx_terminal_line(stderr, "%s: warning: cannot write the journal: %s", journal->path,
                         g_strerror(errno));
}
