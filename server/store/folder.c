#include "server/store/folder.h"

#include "proto/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#define HEX_DIGITS "0123456789abcdef"

struct mx_folder {
    int tasks, uploads;
};

static int open_subfolder(const char *path, const char *name)
{
    g_autofree char *subfolder = g_build_filename(path, name, NULL);
    if (g_mkdir_with_parents(subfolder, 0700) != 0)
        return -1;
    return open(subfolder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static void remove_stale_uploads(const mx_folder *folder, const char *path)
{
    g_autofree char *uploads = g_build_filename(path, "uploads", NULL);
    g_autoptr(GDir) listing = g_dir_open(uploads, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (mx_folder_is_id(name))
            unlinkat(folder->uploads, name, 0);
    }
}

json_t *mx_folder_open(const char *path, mx_folder **folder)
{
    mx_folder *opened = g_new(mx_folder, 1);
    opened->tasks = open_subfolder(path, "tasks");
    opened->uploads = opened->tasks < 0 ? -1 : open_subfolder(path, "uploads");
    if (opened->uploads < 0 || flock(opened->tasks, LOCK_EX | LOCK_NB) != 0) {
        const char *cause = errno == EWOULDBLOCK ? "another moxid is using it" : g_strerror(errno);
        mx_folder_close(opened);
        return mx_problem_new(500, "cannot use the data folder %s: %s", path, cause);
    }
    remove_stale_uploads(opened, path);
    *folder = opened;
    return NULL;
}

void mx_folder_close(mx_folder *folder)
{
    if (!folder)
        return;
    if (folder->tasks >= 0)
        close(folder->tasks);
    if (folder->uploads >= 0)
        close(folder->uploads);
    g_free(folder);
}

bool mx_folder_is_id(const char *text)
{
    return strspn(text, HEX_DIGITS) == MX_ID_LENGTH && text[MX_ID_LENGTH] == '\0';
}

int mx_folder_open_task(const mx_folder *folder, const char *id)
{
    return openat(folder->tasks, id, O_RDONLY | O_CLOEXEC);
}

void mx_folder_remove_task(const mx_folder *folder, const char *id)
{
    unlinkat(folder->tasks, id, 0);
}

json_t *mx_upload_new(const mx_folder *folder, mx_upload **upload)
{
    unsigned char noise[MX_ID_LENGTH];
    if (getentropy(noise, sizeof noise) != 0)
        return mx_problem_of_errno(errno, "make an id");
    mx_upload started = {.folder = folder};
    for (size_t i = 0; i < MX_ID_LENGTH; i++)
        started.id[i] = HEX_DIGITS[noise[i] % 16];

    started.file = openat(folder->uploads, started.id, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (started.file < 0)
        return mx_problem_of_errno(errno, "store the task");
    *upload = g_memdup2(&started, sizeof started);
    return NULL;
}

json_t *mx_upload_write(mx_upload *upload, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        ssize_t written = write(upload->file, bytes + at, length - at);
        if (written < 0)
            return mx_problem_of_errno(errno, "store the task");
        at += (size_t)written;
    }
    return NULL;
}

json_t *mx_upload_keep(mx_upload *upload)
{
    const mx_folder *folder = upload->folder;
    if (renameat(folder->uploads, upload->id, folder->tasks, upload->id) == 0 &&
        fsync(upload->file) == 0 && fsync(folder->tasks) == 0)
        return NULL;
    json_t *problem = mx_problem_of_errno(errno, "store the task");
    mx_folder_remove_task(folder, upload->id);
    return problem;
}

void mx_upload_free(mx_upload *upload)
{
    if (!upload)
        return;
    unlinkat(upload->folder->uploads, upload->id, 0);
    close(upload->file);
    g_free(upload);
}
