/* The data folder:
 *
 *     moxid.sqlite   jobs and events
 *     tasks/ID       each job's task, as sent
 *     uploads/ID     tasks that are still arriving or being read; emptied at each start
 *
 * Any thread may use it. Functions that return json_t return NULL or a new problem. */
#ifndef MX_SERVER_STORE_FOLDER_H
#define MX_SERVER_STORE_FOLDER_H

#include <jansson.h>
#include <stdbool.h>

#define MX_DATABASE_FILE "moxid.sqlite"
#define MX_ID_LENGTH 32

typedef struct mx_folder mx_folder;

/* Creates what is missing, and locks the folder against other daemons until it is closed. */
json_t *mx_folder_open(const char *path, mx_folder **folder);
void mx_folder_close(mx_folder *folder);

/* Whether `text` has the form of an id, and so is safe as a file name. */
bool mx_folder_is_id(const char *text);

/* Returns a descriptor that the caller closes, or -1 with errno set. */
int mx_folder_open_task(const mx_folder *folder, const char *id);
void mx_folder_remove_task(const mx_folder *folder, const char *id);

typedef struct {
    const mx_folder *folder;
    char id[MX_ID_LENGTH + 1]; /* random; its job takes it over */
    int file;
} mx_upload;

json_t *mx_upload_new(const mx_folder *folder, mx_upload **upload);
json_t *mx_upload_write(mx_upload *upload, const char *bytes, size_t length);
/* Makes it the task of the job with its id, and waits for the disk. */
json_t *mx_upload_keep(mx_upload *upload);
/* Removes the file, unless it was kept. */
void mx_upload_free(mx_upload *upload);

#endif
