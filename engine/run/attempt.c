#include "engine/run/attempt.h"

#include "engine/evidence/certify.h"
#include "engine/evidence/exhaustive.h"
#include "engine/evidence/replay.h"
#include "engine/pass/product.h"
#include "engine/run/explain.h"
#include "engine/run/solvers.h"
#include "engine/search/moves/moves.h"
#include "engine/search/vacuity.h"
#include "engine/solver/ledger.h"
#include "engine/write/result.h"
#include "proto/wire.h"

json_t *mx_unknown(const char *reason, const char *detail)
{
    return json_pack("{s:s, s:s, s:o}", "verdict", "unknown", "reason", reason, "detail",
                     mx_solvers_blame(detail));
}

void mx_keep_safe_depth(json_t *result, const json_t *earlier)
{
    int64_t depth =
        MAX(mx_wire_integer(result, "safe_depth"), mx_wire_integer(earlier, "safe_depth"));
    if (mx_wire_is(result, "verdict", "unknown"))
        json_object_set_new(result, "safe_depth", json_integer(depth));
}

static void claim(const mx_attempt *attempt, const char *verdict)
{
    attempt->report(attempt->listener, json_pack("{s:s}", "claimed", verdict));
}

json_t *mx_judge(mx_finding finding, const mx_fault *fault, const char *verdict, const char *key,
                 json_t *evidence)
{
    if (finding == MX_VALID)
        return json_pack("{s:s, s:b, s:o, s:o}", "verdict", verdict, "checked", true, "solvers",
                         mx_solvers_used(), key, evidence);
    json_decref(evidence);
    json_t *result = mx_unknown(finding == MX_INVALID ? "incomplete" : "unchecked", fault->message);
    json_object_set_new(result, finding == MX_INVALID ? "rejected" : "claimed",
                        json_string(verdict));
    return result;
}

static json_t *conclude_exhaustion(const mx_attempt *attempt, const mx_search *search)
{
    mx_fault fault = {0};
    if (mx_smt_checker()) {
        mx_fault_set(&fault, 0, "%s cannot check a set of states that is too large to write down",
                     mx_smt_checker()->name);
        return mx_judge(MX_UNCHECKED, &fault, "unreachable", "certificate", NULL);
    }
    claim(attempt, "unreachable");
    mx_finding finding =
        mx_certify_exhaustion(search->safety, search->exhaustion, attempt->means.threads, &fault);
    double count = mx_exhaustion_count(search->exhaustion);
    return mx_judge(finding, &fault, "unreachable", "certificate",
                    json_pack("{s:s, s:o}", "kind", "exhaustive", "states",
                              count < 0x1p53 ? json_integer((json_int_t)count) : json_real(count)));
}

static json_t *conclude(const mx_attempt *attempt, mx_search *search)
{
    const mx_flat *flat = attempt->flats[0];
    mx_fault fault = {0};
    if (search->verdict == MX_UNDECIDED)
        return mx_unknown(search->reason, search->detail);
    if (search->verdict == MX_PROVED && !search->safety->proofs_count)
        return mx_unknown(
            "incomplete",
            "no fair run is a lasso, but over infinitely many states it need not be one");
    if (search->exhaustion)
        return conclude_exhaustion(attempt, search);
    if (search->verdict == MX_PROVED) {
        claim(attempt, "unreachable");
        mx_finding finding = mx_certify(search->safety, search->certificate, &fault);
        return mx_judge(finding, &fault, "unreachable", "certificate",
                        mx_certificate_to_json(flat, search->safety, search->certificate));
    }
    if (search->safety->rounds)
        return mx_unknown("incomplete", "no bound on the rounds of fairness was found");
    claim(attempt, "reachable");
    g_auto(mx_list) met_at = {0};
    mx_safety_shape_trace(search->safety, flat, &search->trace);
    mx_finding finding = mx_replay(flat, &search->trace, (mx_oracle){0}, &met_at, &fault);
    return mx_judge(finding, &fault, "reachable", "trace",
                    finding == MX_VALID ? mx_trace_to_json(flat, &search->trace, &met_at) : NULL);
}

static void report_failed_step(const void *listener, const mx_trace *states)
{
    const mx_attempt *attempt = listener;
    json_t *step =
        json_pack("{s:s, s:i}", "note",
                  "Not a real run: it may start in a state that cannot be reached. It shows why "
                  "induction failed: the first k states miss the goal, and the last meets it.",
                  "k", (int)states->length - 1);
    json_object_update_new(step, mx_trace_to_json(attempt->flats[0], states, NULL));
    json_object_del(step, "loop");
    attempt->report(attempt->listener, json_pack("{s:o}", "failed_induction", step));
}

static bool report_deed(const void *listener, mx_deed deed, uint32_t count)
{
    const mx_attempt *attempt = listener;
    attempt->report(attempt->listener,
                    json_pack("{s:o}", "deed", mx_explain_deed(attempt->flats[0], deed)));
    return count < attempt->deeds;
}

static mx_search search_for(const mx_attempt *attempt, const mx_safety *safety)
{
    return (mx_search){.safety = safety,
                       .bound = attempt->bound,
                       .gauge = attempt->gauge,
                       .peers = attempt->peers,
                       .peer_count = attempt->peer_count,
                       .solves_branches = attempt->solves_branches,
                       .means = attempt->means,
                       .caution = MX_GUESS_NOTHING,
                       .on_failed_step = attempt->flat_count == 1 ? report_failed_step : NULL,
                       .on_deed = attempt->deeds > 0 && !safety->rounds ? report_deed : NULL,
                       .listener = attempt};
}

typedef struct {
    uint32_t rounds;
    mx_caution caution;
    mx_mover *mover; /* NULL unless the query is about deadlock */
} approach;

/* False, having changed the approach, if the query needs another try. */
static bool try_alone(const mx_attempt *attempt, approach *way)
{
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, attempt->flats[0], way->rounds);
    g_auto(mx_search) search = search_for(attempt, &safety);
    search.caution = way->caution;
    if (way->mover && !mx_mover_is_done(way->mover)) /* the others' goals may differ */
        search.peer_count = 0;
    mx_search_prepare(&search);
    mx_ledger_begin(MX_SEARCHING);
    attempt->run(&search);
    search.on_deed = NULL;
    if (search.verdict == MX_REACHED && safety.rounds && way->rounds < MX_MAX_ROUNDS) {
        way->rounds *= 2;
        return false;
    }
    mx_escape escape = way->mover && search.verdict == MX_REACHED
                           ? mx_mover_escape(way->mover, &search.trace)
                           : MX_STATE_IS_STUCK;
    if (escape == MX_MOVE_ADDED)
        return false;
    if (escape == MX_NO_MOVE_FOUND)
        mx_search_give_up(&search, "incomplete", "no terms were found for a state's successor");
    mx_ledger_begin(MX_CHECKING);
    json_t *result = conclude(attempt, &search);
    if (search.is_guess && json_object_get(result, "rejected")) {
        bool lacked_guards = search.verdict == MX_REACHED && way->caution == MX_DROP_GUARDS;
        way->caution = lacked_guards ? MX_KEEP_GUARDS : MX_GUESS_NOTHING;
        json_decref(result);
        attempt->report(attempt->listener, json_pack("{s:n}", "claimed"));
        return false;
    }
    bool advises = !attempt->skips_advice &&
                   (json_object_get(result, "certificate") || !g_strcmp0(search.reason, "bound"));
    /* A tableau's wrong guesses end runs too. */
    advises &= !attempt->flats[0]->formula || !attempt->flats[0]->fairness->len;
    if (advises)
        json_object_set_new(result, "advice_follows", json_true());
    attempt->report(attempt->listener, result);
    g_autofree char *message = NULL;
    const char *kind = advises ? mx_find_vacuity(&search, attempt->flats[0], &message) : NULL;
    if (kind)
        attempt->report(attempt->listener,
                        json_pack("{s:s, s:s}", "kind", kind, "message", message));
    return true;
}

/* Splits the product's trace and replays each part. The rigid values pass from one replay to the
 * next, since each may add to them, and all traces are written with the last. */
static json_t *conclude_together(const mx_attempt *attempt, mx_search *search,
                                 const mx_safety *parts)
{
    uint32_t count = attempt->flat_count;
    mx_map *rigid = &search->trace.rigid;
    g_autofree mx_trace *traces = g_new0(mx_trace, count);
    g_autofree mx_list *met_at = g_new0(mx_list, count);
    g_auto(mx_evaluator) evaluator = {
        .terms = parts->terms, .rigid = rigid, .inexact = mx_context_oracle(search->context)};
    mx_fault fault = {.message = "a goal cannot be evaluated exactly"};
    mx_finding finding = MX_VALID;
    for (uint32_t i = 0; i < count && finding == MX_VALID; i++) {
        finding = MX_UNCHECKED;
        if (!mx_product_split(search->safety, parts, i, &search->trace, &evaluator, &traces[i]))
            break;
        mx_safety_shape_trace(&parts[i], attempt->flats[i], &traces[i]);
        mx_map_merge(&traces[i].rigid, rigid);
        finding = mx_replay(attempt->flats[i], &traces[i], (mx_oracle){0}, &met_at[i], &fault);
        mx_map_merge(rigid, &traces[i].rigid);
    }
    json_t *written = json_array();
    for (uint32_t i = 0; i < count; i++) {
        mx_map_merge(&traces[i].rigid, rigid);
        if (finding == MX_VALID)
            json_array_append_new(written,
                                  mx_trace_to_json(attempt->flats[i], &traces[i], &met_at[i]));
        mx_trace_clear(&traces[i]);
        mx_list_clear(&met_at[i]);
    }
    return mx_judge(finding, &fault, "reachable", "traces", written);
}

static void try_together(const mx_attempt *attempt)
{
    g_autofree mx_safety *parts = g_new(mx_safety, attempt->flat_count);
    for (uint32_t i = 0; i < attempt->flat_count; i++)
        mx_safety_init(&parts[i], attempt->flats[i], 0);
    g_auto(mx_safety) product;
    mx_product_init(&product, parts, attempt->flat_count);
    g_auto(mx_search) search = search_for(attempt, &product);
    mx_search_prepare(&search);
    mx_ledger_begin(MX_SEARCHING);
    attempt->run(&search);
    mx_ledger_begin(MX_CHECKING);
    /* A proof is no verdict here, so it goes unchecked; it only tells the others to stop. */
    json_t *result = search.verdict == MX_REACHED
                         ? conclude_together(attempt, &search, parts)
                         : mx_unknown("incomplete", "no shared values were found");
    if (search.verdict == MX_PROVED)
        json_object_set_new(result, "is_hopeless", json_true());
    attempt->report(attempt->listener, result);
    for (uint32_t i = 0; i < attempt->flat_count; i++)
        mx_safety_clear(&parts[i]);
}

void mx_attempt_run(const mx_attempt *attempt)
{
    if (attempt->flat_count > 1) {
        try_together(attempt);
        return;
    }
    mx_flat *flat = attempt->flats[0];
    g_autoptr(mx_mover) mover = flat->query->seeks_deadlock ? mx_mover_new(flat) : NULL;
    for (approach way = {attempt->counts_rounds, MX_DROP_GUARDS, mover}; !try_alone(attempt, &way);)
        continue;
}
