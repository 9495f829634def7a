#include "server/log.h"

#include "proto/wire.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define MOST_WAITING_LINES 10000
#define LAST_WRITE_MICROSECONDS G_USEC_PER_SEC

static struct {
    GMutex lock;
    GCond changed;
    GQueue lines; /* the first stays until it is written */
    int64_t dropped;
    bool stopping;
    GThread *writer;
} journal;

static void append_value(GString *line, const json_t *value)
{
    const char *text = json_string_value(value);
    if (text && *text && !text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/.:_-@")]) {
        g_string_append(line, text);
        return;
    }
    /* Quoted and escaped, a user's text cannot pass for another field or line. */
    char *quoted = json_dumps(value, MX_WIRE_STYLE | JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    g_string_append(line, quoted);
    free(quoted);
}

static char *compose(const char *event, json_t *fields)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%T.%f");
    GString *line = g_string_new(NULL);
    g_string_printf(line, "time=%.23sZ event=%s", time, event);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(fields, key, value)
    {
        if (json_is_null(value))
            continue;
        g_string_append_printf(line, " %s=", key);
        append_value(line, value);
    }
    json_decref(fields);
    return g_string_free(g_string_append_c(line, '\n'), FALSE);
}

void mx_log(const char *event, json_t *fields)
{
    char *line = compose(event, fields);
    g_mutex_lock(&journal.lock);
    if (journal.lines.length < MOST_WAITING_LINES)
        g_queue_push_tail(&journal.lines, g_steal_pointer(&line));
    else
        journal.dropped++;
    g_cond_broadcast(&journal.changed);
    g_mutex_unlock(&journal.lock);
    g_free(line);
}

static void *write_lines(G_GNUC_UNUSED void *context)
{
    g_mutex_lock(&journal.lock);
    while (journal.lines.length > 0 || !journal.stopping) {
        const char *line = g_queue_peek_head(&journal.lines);
        if (!line) {
            g_cond_wait(&journal.changed, &journal.lock);
            continue;
        }
        g_mutex_unlock(&journal.lock);
        G_GNUC_UNUSED ssize_t written =
            TEMP_FAILURE_RETRY(write(STDERR_FILENO, line, strlen(line)));
        g_mutex_lock(&journal.lock);
        g_free(g_queue_pop_head(&journal.lines));
        if (journal.lines.length == 0 && journal.dropped > 0) {
            g_queue_push_tail(
                &journal.lines,
                compose("dropped", json_pack("{s:I}", "lines", (json_int_t)journal.dropped)));
            journal.dropped = 0;
        }
        g_cond_broadcast(&journal.changed);
    }
    g_mutex_unlock(&journal.lock);
    return NULL;
}

void mx_log_start(void)
{
    if (!journal.writer)
        journal.writer = g_thread_new("log", write_lines, NULL);
}

void mx_log_stop(void)
{
    mx_log_start();
    gint64 deadline = g_get_monotonic_time() + LAST_WRITE_MICROSECONDS;
    g_mutex_lock(&journal.lock);
    journal.stopping = true;
    g_cond_broadcast(&journal.changed);
    while (journal.lines.length > 0 && g_cond_wait_until(&journal.changed, &journal.lock, deadline))
        continue;
    bool is_stuck = journal.lines.length > 0;
    g_mutex_unlock(&journal.lock);
    if (!is_stuck)
        g_thread_join(g_steal_pointer(&journal.writer));
}
