#include "tests/api/support/program.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void release_program(void *thing)
{
    mx_program *program = thing;
    if (program->pid > 0) {
        kill(program->pid, SIGKILL);
        waitpid(program->pid, NULL, 0);
    }
    g_free(program);
}

/* In the child: it must not outlive a test that is killed, nor inherit ignored signals. */
static void prepare_child(G_GNUC_UNUSED void *context)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL);
}

mx_program *mx_program_start(const char *const *words, const char *input, const char *errors)
{
    static int count;
    mx_program *program = mx_scratch_keep(g_new0(mx_program, 1), release_program);
    program->out_file = mx_scratch_format("out-%d", ++count);
    program->err_file = mx_scratch_format("err-%d", count);
    mx_scratch_write(program->err_file, "");
    int in = open(input ? input : "/dev/null", O_RDONLY);
    int out = creat(program->out_file, 0600);
    int err = open(errors ? errors : program->err_file, O_WRONLY | O_NOCTTY);
    cr_assert(g_spawn_async_with_fds(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                     prepare_child, NULL, &program->pid, in, out, err, NULL),
              "cannot start %s", words[0]);
    close(in);
    close(out);
    close(err);
    return program;
}

bool mx_program_sanitizer_spoke(const char *errors)
{
    return strstr(errors, "Sanitizer") || strstr(errors, "runtime error:");
}

mx_program *mx_program_finish(mx_program *program)
{
    int status = 0;
    cr_assert_eq(waitpid(program->pid, &status, 0), program->pid);
    program->pid = 0;
    program->code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    program->out = mx_scratch_read(program->out_file);
    program->err = mx_scratch_read(program->err_file);
    cr_assert(!mx_program_sanitizer_spoke(program->err), "%s", program->err);
    return program;
}

void mx_assert_exit(const mx_program *program, int expected, const char *file, int line)
{
    cr_assert_eq(program->code, expected, "%s:%d: exit %d, not %d\n%s%s", file, line, program->code,
                 expected, program->out, program->err);
}

typedef enum { PARENT = 1, GROUP = 2 } stat_field;

static pid_t find_living(stat_field field, pid_t value)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_strdup_printf("/proc/%s/stat", name);
        g_autofree char *text = NULL;
        if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &text, NULL, NULL) || !*text)
            continue;
        g_auto(GStrv) fields = g_strsplit(strrchr(text, ')') + 2, " ", 4);
        if (!strchr("ZX", fields[0][0]) && g_ascii_strtoll(fields[field], NULL, 10) == value)
            return (pid_t)g_ascii_strtoll(name, NULL, 10);
    }
    return 0;
}

pid_t mx_process_child(pid_t parent)
{
    return find_living(PARENT, parent);
}

bool mx_process_group_lives(pid_t group)
{
    return find_living(GROUP, group) != 0;
}

/* A short call can have a child too: the leak checker. */
static bool runs_check(pid_t engine)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", engine);
    g_autofree char *words = NULL;
    gsize length = 0;
    return g_file_get_contents(path, &words, &length, NULL) && strlen(words) < length &&
           g_str_equal(words + strlen(words) + 1, "check");
}

pid_t mx_process_await_engine(pid_t parent)
{
    pid_t engine = 0;
    MX_AWAIT((engine = mx_process_child(parent)) && runs_check(engine) && mx_process_child(engine));
    return engine;
}
