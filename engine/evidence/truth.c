/* A lasso's states repeat, but a subformula about the past may differ from one pass to the next. It
 * settles at most one pass after its operands do (Markey and Schnoebelen, "Model Checking a Path").
 * So each subformula gets a lasso of its own, with as many passes as it needs. */
#include "engine/evidence/truth.h"

#include <string.h>

/* Truth at each step. The last `period` steps repeat for ever. */
typedef struct {
    bool *holds;
    size_t length, period;
} timeline;

static bool at(const timeline *line, size_t step)
{
    size_t start = line->length - line->period;
    return line->holds[step < line->length ? step : start + (step - start) % line->period];
}

static bool combine(mx_ltl_op op, const timeline *left, const timeline *right, size_t step)
{
    switch (op) {
    case MX_LTL_NOT:
        return !at(left, step);
    case MX_LTL_AND:
        return at(left, step) && at(right, step);
    case MX_LTL_OR:
        return at(left, step) || at(right, step);
    case MX_LTL_IMPLIES:
        return !at(left, step) || at(right, step);
    case MX_LTL_IFF:
        return at(left, step) == at(right, step);
    case MX_LTL_NEXT:
        return at(left, step + 1);
    default:
        return step > 0 && at(left, step - 1);
    }
}

/* The other operators look along the trace for the nearest step that decides them. Returns whether
 * this step does, and then sets `*holds`. */
static bool decides(mx_ltl_op op, bool left, bool right, bool *holds)
{
    switch (op) {
    case MX_LTL_EVENTUALLY:
    case MX_LTL_ONCE:
        *holds = true;
        return left;
    case MX_LTL_ALWAYS:
    case MX_LTL_HISTORICALLY:
        *holds = false;
        return !left;
    case MX_LTL_RELEASE:
        *holds = right;
        return left || !right;
    default:
        *holds = right;
        return right || !left;
    }
}

static void scan(mx_ltl_op op, const timeline *left, const timeline *right, timeline *line)
{
    bool is_past = mx_ltl_operators[op].tense == MX_PAST;
    /* What holds if no step ever decides. */
    bool holds = op == MX_LTL_ALWAYS || op == MX_LTL_HISTORICALLY || op == MX_LTL_RELEASE ||
                 op == MX_LTL_WEAK_UNTIL;
    /* From the last step, one more pass shows all of the future. */
    size_t span = line->length + (is_past ? 0 : line->period);
    for (size_t i = 0; i < span; i++) {
        size_t step = is_past ? i : span - 1 - i;
        bool decision = false;
        if (decides(op, at(left, step), at(right, step), &decision))
            holds = decision;
        if (step < line->length)
            line->holds[step] = holds;
    }
}

static timeline follow(mx_ltl_op op, const timeline *left, const timeline *right, size_t least)
{
    size_t period = left->period;
    timeline line = {NULL, MAX(left->length, right->length), period};
    line.length += mx_ltl_operators[op].tense == MX_PAST ? period : 0;
    line.holds = g_new0(bool, line.length);
    if (mx_ltl_operators[op].tense == MX_PRESENT || op == MX_LTL_NEXT || op == MX_LTL_PREVIOUS) {
        for (size_t step = 0; step < line.length; step++)
            line.holds[step] = combine(op, left, right, step);
    } else {
        scan(op, left, right, &line);
    }
    while (line.length > least && !memcmp(line.holds + line.length - period,
                                          line.holds + line.length - 2 * period, period))
        line.length -= period;
    return line;
}

void mx_truth_along(const mx_ltl *formula, const mx_trace *trace, mx_list *truths)
{
    size_t length = trace->length, period = trace->has_loop ? length - trace->loop : 1;
    g_autofree timeline *lines = g_new0(timeline, formula->count);
    for (uint32_t i = 0; i < formula->count; i++) {
        mx_ltl_part part = formula->parts[i];
        uint32_t *own = truths->items + i;
        if (part.op == MX_LTL_ATOM) {
            lines[i] = (timeline){g_new(bool, length), length, period};
            for (size_t step = 0; step < length; step++)
                lines[i].holds[step] = own[step * formula->count];
            continue;
        }
        bool is_unary = mx_ltl_operators[part.op].arity == 1;
        lines[i] =
            follow(part.op, &lines[part.left], &lines[is_unary ? part.left : part.right], length);
        if (!trace->has_loop) /* the last state only seems to repeat */
            lines[i].length = length;
        for (size_t step = 0; step < length; step++)
            own[step * formula->count] = lines[i].holds[step];
    }
    for (uint32_t i = 0; i < formula->count; i++)
        g_free(lines[i].holds);
}
