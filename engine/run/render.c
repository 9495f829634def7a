/* A job's evidence in the forms that other tools read. */
#include "engine/run/commands.h"

#include "engine/run/events.h"
#include "engine/write/design_witness.h"
#include "engine/write/obligations.h"
#include "engine/write/response.h"
#include "engine/write/vcd.h"

typedef struct rendering rendering;

typedef struct {
    const char *name;
    const char *needs; /* the evidence of one result; NULL if it covers any results */
    /* Returns whether the claim has what it needs. */
    bool (*write)(rendering *render, const mx_claim *claim);
    bool is_format; /* it numbers the signals of a task in the format of its name */
} form;

struct rendering {
    const form *form;
    const mx_design *design; /* the task's, or NULL */
    int64_t result;          /* -1 for any */
    GString *text;
    mx_response_writer response;
    const char *last_verdict; /* NULL until a result is read */
    bool is_written;
    bool met_exhaustive; /* a certificate was passed over, since it has no formula */
    mx_fault fault;      /* with a message if the evidence has no such form */
};

static bool write_witness(rendering *render, const mx_claim *claim)
{
    mx_response_add(&render->response, claim);
    return true;
}

static bool write_waveform(rendering *render, const mx_claim *claim)
{
    if (claim->has_trace)
        mx_write_vcd(render->text, claim->flat, render->design, &claim->trace);
    return claim->has_trace;
}

static bool write_script(rendering *render, const mx_claim *claim)
{
    if (claim->has_certificate)
        mx_write_obligations(render->text, claim->flat, &claim->safety, claim->certificate,
                             &render->fault);
    render->met_exhaustive = render->met_exhaustive || claim->is_exhaustive;
    return claim->has_certificate;
}

static bool write_btor2(rendering *render, const mx_claim *claim)
{
    if (claim->has_trace && !mx_btor2_witness_fits(render->design))
        mx_fault_set(&render->fault, 0, "a Btor2 witness cannot hold an array of arrays");
    else if (claim->has_trace)
        mx_write_btor2_witness(render->text, render->design, claim->position, &claim->trace);
    return claim->has_trace;
}

static bool write_aiger(rendering *render, const mx_claim *claim)
{
    if (claim->has_trace)
        mx_write_aiger_witness(render->text, render->design, claim->position, &claim->trace);
    return claim->has_trace;
}

static const form forms[] = {
    {"witness", NULL, write_witness, false},
    {"vcd", "trace", write_waveform, false},
    {"certificate", "certificate", write_script, false},
    {"btor2", "trace", write_btor2, true},
    {"aiger", "trace", write_aiger, true},
};

static bool wants(void *context, const mx_query *query G_GNUC_UNUSED, uint32_t index)
{
    const rendering *render = context;
    return render->result >= 0 ? index == render->result
                               : !(render->form->needs && render->is_written);
}

static void take(void *context, mx_claim *claim)
{
    rendering *render = context;
    render->last_verdict = mx_claim_kinds[claim->kind].verdict;
    if (render->form->is_format && mx_query_is_temporal(claim->flat->query))
        mx_fault_set(&render->fault, 0, "the result is for none of the design's own properties");
    else
        render->is_written = render->form->write(render, claim);
}

static int read_settings(const mx_request *request, rendering *render)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (g_strcmp0(request->to, forms[i].name) == 0)
            render->form = &forms[i];
    if (request->result &&
        !g_ascii_string_to_signed(request->result, 10, 0, INT32_MAX, &render->result, NULL))
        return mx_refuse_option("result", "option 'result' takes a result's index, not '%.64s'",
                                request->result);
    render->response.is_compact = g_strcmp0(request->verbosity, "compact") == 0;
    if (request->verbosity && !render->response.is_compact &&
        !g_str_equal(request->verbosity, "full"))
        return mx_refuse_option("verbosity",
                                "option 'verbosity' takes full or compact, not '%.64s'",
                                request->verbosity);
    return 0;
}

static int refuse_for_want_of_evidence(const rendering *render)
{
    if (render->met_exhaustive)
        return mx_refuse_absent("an exhaustive proof has no formula to put in a script; another "
                                "engine, such as ic3, may find an invariant");
    if (render->result >= 0 && render->last_verdict)
        return mx_refuse_absent("result %" G_GINT64_FORMAT " is %s, so it has no %s",
                                render->result, render->last_verdict, render->form->needs);
    if (render->result >= 0)
        return mx_refuse_absent("the job has no result %" G_GINT64_FORMAT, render->result);
    return render->last_verdict
               ? mx_refuse_absent("no result of the job has a %s", render->form->needs)
               : mx_refuse_absent("the job has no result");
}

int mx_command_render(const mx_request *request)
{
    g_autoptr(GString) text = g_string_new("");
    rendering render = {
        .design = request->task->design, .result = -1, .text = text, .response = {.out = text}};
    int status = read_settings(request, &render);
    if (status)
        return status;
    if (!render.form)
        return mx_refuse_option("to", "option 'to' must name a form of evidence");
    const char *format = request->task->format->name;
    if (render.form->is_format && !g_str_equal(render.form->name, format))
        return mx_refuse_option("to",
                                "only a task in %s has a witness in %s, and this one is in %s",
                                render.form->name, render.form->name, format);
    status = mx_request_read_claims(
        request, (mx_claim_listener){.wants = wants, .take = take, .context = &render});
    mx_response_finish(&render.response);
    if (status)
        return status;
    if (*render.fault.message)
        return mx_refuse_absent("%s", render.fault.message);
    return render.is_written ? mx_emit_document(MX_PLAIN_TEXT, text)
                             : refuse_for_want_of_evidence(&render);
}
