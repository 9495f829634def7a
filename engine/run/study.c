/* The stages run one at a time, and any of them may never end. So each gets a short first try, and
 * then those that are still open share what is left. One that cannot change the verdict gets only a
 * small part of the job's time. */
#include "engine/run/study.h"

#include "engine/abstract/account.h"
#include "engine/abstract/join.h"
#include "engine/abstract/models.h"
#include "engine/abstract/recall.h"
#include "engine/abstract/spurious.h"
#include "engine/evidence/certify.h"
#include "engine/model/walk.h"
#include "engine/run/errand.h"
#include "engine/run/findings.h"
#include "engine/run/solvers.h"
#include "engine/write/result.h"
#include "proto/wire.h"

/* Each is a least time in microseconds, and a divisor of the time at hand. */
enum { FIRST_TRY = 1000000, FIRST_TRY_PART = 16, SIDE_EFFORT = 2000000, SIDE_EFFORT_PART = 10 };

enum { INDUCTION_SHARE = 20 };

typedef struct {
    int64_t longest_slice;
    bool is_over;
    GPtrArray *barred; /* the names of engines whose certificates were of no use */
} attempts;

struct mx_study {
    mx_question *asked;
    mx_findings found;
    attempts at[MX_STAGE_COUNT];
};

typedef enum { NEEDLESS, INFORMATIVE, DECISIVE } worth;

static const mx_options *options_of(const mx_study *self)
{
    return self->asked->request->options;
}

static mx_flat *flatten(const mx_study *self)
{
    return mx_request_flatten_with_bands(self->asked->request, self->asked->index);
}

static mx_flat *abstract_model(const mx_study *self)
{
    mx_flat *flat = flatten(self);
    g_array_unref(mx_make_abstract_model(self->asked->request->task, flat));
    return flat;
}

static GArray *entrants_for(const attempts *at, const char *engine, mx_flat *flat)
{
    GArray *entrants = mx_portfolio_choose(engine, &flat, 1);
    for (guint i = entrants->len; i-- > 0;)
        if (g_ptr_array_find_with_equal_func(
                at->barred, g_array_index(entrants, mx_entrant, i).engine, g_str_equal, NULL))
            g_array_remove_index(entrants, i);
    return entrants;
}

/* Bounds are most often inductive as they stand. */
static void favour_induction(GArray *entrants)
{
    for (guint i = 0; i < entrants->len; i++) {
        mx_entrant entrant = g_array_index(entrants, mx_entrant, i);
        if (g_str_equal(entrant.engine, "kind")) {
            entrant.share = MAX(entrant.share, INDUCTION_SHARE);
            g_array_prepend_val(g_array_remove_index(entrants, i), entrant);
        }
    }
}

/* Races again without an engine whose certificate cannot be joined. */
static json_t *search(mx_study *self, mx_stage stage, mx_flat *flat, const char *engine,
                      int64_t bound, int64_t deadline, bool *was_cut_short)
{
    for (;;) {
        g_autoptr(GArray) entrants = entrants_for(&self->at[stage], engine, flat);
        if (entrants->len == 0)
            return mx_unknown("incomplete", "the engine's proof is not an invariant");
        if (stage == MX_STAGE_BOUNDS)
            favour_induction(entrants);
        mx_race race = mx_question_prepare_race(self->asked, &flat, 1, entrants, deadline);
        race.attempt.bound = bound;
        race.attempt.skips_advice = stage != MX_STAGE_ABSTRACT;
        if (stage != MX_STAGE_ABSTRACT)
            race.attempt.deeds = 0;
        json_t *result = mx_race_run(&race, was_cut_short);
        const json_t *certificate = json_object_get(result, "certificate");
        if (!certificate || mx_can_join(certificate, stage == MX_STAGE_BOUNDS))
            return result;
        g_ptr_array_add(self->at[stage].barred, g_strdup(mx_wire_text(result, "engine")));
        json_decref(result);
    }
}

static json_t *search_abstract(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    g_autoptr(mx_flat) flat = abstract_model(self);
    return search(self, MX_STAGE_ABSTRACT, flat, options_of(self)->engine, options_of(self)->bound,
                  deadline, was_cut_short);
}

/* Otherwise the length at which a counterexample is checked would depend on who won the race. */
static json_t *search_shorter(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    g_autoptr(mx_flat) flat = abstract_model(self);
    json_t *result = search(self, MX_STAGE_SHORTER, flat, "bmc",
                            mx_findings_length(&self->found) - 1, deadline, was_cut_short);
    *was_cut_short = false; /* the next stage waits for this one, so it gets one try */
    return result;
}

static json_t *search_concrete(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    g_autoptr(mx_flat) flat = mx_request_flatten(self->asked->request, self->asked->index);
    return search(self, MX_STAGE_CONCRETE, flat, "bmc",
                  MAX(mx_findings_length(&self->found), options_of(self)->bound), deadline,
                  was_cut_short);
}

static json_t *search_bounds(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    g_autoptr(mx_flat) flat = flatten(self);
    if (!mx_make_bounds_model(flat))
        return NULL;
    json_t *result =
        search(self, MX_STAGE_BOUNDS, flat, MX_PORTFOLIO_NAME, -1, deadline, was_cut_short);
    if (json_object_get(result, "trace"))
        self->found.violation = mx_account_for_violation(self->asked->request->task, flat, result);
    if (self->found.violation && self->found.are_assumed) {
        g_autofree char *words = mx_findings_describe_violation(&self->found);
        g_autofree char *message = g_strconcat("the bounds are assumed, but ", words, NULL);
        mx_question_warn(self->asked, "bounds_violated", message);
    }
    return result;
}

static json_t *find_impossible_step(const void *study)
{
    const mx_study *self = study;
    g_autoptr(mx_flat) flat = abstract_model(self);
    return mx_find_impossible_step(self->asked->request->task, flat,
                                   mx_findings_counterexample(&self->found));
}

static json_t *diagnose(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    return mx_errand_run(find_impossible_step, self, deadline, was_cut_short);
}

static json_t *certify(mx_claim *claim, const void *context G_GNUC_UNUSED)
{
    g_auto(mx_list) conjuncts = {0};
    mx_conjuncts(claim->flat->terms, claim->certificate.invariant, &conjuncts);
    claim->certificate.invariant = mx_all(claim->flat->terms, &conjuncts);
    mx_fault fault = {0};
    mx_finding finding = mx_certify(&claim->safety, claim->certificate, &fault);
    return mx_judge(finding, &fault, "unreachable", "certificate",
                    mx_certificate_to_json(claim->flat, &claim->safety, claim->certificate));
}

static json_t *check_joined(const void *study)
{
    const mx_study *self = study;
    const mx_findings *found = &self->found;
    g_autoptr(mx_flat) flat = mx_request_flatten(self->asked->request, self->asked->index);
    const json_t *of_bounds = found->of[MX_STAGE_BOUNDS];
    json_auto_t *claimed = json_pack(
        "{s:o}", "certificate",
        mx_join_certificates(flat, json_object_get(of_bounds, "certificate"),
                             json_object_get(found->of[MX_STAGE_ABSTRACT], "certificate")));
    return mx_recall(self->asked->request->task, flat, claimed, certify, NULL);
}

static json_t *join(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    json_t *result = mx_errand_run(check_joined, self, deadline, was_cut_short);
    mx_solvers_credit(result, self->found.of[MX_STAGE_ABSTRACT]);
    mx_solvers_credit(result, self->found.are_assumed ? NULL : self->found.of[MX_STAGE_BOUNDS]);
    if (json_object_del(result, "rejected") == 0) {
        g_autofree char *message =
            g_strconcat("the abstraction's certificate was rejected on the submitted model: ",
                        mx_wire_text(result, "detail"), NULL);
        mx_question_warn(self->asked, "rejected_evidence", message);
    }
    return result;
}

/* Any certificate that is joined has the bounds among its conjuncts, so one that passes proves them
 * too. One that fails says nothing. */
static json_t *try_shortcut(mx_study *self, int64_t deadline, bool *was_cut_short)
{
    json_auto_t *result = mx_errand_run(
        check_joined, self, MIN(deadline, g_get_monotonic_time() + FIRST_TRY), was_cut_short);
    *was_cut_short = false;
    mx_solvers_credit(result, self->found.of[MX_STAGE_ABSTRACT]);
    for (mx_stage stage = MX_STAGE_BOUNDS;
         stage <= MX_STAGE_JOIN && mx_wire_is(result, "verdict", "unreachable"); stage++) {
        json_decref(self->found.of[stage]);
        self->found.of[stage] = json_incref(result);
        self->at[stage].is_over = true;
    }
    return NULL;
}

static const struct {
    const char *name; /* in progress events */
    json_t *(*run)(mx_study *self, int64_t deadline, bool *was_cut_short);
} stages[] = {
    [MX_STAGE_ABSTRACT] = {MX_ABSTRACT_STAGE, search_abstract},
    [MX_STAGE_SHORTER] = {MX_ABSTRACT_STAGE, search_shorter},
    [MX_STAGE_CONCRETE] = {"counterexample", search_concrete},
    [MX_STAGE_IMPOSSIBLE] = {"counterexample", diagnose},
    [MX_STAGE_SHORTCUT] = {"certificate", try_shortcut},
    [MX_STAGE_BOUNDS] = {"bounds", search_bounds},
    [MX_STAGE_JOIN] = {"certificate", join},
};

static worth worth_of(const mx_study *self, mx_stage stage)
{
    const mx_findings *found = &self->found;
    bool is_safe = mx_findings_say(found, MX_STAGE_ABSTRACT, "unreachable");
    bool has_trace = mx_findings_counterexample(found);
    bool may_be_long = has_trace && !self->at[MX_STAGE_SHORTER].is_over &&
                       mx_findings_length(found) > 0 &&
                       !g_str_equal(options_of(self)->engine, "bmc");
    bool bounds_hold = found->are_assumed || mx_findings_say(found, MX_STAGE_BOUNDS, "unreachable");
    const worth of[] = {
        [MX_STAGE_ABSTRACT] = DECISIVE,
        [MX_STAGE_SHORTER] = may_be_long ? INFORMATIVE : NEEDLESS,
        [MX_STAGE_CONCRETE] = has_trace && !may_be_long ? DECISIVE : NEEDLESS,
        [MX_STAGE_IMPOSSIBLE] = mx_findings_rule_it_out(found) ? INFORMATIVE : NEEDLESS,
        [MX_STAGE_SHORTCUT] = is_safe && !found->are_assumed && !self->at[MX_STAGE_BOUNDS].is_over
                                  ? INFORMATIVE
                                  : NEEDLESS,
        [MX_STAGE_BOUNDS] = is_safe && !found->are_assumed ? DECISIVE : INFORMATIVE,
        [MX_STAGE_JOIN] = is_safe && bounds_hold ? DECISIVE : NEEDLESS,
    };
    return self->at[stage].is_over ? NEEDLESS : of[stage];
}

/* The longest slice that a stage could use; 0 if it wants none. */
static int64_t appetite(const mx_study *self, mx_stage stage)
{
    worth value = worth_of(self, stage);
    if (value != INFORMATIVE)
        return value == DECISIVE ? INT64_MAX : 0;
    int64_t most =
        MAX(SIDE_EFFORT, (int64_t)(options_of(self)->timeout * G_USEC_PER_SEC) / SIDE_EFFORT_PART);
    return self->at[stage].longest_slice < most ? most : 0;
}

static int count_open(const mx_study *self, mx_stage first)
{
    int count = 0;
    for (mx_stage stage = first; stage < MX_STAGE_COUNT; stage++)
        count += appetite(self, stage) > 0;
    return count;
}

static void run_stage(mx_study *self, mx_stage stage, int64_t slice)
{
    bool was_cut_short = false;
    self->asked->stage = stages[stage].name;
    json_t *result = stages[stage].run(self, g_get_monotonic_time() + slice, &was_cut_short);
    self->asked->stage = NULL;
    mx_keep_safe_depth(result, self->found.of[stage]);
    json_decref(self->found.of[stage]);
    self->found.of[stage] = result;
    self->at[stage].longest_slice = slice;
    self->at[stage].is_over = !was_cut_short;
}

/* A stage starts afresh, so it is worth another try only with more time. False if none was. */
static bool run_round(mx_study *self, int64_t deadline)
{
    bool worked = false;
    for (mx_stage stage = 0; stage < MX_STAGE_COUNT; stage++) {
        int64_t left = deadline - g_get_monotonic_time();
        int64_t slice = MIN(left / MAX(count_open(self, stage), 1), appetite(self, stage));
        if (self->at[stage].longest_slice == 0 && stage != MX_STAGE_JOIN &&
            worth_of(self, stage) == DECISIVE)
            slice = MIN(slice, MAX(FIRST_TRY, left / FIRST_TRY_PART));
        if (slice > self->at[stage].longest_slice) {
            run_stage(self, stage, slice);
            worked = true;
        }
    }
    return worked;
}

json_t *mx_study_run(mx_study *self, int64_t slice, bool *was_cut_short)
{
    int64_t start = g_get_monotonic_time();
    while (run_round(self, start + slice))
        continue;
    self->asked->spent += g_get_monotonic_time() - start;
    *was_cut_short = count_open(self, 0) > 0;
    return mx_findings_conclude(&self->found);
}

mx_study *mx_study_new(mx_question *asked)
{
    mx_study *self = g_new0(mx_study, 1);
    self->asked = asked;
    for (mx_stage stage = 0; stage < MX_STAGE_COUNT; stage++)
        self->at[stage].barred = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(mx_flat) flat = flatten(self);
    g_autoptr(GArray) removed = mx_make_abstract_model(asked->request->task, flat);
    self->found.are_assumed = flat->band_options.are_assumed;
    self->found.model = mx_account_for_model(asked->request->task, flat, removed);
    json_decref(asked->result);
    asked->result = mx_findings_conclude(&self->found);
    return self;
}

void mx_study_free(mx_study *self)
{
    if (!self)
        return;
    for (mx_stage stage = 0; stage < MX_STAGE_COUNT; stage++)
        g_ptr_array_unref(self->at[stage].barred);
    mx_findings_clear(&self->found);
    g_free(self);
}
