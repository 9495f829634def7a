#include "proto/child.h"

#include "proto/group.h"
#include "proto/protocol.h"
#include "proto/skim.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define LIFELINE_FD 3
#define EVIDENCE_FD 4
#define SKIM_FROM_BYTES 4096
#define RESULT_OPENING "{\"event\":\"result\","
/* Early enough that the shortest check has a figure. */
#define FIRST_WEIGHING_MICROSECONDS 10000
#define WEIGH_EVERY_MICROSECONDS 50000
/* A worker that outlives this many signals to end takes its group with it. */
#define MOST_MEMORY_SIGNALS 20

typedef struct {
    const mx_child *child;
    pid_t leader;
    int output, lifeline, exited;
    GString *line; /* the start of a line whose end has not come */
    bool garbled;  /* nothing more that the engine writes is believed */
    pid_t victim;  /* the last worker told to end for its memory, and how often */
    int victim_signals;
    mx_group_peak peak;
    bool ended;
    mx_child_end end;
} child_run;

/* The first cause stands: what follows is its effect. */
G_GNUC_PRINTF(3, 4)
static void conclude(child_run *run, mx_child_cause cause, const char *format, ...)
{
    if (run->ended)
        return;
    run->ended = true;
    run->end.cause = cause;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(run->end.detail, sizeof run->end.detail, format, arguments);
    va_end(arguments);
}

static GPtrArray *command_line(const mx_child *child)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_build_filename(folder, MX_ENGINE_PROGRAM, NULL));
    g_ptr_array_add(words, g_strdup(child->command));
    for (const mx_option *option = mx_option_table; child->options && option->name; option++) {
        g_autofree char *value = mx_options_get(child->options, option);
        if (value)
            g_ptr_array_add(words, g_strdup_printf("--%s=%s", option->name, value));
    }
    for (guint i = 0; child->flags && i < child->flags->len; i++)
        g_ptr_array_add(words, g_strdup(child->flags->pdata[i]));
    if (child->evidence)
        g_ptr_array_add(words, g_strdup_printf("--evidence=%d", EVIDENCE_FD));
    g_ptr_array_add(words, g_strdup_printf("--lifeline=%d", LIFELINE_FD));
    g_ptr_array_add(words, NULL);
    return words;
}

/* Returns 0 or an errno value. */
static int spawn(pid_t *leader, char **words, int input, int output, int lifeline, int evidence)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (input >= 0)
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, lifeline, LIFELINE_FD);
    if (evidence >= 0)
        posix_spawn_file_actions_adddup2(&files, evidence, EVIDENCE_FD);
    posix_spawn_file_actions_addclosefrom_np(&files,
                                             1 + (evidence >= 0 ? EVIDENCE_FD : LIFELINE_FD));

    /* Ignored and blocked signals survive exec, and the engine must die of SIGPIPE and of ours. */
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);

    int code = posix_spawn(leader, words[0], &files, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return code;
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

/* Puts `bytes`, unless that is NULL, in a new `*file`. Sets errno on failure. */
static bool hold_in_file(GBytes *bytes, int *file)
{
    if (!bytes)
        return true;
    *file = memfd_create("evidence", MFD_CLOEXEC);
    size_t length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    ssize_t count = *file < 0 ? -1 : 0;
    for (size_t done = 0; count >= 0 && done < length; done += (size_t)count)
        count = pwrite(*file, data + done, length - done, (off_t)done);
    return count >= 0;
}

static void start(child_run *run)
{
    g_autoptr(GPtrArray) words = command_line(run->child);
    int input = run->child->input;
    int output[2] = {-1, -1};
    int lifeline[2] = {-1, -1};
    int evidence = -1;
    int code = 0;
    /* Made after the pipes, the evidence cannot have a number that spawn gives to one of them. */
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(lifeline, O_CLOEXEC) != 0 ||
        !hold_in_file(run->child->evidence, &evidence) ||
        fcntl(output[0], F_SETFL, O_NONBLOCK) != 0 || (input >= 0 && lseek(input, 0, SEEK_SET) < 0))
        code = errno;
    else
        code = spawn(&run->leader, (char **)words->pdata, input, output[1], lifeline[0], evidence);
    close_if_open(evidence);
    close_if_open(output[1]);
    close_if_open(lifeline[0]);
    run->output = output[0];
    run->lifeline = lifeline[1];

    /* The pipe does not tell when the leader dies: its workers hold it open. */
    if (code == 0) {
        run->exited = pidfd_open(run->leader, 0);
        code = run->exited < 0 ? errno : 0;
    }
    if (code != 0)
        conclude(run, MX_CHILD_NOT_STARTED, "cannot start %s: %s", (char *)words->pdata[0],
                 g_strerror(code));
}

static void deliver_line(child_run *run)
{
    GString *line = run->line;
    json_error_t error = {.text = "a result is not JSON"};
    json_auto_t *event = NULL;
    char *whole = NULL;
    if (run->child->skims && line->len >= SKIM_FROM_BYTES &&
        g_str_has_prefix(line->str, RESULT_OPENING)) {
        event = mx_skim(line->str, line->len);
        whole = line->str + strlen(RESULT_OPENING) - 1;
        *whole = '{';
    } else {
        event = json_loadb(line->str, line->len, 0, &error);
    }
    if (!json_is_object(event) || !run->child->on_event(event, whole, run->child->context)) {
        run->garbled = true;
        conclude(run, MX_CHILD_CRASHED, "the engine broke its protocol: %s",
                 event ? "an event is out of place" : error.text);
    }
    g_string_truncate(line, 0);
}

/* Reads once and delivers the lines that this completes. Returns what read(2) did. */
static ssize_t read_output(child_run *run)
{
    char block[1 << 16];
    ssize_t length = read(run->output, block, sizeof block);
    for (ssize_t at = 0; at < length && !run->garbled;) {
        const char *newline = memchr(block + at, '\n', (size_t)(length - at));
        ssize_t end = newline ? newline - block : length;
        g_string_append_len(run->line, block + at, end - at);
        at = end + 1;
        if (run->line->len > MX_MAX_EVENT_BYTES) {
            run->garbled = true;
            conclude(run, MX_CHILD_MEMORY, "the engine's answer is larger than the limit of %u MiB",
                     MX_MAX_EVENT_BYTES >> 20);
        } else if (newline) {
            deliver_line(run);
        }
    }
    return length;
}

static void enforce_memory(child_run *run)
{
    pid_t worker = 0;
    if (!mx_group_exceeds(run->leader, run->child->memory << 20, &worker, &run->peak))
        return;
    run->victim_signals = worker == run->victim ? run->victim_signals + 1 : 1;
    run->victim = worker;
    if (worker == 0 || run->victim_signals > MOST_MEMORY_SIGNALS) {
        conclude(run, MX_CHILD_MEMORY, "the engine needed more than %" G_GINT64_FORMAT " MiB",
                 run->child->memory);
        return;
    }
    kill(worker, MX_SIGNAL_OUT_OF_MEMORY);
    kill(worker, SIGCONT);
}

/* Relays events until the leader exits or has to be stopped. */
static void supervise(child_run *run)
{
    enum { CANCEL, OUTPUT, EXITED };
    struct pollfd watched[] = {[CANCEL] = {run->child->cancel, POLLIN, 0},
                               [OUTPUT] = {run->output, POLLIN, 0},
                               [EXITED] = {run->exited, POLLIN, 0}};
    gint64 now = g_get_monotonic_time();
    gint64 deadline = now + (gint64)(run->child->seconds * G_USEC_PER_SEC);
    gint64 next_weighing = now + FIRST_WEIGHING_MICROSECONDS;

    while (!run->ended) {
        gint64 pause = MAX(MIN(deadline, next_weighing) - now, 0);
        int ready = poll(watched, G_N_ELEMENTS(watched), (int)((pause + 999) / 1000));
        if (ready > 0 && watched[CANCEL].revents)
            conclude(run, MX_CHILD_CANCELLED, "the job was cancelled");
        else if (ready > 0 && watched[EXITED].revents)
            return;
        else if (ready > 0 && read_output(run) == 0)
            watched[OUTPUT].fd = -1;

        now = g_get_monotonic_time();
        if (now >= deadline) {
            conclude(run, MX_CHILD_TIMEOUT, "the engine was stopped at the time limit");
        } else if (now >= next_weighing) {
            enforce_memory(run);
            next_weighing = g_get_monotonic_time() + WEIGH_EVERY_MICROSECONDS;
        }
    }
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

/* Each process's figures include those of the children that it has reaped. */
static void add_usage(child_run *run, const struct rusage *used)
{
    run->end.usage.cpu_seconds += seconds_of(used->ru_utime) + seconds_of(used->ru_stime);
    /* This catches a peak between two weighings. But a child inherits the figure of its parent, so
     * one no higher than ours is only a bound, for a run that was over before it was weighed. */
    struct rusage own;
    getrusage(RUSAGE_SELF, &own);
    if (used->ru_maxrss > own.ru_maxrss || run->peak.bytes == 0)
        run->peak.bytes = MAX(run->peak.bytes, used->ru_maxrss * 1024);
    run->end.usage.peak_bytes = run->peak.bytes;
}

/* Returns the leader's wait status. Until it is reaped, nothing else can take the group's id. */
static int end_group(child_run *run)
{
    kill(-run->leader, SIGKILL);
    int leader_status = 0;
    int status = 0;
    struct rusage used;
    for (pid_t member; (member = TEMP_FAILURE_RETRY(wait4(-run->leader, &status, 0, &used))) > 0;) {
        add_usage(run, &used);
        if (member == run->leader)
            leader_status = status;
    }
    return leader_status;
}

mx_child_end mx_child_run(const mx_child *child)
{
    /* Workers of a dead leader then come to us, and we can wait until their memory is free. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    g_autoptr(GString) line = g_string_new(NULL);
    child_run run = {.child = child, .exited = -1, .line = line};
    start(&run);
    if (run.leader > 0) {
        supervise(&run);
        int status = end_group(&run);
        while (read_output(&run) > 0)
            continue;
        if (WIFSIGNALED(status))
            conclude(&run, MX_CHILD_CRASHED, "the engine died of signal %d (%s)", WTERMSIG(status),
                     g_strsignal(WTERMSIG(status)));
        else
            conclude(&run, WEXITSTATUS(status) == 0 ? MX_CHILD_EXITED : MX_CHILD_CRASHED,
                     "the engine exited with status %d and no answer", WEXITSTATUS(status));
    }
    close_if_open(run.output);
    close_if_open(run.lifeline);
    close_if_open(run.exited);
    return run.end;
}
