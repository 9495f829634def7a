/* The data folder:
 *
 *     moxid.sqlite   jobs and events
 *     tokens.sqlite  see server/access/tokens.h
 *     tasks/ID       each job's task, as sent
 *     results/ID     its large events, one after another, if it has any
 *     uploads/ID     a task that is arriving, or a job that is being added or deleted: if it is
 *                    here at a start and the database has no such job, its files are litter
 *     reserve        room that is given up when the disk is full, so that jobs can be deleted
 *
 * Any thread may use it. Functions that return json_t return NULL or a new problem. */
#ifndef MX_SERVER_STORE_FOLDER_H
#define MX_SERVER_STORE_FOLDER_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define MX_DATABASE_FILE "moxid.sqlite"
#define MX_ID_LENGTH 32

typedef struct mx_folder mx_folder;

/* Creates what is missing, and locks the folder against other daemons until it is closed.
 * `least_free` is the room, in bytes, that new jobs must leave for those that were accepted. */
json_t *mx_folder_open(const char *path, int64_t least_free, mx_folder **folder);
void mx_folder_close(mx_folder *folder);

int64_t mx_folder_free_bytes(const mx_folder *folder);
/* A 507 if there is no room for new jobs. */
json_t *mx_folder_check_room(const mx_folder *folder);
/* False if it had been spent. */
bool mx_folder_spend_reserve(const mx_folder *folder);
/* Makes the reserve if it is missing and there is room. */
void mx_folder_restore_reserve(const mx_folder *folder);

/* Whether `text` has the form of an id, and so is safe as a file name. */
bool mx_folder_is_id(const char *text);

/* These return a descriptor that the caller closes, or -1 with errno set. */
int mx_folder_open_task(const mx_folder *folder, const char *id);
int mx_folder_open_results(const mx_folder *folder, const char *id);

/* Appends to a job's file of results, waits for the disk, and returns the offset, or -1. */
int64_t mx_folder_append_result(const mx_folder *folder, const char *id, const char *text);
/* Gives the job `id`, which will never append, the file of results that `source` has. */
bool mx_folder_share_results(const mx_folder *folder, const char *source, const char *id);

/* Puts the id in uploads/, or takes it out. */
void mx_folder_mark(const mx_folder *folder, const char *id);
void mx_folder_unmark(const mx_folder *folder, const char *id);
/* A new array of the ids in uploads/. */
GPtrArray *mx_folder_list_marked(const mx_folder *folder);
/* Removes a job's files, and then its mark. */
void mx_folder_remove_job(const mx_folder *folder, const char *id);

typedef struct {
    const mx_folder *folder;
    char id[MX_ID_LENGTH + 1]; /* random; its job takes it over */
    int file;
} mx_upload;

json_t *mx_upload_new(const mx_folder *folder, mx_upload **upload);
json_t *mx_upload_write(mx_upload *upload, const char *bytes, size_t length);
/* Makes it the task of the job with its id, and waits for the disk. `*digest` becomes its SHA-256,
 * which the caller releases with g_free. */
json_t *mx_upload_keep(mx_upload *upload, char **digest);
/* Once its job is recorded, or will never be. A task that was kept stays. */
void mx_upload_free(mx_upload *upload);

#endif
