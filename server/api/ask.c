/* Answers can be large, so they are loaded, parsed and written out on the pool thread: a call that
 * waits holds no memory, and the loop only sends the bytes. */
#include "server/api/ask.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/jobs/run.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    mx_request *request;
    const mx_question *question;
    mx_work work;
    json_t *problem;
    GString *text;
    char *type, *digest;
} short_call;

static void write_answer(short_call *call, const json_t *answer)
{
    if (call->question->gives_document) {
        call->type = g_strdup(mx_wire_text(answer, "media_type"));
        call->text = mx_wire_document(answer);
    } else {
        g_autofree char *json =
            mx_wire_dump(call->question->kept ? json_object_get(answer, "queries") : answer);
        call->text = g_string_new(json);
    }
}

static void ask(short_call *call, int task, GBytes *evidence, int cancel)
{
    const mx_request *request = call->request;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = call->question->flags; *name; name++) {
        const char *value = g_hash_table_lookup(request->parameters, *name);
        if (value)
            g_ptr_array_add(flags, g_strdup_printf("--%s=%s", *name, value));
    }
    mx_call_question question = {
        .command = call->question->command,
        .options = &request->options,
        .flags = flags,
        .input = task,
        .cancel = cancel,
        .evidence = evidence,
        .memory = MIN(MX_SHORT_CALL_MEMORY, request->services->settings->max_memory)};
    json_auto_t *answer = NULL;
    if (mx_call_put(&question, &answer) == MX_CALL_DONE)
        write_answer(call, answer);
    else
        call->problem = g_steal_pointer(&answer);
}

static void ask_about_upload(int cancel, void *context)
{
    short_call *call = context;
    ask(call, call->request->upload->file, NULL, cancel);
    if (!call->problem && call->question->kept)
        call->problem = mx_upload_keep(call->request->upload, &call->digest);
}

typedef struct {
    const char *id;
    mx_cursor cursor;
    mx_batch *batch;
} job_reader;

static void read_batch(mx_db *db, void *context)
{
    job_reader *reader = context;
    reader->batch = mx_view_job(db, reader->id, &reader->cursor);
}

static json_t *append_batch(const mx_request *request, const mx_batch *batch, GString *json)
{
    if (batch->state == MX_RECORD_MISSING)
        return mx_problem_new(404, "the job has been deleted");
    int results =
        batch->length > 0 ? mx_folder_open_results(request->services->folder, request->id) : -1;
    size_t start = json->len, size = mx_batch_size(batch);
    g_string_set_size(json, start + size);
    ssize_t count = 0;
    for (size_t at = 0; at < size && count >= 0; at += (size_t)count)
        count = mx_batch_copy(batch, results, at, json->str + start + at, size - at);
    if (results >= 0)
        close(results);
    return count < 0 ? mx_problem_new(500, "cannot read the stored results") : NULL;
}

static json_t *load_job(mx_request *request, GString *json)
{
    mx_store *store = request->services->store;
    json_t *problem = mx_run_load(store, request->id, &request->options, NULL);
    job_reader reader = {.id = request->id};
    for (bool more = true; more && !problem;) {
        problem = mx_store_call(store, read_batch, &reader);
        g_autoptr(mx_batch) batch = reader.batch;
        if (!problem)
            problem = append_batch(request, batch, json);
        more = batch->more;
    }
    return problem;
}

static void ask_about_job(int cancel, void *context)
{
    short_call *call = context;
    GString *json = g_string_new(NULL);
    call->problem = load_job(call->request, json);
    g_autoptr(GBytes) job = g_string_free_to_bytes(json);
    if (call->problem)
        return;
    int task = mx_folder_open_task(call->request->services->folder, call->request->id);
    if (task < 0) {
        call->problem = errno == ENOENT ? mx_problem_new(404, "the job has been deleted")
                                        : mx_problem_of_errno(errno, "open the stored task");
        return;
    }
    ask(call, task, job, cancel);
    close(task);
}

static void finish_call(bool ran, void *context)
{
    short_call *call = context;
    mx_request *request = call->request;
    request->on_close = NULL;
    if (!request->exchange || !ran) {
        if (call->question->kept)
            mx_folder_remove_job(request->services->folder, request->upload->id);
    } else if (call->problem) {
        mx_request_refuse(request, g_steal_pointer(&call->problem));
    } else if (call->question->kept) {
        call->question->kept(request, call->text->str, call->digest);
    } else if (call->type) {
        mx_exchange_reply(request->exchange, 200, call->type, g_steal_pointer(&call->text));
    } else {
        mx_request_reply_text(request, 200, g_steal_pointer(&call->text));
    }
    if (call->text)
        g_string_free(call->text, TRUE);
    json_decref(call->problem);
    g_free(call->type);
    g_free(call->digest);
    mx_request_unref(request);
    g_free(call);
}

static void abandon_call(void *context)
{
    mx_lane_cancel(&((short_call *)context)->work);
}

void mx_ask_engine(mx_request *request, const mx_question *question)
{
    short_call *call = g_new0(short_call, 1);
    call->request = mx_request_ref(request);
    call->question = question;
    call->work = (mx_work){.run = request->id ? ask_about_job : ask_about_upload,
                           .done = finish_call,
                           .context = call,
                           .user = request->user.name};
    request->on_close = abandon_call;
    request->close_context = call;
    mx_lane_push(request->services->short_lane, &call->work);
}
