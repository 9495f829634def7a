#include "server/api/ask.h"

#include "proto/call.h"
#include "proto/wire.h"

#include <string.h>

typedef struct {
    mx_request *request;
    const mx_question *question;
    mx_work work;
    json_t *answer, *problem;
} short_call;

static void run_call(int cancel, void *context)
{
    short_call *call = context;
    mx_request *request = call->request;
    if (mx_call_ask(call->question->command, &request->options, request->upload->file, cancel,
                    &call->answer) != MX_CALL_DONE)
        call->problem = g_steal_pointer(&call->answer);
    else if (call->question->keeps_task)
        call->problem = mx_upload_keep(request->upload);
}

/* `curl -d` drops newlines, and then a task's first comment swallows the rest of it. */
static void hint_at_lost_newlines(const mx_request *request, json_t *problem)
{
    const char *type = mx_exchange_header(request->exchange, "Content-Type");
    const char *detail = mx_wire_text(problem, "detail");
    if (mx_wire_integer(problem, "status") == 422 && !request->upload->has_newline &&
        g_strcmp0(type, "application/x-www-form-urlencoded") == 0 &&
        !strstr(detail, "--data-binary"))
        json_object_set_new(problem, "detail",
                            json_sprintf("%s (the task came as one line: with curl, send a file "
                                         "with --data-binary @FILE, since -d drops newlines)",
                                         detail));
}

static void finish_call(bool ran, void *context)
{
    short_call *call = context;
    mx_request *request = call->request;
    request->on_close = NULL;
    if (!request->exchange) {
        mx_folder_remove_task(request->services->folder, request->upload->id);
    } else if (call->problem) {
        hint_at_lost_newlines(request, call->problem);
        mx_request_refuse(request, g_steal_pointer(&call->problem));
    } else if (ran) {
        call->question->answered(request, call->answer);
    }
    json_decref(call->answer);
    json_decref(call->problem);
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
    call->work = (mx_work){.run = run_call, .done = finish_call, .context = call};
    request->on_close = abandon_call;
    request->close_context = call;
    mx_lane_push(request->services->short_lane, &call->work);
}
