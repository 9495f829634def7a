#include "clients/cli/input.h"

#include "proto/problem.h"
#include "proto/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static json_t *unreadable(void)
{
    return mx_problem_new(400, "%s", g_strerror(errno));
}

static json_t *copy_stream(int source, int copy)
{
    char block[1 << 16];
    size_t total = 0;
    for (ssize_t length; (length = read(source, block, sizeof block)) != 0;) {
        if (length < 0)
            return unreadable();
        total += (size_t)length;
        if (total > MX_MAX_TASK_BYTES)
            return mx_problem_too_large();
        if (write(copy, block, (size_t)length) != length)
            return mx_problem_of_errno(errno, "hold the input in memory");
    }
    return NULL;
}

static json_t *spool(int source, int *file)
{
    *file = memfd_create("task", MFD_CLOEXEC);
    if (*file < 0)
        return mx_problem_of_errno(errno, "hold the input in memory");
    json_t *problem = copy_stream(source, *file);
    if (problem)
        close(*file);
    return problem;
}

json_t *mx_input_open(const char *path, int *file)
{
    if (g_str_equal(path, "-"))
        return spool(STDIN_FILENO, file);
    int source = open(path, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return unreadable();
    struct stat facts;
    bool regular = fstat(source, &facts) == 0 && S_ISREG(facts.st_mode);
    if (regular && facts.st_size <= MX_MAX_TASK_BYTES) {
        *file = source;
        return NULL;
    }
    json_t *problem = regular ? mx_problem_too_large() : spool(source, file);
    close(source);
    return problem;
}
