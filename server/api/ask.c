#include "server/api/ask.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    mx_request *request;
    const mx_question *question;
    GBytes *job; /* NULL if the task is the request's upload */
    mx_work work;
    json_t *answer, *problem;
} short_call;

static bool ask(short_call *call, int task, int cancel)
{
    const mx_request *request = call->request;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = call->question->flags; *name; name++) {
        const char *value = g_hash_table_lookup(request->parameters, *name);
        if (value)
            g_ptr_array_add(flags, g_strdup_printf("--%s=%s", *name, value));
    }
    mx_call_question question = {.command = call->question->command,
                                 .options = &request->options,
                                 .flags = flags,
                                 .input = task,
                                 .cancel = cancel,
                                 .evidence = call->job};
    if (mx_call_put(&question, &call->answer) != MX_CALL_DONE)
        call->problem = g_steal_pointer(&call->answer);
    return !call->problem;
}

static void ask_about_upload(int cancel, void *context)
{
    short_call *call = context;
    if (ask(call, call->request->upload->file, cancel) && call->question->keeps_task)
        call->problem = mx_upload_keep(call->request->upload);
}

static void ask_about_stored_task(int cancel, void *context)
{
    short_call *call = context;
    int task = mx_folder_open_task(call->request->services->folder, call->request->id);
    if (task < 0) {
        call->problem = errno == ENOENT ? mx_problem_new(404, "the job has been deleted")
                                        : mx_problem_of_errno(errno, "open the stored task");
        return;
    }
    ask(call, task, cancel);
    close(task);
}

static void finish_call(bool ran, void *context)
{
    short_call *call = context;
    mx_request *request = call->request;
    request->on_close = NULL;
    if (!request->exchange) {
        if (call->question->keeps_task)
            mx_folder_remove_task(request->services->folder, request->upload->id);
    } else if (call->problem) {
        mx_request_refuse(request, g_steal_pointer(&call->problem));
    } else if (ran) {
        call->question->answered(request, call->answer);
    }
    g_bytes_unref(call->job);
    json_decref(call->answer);
    json_decref(call->problem);
    mx_request_unref(request);
    g_free(call);
}

static void abandon_call(void *context)
{
    mx_lane_cancel(&((short_call *)context)->work);
}

static void start_call(mx_request *request, const mx_question *question, GBytes *job)
{
    short_call *call = g_new0(short_call, 1);
    call->request = mx_request_ref(request);
    call->question = question;
    call->job = job;
    call->work = (mx_work){.run = job ? ask_about_stored_task : ask_about_upload,
                           .done = finish_call,
                           .context = call};
    request->on_close = abandon_call;
    request->close_context = call;
    mx_lane_push(request->services->short_lane, &call->work);
}

void mx_ask_engine(mx_request *request, const mx_question *question)
{
    start_call(request, question, NULL);
}

void mx_ask_about_job(mx_request *request, const mx_question *question, GBytes *job)
{
    start_call(request, question, g_bytes_ref(job));
}

void mx_ask_reply_with_document(mx_request *request, json_t *document)
{
    mx_exchange_reply(request->exchange, 200, mx_wire_text(document, "media_type"),
                      mx_wire_document(document));
}
