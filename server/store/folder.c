#include "server/store/folder.h"

#include "proto/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define HEX_DIGITS "0123456789abcdef"
#define RESERVE_FILE "reserve"
#define RESERVE_BYTES (4L << 20)
/* What SQLite needs to open the databases. */
#define BYTES_TO_START (1L << 20)

struct mx_folder {
    char *path;
    int top, tasks, results, uploads;
    int64_t least_free;
};

/* Returns whether `*descriptor` is open. */
static bool open_subfolder(const char *path, const char *name, int *descriptor)
{
    g_autofree char *subfolder = g_build_filename(path, name, NULL);
    if (g_mkdir_with_parents(subfolder, 0700) == 0)
        *descriptor = open(subfolder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return *descriptor >= 0;
}

json_t *mx_folder_open(const char *path, int64_t least_free, mx_folder **folder)
{
    mx_folder *opened = g_new(mx_folder, 1);
    *opened = (mx_folder){g_strdup(path), -1, -1, -1, -1, least_free};
    if (!open_subfolder(path, "", &opened->top) || !open_subfolder(path, "tasks", &opened->tasks) ||
        !open_subfolder(path, "results", &opened->results) ||
        !open_subfolder(path, "uploads", &opened->uploads) ||
        flock(opened->tasks, LOCK_EX | LOCK_NB) != 0) {
        const char *cause = errno == EWOULDBLOCK ? "another moxid is using it" : g_strerror(errno);
        mx_folder_close(opened);
        return mx_problem_new(500, "cannot use the data folder %s: %s", path, cause);
    }
    if (mx_folder_free_bytes(opened) < BYTES_TO_START)
        mx_folder_spend_reserve(opened);
    mx_folder_restore_reserve(opened);
    *folder = opened;
    return NULL;
}

void mx_folder_close(mx_folder *folder)
{
    if (!folder)
        return;
    const int descriptors[] = {folder->top, folder->tasks, folder->results, folder->uploads};
    for (size_t i = 0; i < G_N_ELEMENTS(descriptors); i++) {
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    }
    g_free(folder->path);
    g_free(folder);
}

int64_t mx_folder_free_bytes(const mx_folder *folder)
{
    struct statvfs disk;
    return fstatvfs(folder->top, &disk) == 0 ? (int64_t)(disk.f_bavail * disk.f_frsize) : 0;
}

json_t *mx_folder_check_room(const mx_folder *folder)
{
    if (mx_folder_free_bytes(folder) >= folder->least_free)
        return NULL;
    return mx_problem_new(
        507, "cannot store the task: the disk is full (under %" G_GINT64_FORMAT " MiB are free)",
        folder->least_free >> 20);
}

bool mx_folder_spend_reserve(const mx_folder *folder)
{
    return unlinkat(folder->top, RESERVE_FILE, 0) == 0;
}

void mx_folder_restore_reserve(const mx_folder *folder)
{
    if (mx_folder_free_bytes(folder) < folder->least_free + 2 * RESERVE_BYTES)
        return;
    int file = openat(folder->top, RESERVE_FILE, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    if (posix_fallocate(file, 0, RESERVE_BYTES) != 0)
        mx_folder_spend_reserve(folder);
    close(file);
}

bool mx_folder_is_id(const char *text)
{
    return strspn(text, HEX_DIGITS) == MX_ID_LENGTH && text[MX_ID_LENGTH] == '\0';
}

int mx_folder_open_task(const mx_folder *folder, const char *id)
{
    return openat(folder->tasks, id, O_RDONLY | O_CLOEXEC);
}

int mx_folder_open_results(const mx_folder *folder, const char *id)
{
    return openat(folder->results, id, O_RDONLY | O_CLOEXEC);
}

static bool write_all(int file, const char *bytes, size_t length)
{
    ssize_t written = 0;
    for (size_t at = 0; at < length && written >= 0; at += (size_t)written)
        written = write(file, bytes + at, length - at);
    return written >= 0;
}

int64_t mx_folder_append_result(const mx_folder *folder, const char *id, const char *text)
{
    int file = openat(folder->results, id, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return -1;
    off_t offset = lseek(file, 0, SEEK_END);
    if (!write_all(file, text, strlen(text)) || fdatasync(file) != 0 ||
        fsync(folder->results) != 0) {
        G_GNUC_UNUSED int failed = ftruncate(file, offset);
        offset = -1;
    }
    close(file);
    return offset;
}

bool mx_folder_share_results(const mx_folder *folder, const char *source, const char *id)
{
    return linkat(folder->results, source, folder->results, id, 0) == 0 &&
           fsync(folder->results) == 0;
}

void mx_folder_mark(const mx_folder *folder, const char *id)
{
    linkat(folder->tasks, id, folder->uploads, id, 0);
}

void mx_folder_unmark(const mx_folder *folder, const char *id)
{
    unlinkat(folder->uploads, id, 0);
}

GPtrArray *mx_folder_list_marked(const mx_folder *folder)
{
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *uploads = g_build_filename(folder->path, "uploads", NULL);
    g_autoptr(GDir) listing = g_dir_open(uploads, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (mx_folder_is_id(name))
            g_ptr_array_add(ids, g_strdup(name));
    }
    return ids;
}

void mx_folder_remove_job(const mx_folder *folder, const char *id)
{
    unlinkat(folder->tasks, id, 0);
    unlinkat(folder->results, id, 0);
    mx_folder_unmark(folder, id);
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
    return write_all(upload->file, bytes, length) ? NULL
                                                  : mx_problem_of_errno(errno, "store the task");
}

/* NULL with errno set if it cannot be read. */
static char *digest_of(int file)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[1 << 16];
    ssize_t length = 0;
    for (off_t at = 0; (length = pread(file, block, sizeof block, at)) > 0; at += length)
        g_checksum_update(sum, block, length);
    return length == 0 ? g_strdup(g_checksum_get_string(sum)) : NULL;
}

json_t *mx_upload_keep(mx_upload *upload, char **digest)
{
    const mx_folder *folder = upload->folder;
    json_t *problem = mx_folder_check_room(folder);
    if (problem)
        return problem;
    *digest = digest_of(upload->file);
    if (*digest && linkat(folder->uploads, upload->id, folder->tasks, upload->id, 0) == 0 &&
        fsync(upload->file) == 0 && fsync(folder->tasks) == 0)
        return NULL;
    problem = mx_problem_of_errno(errno, "store the task");
    mx_folder_remove_job(folder, upload->id);
    return problem;
}

void mx_upload_free(mx_upload *upload)
{
    if (!upload)
        return;
    mx_folder_unmark(upload->folder, upload->id);
    close(upload->file);
    g_free(upload);
}
