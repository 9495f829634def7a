#include "server/api/ask.h"

#include "proto/call.h"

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

static void finish_call(bool ran, void *context)
{
    short_call *call = context;
    mx_request *request = call->request;
    request->on_close = NULL;
    if (!request->exchange) {
        mx_folder_remove_task(request->services->folder, request->upload->id);
    } else if (call->problem) {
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
