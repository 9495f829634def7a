/* What each format means, and what is refused. */
#include "convert.h"

#include "engine/search/engines.h"

#include <string.h>

/* Every task here must keep its verdicts as MoXI too, and as each of `targets`. */
static void expect_verdicts(const char *text, const char *expected, const char *targets)
{
    g_autoptr(GString) source = g_string_new(text);
    g_autofree char *own = verdicts(source);
    cr_expect_str_eq(own, expected, "%s, not %s, in\n%s", own, expected, text);
    g_autofree char *all = g_strconcat("moxi json", targets, NULL);
    g_auto(GStrv) names = g_strsplit(all, " ", 0);
    for (char **to = names; *to; to++) {
        g_autoptr(GString) written = convert(source, *to);
        g_autofree char *kept = verdicts(written);
        cr_expect_str_eq(kept, expected, "as %s: %s, not %s, in\n%s", *to, kept, expected, text);
    }
}

#define ALL " btor2 aig aag"

/* `place` is LINE:COLUMN. */
static void expect_refusal(const char *source, size_t length, const char *place, const char *words)
{
    g_auto(mx_task) task = {0};
    cr_assert_not(mx_task_read(&task, source, length, NULL), "%s", source);
    mx_place found = {0};
    mx_place_move(&found, task.source, task.fault.offset);
    g_autofree char *actual = g_strdup_printf("%u:%u", found.line, found.column);
    cr_expect(g_str_equal(actual, place) && strstr(task.fault.message, words), "%s: %s, for\n%s",
              actual, task.fault.message, source);
}

#define REFUSES(source, place, words) expect_refusal(source, sizeof(source) - 1, place, words)

#define BIT "1 sort bitvec 1\n2 zero 1\n"
/* State 3 is 0, 1, 0, 1 and so on. */
#define TOGGLE BIT "3 state 1\n4 init 1 3 2\n5 next 1 3 -3\n"

Test(btor2, states_without_init_or_next_are_free)
{
    expect_verdicts(BIT "3 state 1\n4 next 1 3 3\n5 bad 3\n6 bad -3\n", "b0+ b1+", ALL);
    expect_verdicts(BIT "3 state 1\n4 init 1 3 2\n5 bad 3\n", "b0+", ALL);
    expect_verdicts(BIT "3 state 1\n4 init 1 3 2\n5 next 1 3 3\n6 bad 3\n", "b0-", ALL);
}

Test(btor2, an_init_may_depend_on_another_state)
{
    expect_verdicts(BIT "3 state 1\n4 state 1\n5 init 1 3 -4\n6 next 1 3 3\n7 next 1 4 4\n"
                        "8 eq 1 3 4\n9 bad 8\n10 bad 3\n11 bad 4\n",
                    "b0- b1+ b2+", ALL);
}

Test(btor2, constraints_bind_the_bad_state_but_not_its_successor)
{
    expect_verdicts(TOGGLE "6 constraint -3\n7 bad 3 later\n8 bad -3 now\n", "later- now+", ALL);
    expect_verdicts(BIT "3 input 1\n4 constraint -3\n5 bad 3\n", "b0-", ALL);
}

Test(btor2, justice_needs_an_infinite_fair_path)
{
    expect_verdicts(TOGGLE "6 justice 2 3 -3\n7 justice 1 2\n", "j0+ j1-", ALL);
    expect_verdicts(TOGGLE "6 fair 2\n7 bad 3\n8 justice 1 3\n", "b0+ j0-", ALL);
    expect_verdicts(TOGGLE "6 constraint -3\n7 justice 1 -3\n8 justice 0\n", "j0- j1-", ALL);
    expect_verdicts(TOGGLE "6 justice 0\n7 bad 2\n8 justice 1 3\n", "j0+ b0- j1+", " btor2");
}

Test(btor2, an_element_fills_an_array)
{
    expect_verdicts(
        "1 sort bitvec 1\n2 sort bitvec 2\n3 sort array 2 1\n4 state 1\n5 state 3\n"
        "6 init 3 5 4\n7 next 3 5 5\n8 next 1 4 4\n9 input 2\n10 read 1 5 9\n"
        "11 neq 1 10 4\n12 bad 11\n13 bad 10\n14 write 3 5 9 -4\n15 eq 1 14 5\n16 bad 15\n",
        "b0- b1+ b2-", ALL);
}

Test(btor2, every_symbol_becomes_a_name_of_its_own)
{
    const char *text = BIT "3 input 1 x\n4 input 1 x\n5 input 1 true\n6 input 1 a|b'\n"
                           "7 input 1 input8 ; a comment\n8 input 1\n9 state 1\n10 output 9 shown\n"
                           "11 uext 1 9 0 alias\n12 state 1\n13 next 1 12 3 kept\n14 input 1 \xff\n"
                           "15 and 1 3 -4 wire\n16 bad 15 top.v:3.1-3.9\n";
    g_auto(mx_task) task = {0};
    read_task(&task, text);
    g_autoptr(GString) names = g_string_new("");
    const GPtrArray *own = ((mx_check *)task.script->checks->pdata[0])->names;
    for (guint i = 0; i < own->len; i++)
        g_string_append_printf(names, "%s ", (char *)own->pdata[i]);
    for (guint i = 0; i < task.design->wires->len; i++)
        g_string_append_printf(names, "+%s", mx_signal_at(task.design->wires, i)->symbol);
    cr_expect_str_eq(names->str, "x x~2 true~ a_b'~ input8 input8~2 \uFFFD shown kept +alias+wire");
    expect_verdicts(text, "top.v:3.1-3.9+", ALL);
}

Test(btor2, spacing_does_not_matter)
{
    expect_verdicts("\uFEFF\r\n ; note\r\n1\tsort  bitvec\u00A01 \r\n\r\n2 input 1;in\r3 bad 2 hit",
                    "hit+", "");
}

Test(btor2, faults_have_their_place)
{
    REFUSES(BIT, "3:1", "no property");
    REFUSES(BIT "3 and 1 2", "3:10", "the file ends here");
    REFUSES(BIT "3 and 1 2\n4 bad 3", "3:10", "the line ends here");
    REFUSES(BIT "3 and 1 2 4\n4 zero 1", "3:11", "no earlier line has the id 4");
    REFUSES(BIT "3 and 1 2 1", "3:11", "no value");
    REFUSES(BIT "3 and 2 2 2", "3:7", "the id of a sort");
    REFUSES(BIT "3 bad 2 a b", "3:11", "the end of the line, not 'b'");
    REFUSES(BIT "2 zero 1", "3:1", "already in use");
    REFUSES(BIT "3 udivv 1 2 2", "3:3", "not 'udivv'");
    REFUSES(BIT "3 sort bitvec 0", "3:3", "1 to 65536 bits");
    REFUSES(BIT "3 sort bitvec 4294967297", "3:15", "a width");
    REFUSES(BIT "3 uext 1 2 4294967295", "3:3", "limit on width");
    REFUSES(BIT "3 slice 1 2 1 1", "3:3", "upper and a lower bit");
    REFUSES(BIT "3 concat 1 2 2", "3:3", "the result is (_ BitVec 2)");
    REFUSES(BIT "3 const 1 01", "3:11", "does not have 1 bits");
    REFUSES(BIT "3 constd 1 2", "3:12", "does not fit");
    REFUSES(BIT "3 consth 1 0x1", "3:12", "hexadecimal");
    REFUSES(BIT "3 next 1 2 2", "3:10", "the id of a state");
    REFUSES(TOGGLE "6 init 1 3 2", "6:3", "already has its init");
    REFUSES(BIT "3 sort bitvec 2\n4 input 3\n5 bad 4", "5:3", "the condition is (_ BitVec 2)");
    REFUSES(BIT "3 sort array 1 1\n4 input 3\n5 eq 1 4 -4", "5:10", "cannot be negated");
    REFUSES(BIT "3 justice 4000000000 2", "3:23", "the file ends here");
    REFUSES(BIT "3 bad 2\n\0", "4:1", "not UTF-8");
}

Test(aiger, latches_reset_to_zero_one_or_anything)
{
    expect_verdicts("aag 3 0 3 0 0 6\n2 2\n4 4 1\n6 6 6\n2\n3\n4\n5\n6\n7\n",
                    "b0- b1+ b2+ b3- b4+ b5+", ALL);
}

Test(aiger, outputs_are_properties_only_without_others)
{
    expect_verdicts("aag 1 1 0 2 0\n2\n2\n0\no1 never\n", "b0+ never-", ALL);
    expect_verdicts("aag 1 1 0 1 0 1\n2\n2\n0\n", "b0-", ALL);
    expect_verdicts("aag 1 1 0 1 0 0 0 1\n2\n2\n1\n0\n", "j0-", ALL);
}

Test(aiger, constraints_justice_and_fairness)
{
    expect_verdicts("aag 1 0 1 0 0 2 1\n2 3\n2\n3\n3\n", "b0- b1+", ALL);
    expect_verdicts("aag 1 0 1 0 0 0 0 3\n2 3\n2\n0\n1\n2\n3\n0\n", "j0+ j1+ j2-", ALL);
    expect_verdicts("aag 1 0 1 0 0 1 0 2 1\n2 1\n2\n1\n0\n2\n3\n", "b0+ j0- j1-", ALL);
}

Test(aiger, gates_come_in_any_order_and_numbers_far_apart)
{
    expect_verdicts("aag 2000000000 2 0 0 2 2\r\n2\r\n4000000000\r\n8\r\n6\r\n\r\n8 6 3\r\n"
                    "6 2 4000000000\r\nb1 two words \r\nc\r\nb9 is a comment",
                    "b0- two words+", " aig aag");
}

Test(aiger, faults_have_their_place)
{
    REFUSES("aag 0 0 0 0 0\n", "1:1", "no property");
    REFUSES("aag 1 1 0 1\n", "1:12", "a number of the header");
    REFUSES("aag 1 1 1 1 0\n", "1:1", "at least I + L + A");
    REFUSES("aag 1 1 0 1 0\n2\n4\n", "3:1", "above the header's M");
    REFUSES("aag 2 1 0 1 0\n2\n4\n", "3:1", "the literal 4 is not defined");
    REFUSES("aag 1 1 0 1 0\n3\n2\n", "2:1", "only an even literal");
    REFUSES("aag 2 1 1 1 0\n2\n2 2\n2\n", "3:1", "defined twice");
    REFUSES("aag 2 1 1 1 0\n2\n4 2 2\n2\n", "3:1", "resets to 0, 1 or its own");
    REFUSES("aag 3 0 0 1 3\n2\n2 4 1\n4 6 1\n6 1 4\n", "4:1", "depends on itself");
    REFUSES("aag 1 1 0 1 0\n2\n2\n2\n", "4:1", "after what the header counts");
    REFUSES("aag 1 1 0 1 0\n2\n2\ni1 x\n", "4:1", "no i1");
    REFUSES("aag 1 1 0 1 0\n2\n2\ni0 x\ni0 y\n", "5:1", "named twice");
    REFUSES("aig 3 1 0 1 1\n4\n\2\0", "1:1", "equal to I + L + A");
    REFUSES("aig 2 1 0 1 1\n4\n\0\0", "3:1", "at byte 16: an operand of gate 4");
    REFUSES("aig 2 1 0 1 1\n4\n\2\3", "3:2", "at byte 17: an operand of gate 4");
    REFUSES("aig 2 1 0 1 1\n4\n\x82\x80\x80\x80\x80\0\0", "3:1", "an operand of gate 4");
    REFUSES("aig 2 1 0 1 1\r\n4\r\n\2\0", "1:14", "saved as text");
}

Test(aiger, a_header_that_claims_too_much_allocates_nothing)
{
    const char *const sources[] = {
        "aag 999999 999999 0 1 0\n2\n",        "aig 999999 999999 0 1 0\n2\n",
        "aig 999999 0 999999 1 0\n2\n",        "aig 3999999 0 0 1 3999999\n2\n\2\1",
        "aag 0 0 0 4294967295 0\n0\n",         "aag 0 0 0 0 0 0 0 1\n4294967295\n0\n",
        "aig 2147483647 2147483647 0 1 0\n2\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_auto(mx_task) task = {0};
        cr_expect_not(mx_task_read(&task, sources[i], strlen(sources[i]), NULL));
        cr_expect(task.script->terms->symbols->len == 0 && task.script->terms->count < 8, "%s",
                  sources[i]);
    }
}

#define COUNTER                                                                                    \
    "(declare-fun x () (_ BitVec 2)) (declare-fun y () (_ BitVec 2)) (declare-fun up () Bool)\n"   \
    "(define-fun v () (_ BitVec 2) (! x :next y)) (define-fun i () Bool (! (= x #b00) :init "      \
    "true))\n"
#define PROPERTY(term, annotation)                                                                 \
    "(define-fun |" annotation "| () Bool (! " term " " annotation "))\n"
#define CLIMBS PROPERTY("(= y (ite (and up (bvult x #b10)) (bvadd x #b01) x))", ":trans true")

Test(vmt, properties_are_violated_in_file_order)
{
    expect_verdicts(COUNTER CLIMBS PROPERTY("(bvult x #b11)", ":invar-property 7")
                        PROPERTY("(bvult x #b10)", ":invar-property 2")
                            PROPERTY("(= x #b10)", ":live-property 0") "(assert true)",
                    "invar-property-7- invar-property-2+ live-property-0+", ALL);
}

Test(vmt, liveness_is_eventually_always)
{
    expect_verdicts(COUNTER PROPERTY("(= y #b01)", ":trans true")
                        PROPERTY("(= x #b01)", ":live-property 0"),
                    "live-property-0-", ALL);
    expect_verdicts(COUNTER PROPERTY("(= y (bvnot x))", ":trans true")
                        PROPERTY("(= x #b00)", ":live-property 0"),
                    "live-property-0+", ALL);
}

Test(vmt, inputs_change_and_functions_do_not)
{
    expect_verdicts(
        COUNTER PROPERTY("(= y (ite (= up (= x #b00)) (bvadd x #b01) x))", ":trans true")
            PROPERTY("(distinct x #b10)", ":invar-property 0"),
        "invar-property-0+", ALL);
    g_autoptr(GString) source = g_string_new(
        "(declare-sort S 0) (declare-fun f (Bool) Bool) (declare-fun s () S)" COUNTER PROPERTY(
            "(= y (ite (= (f true) (= x #b00)) (bvadd x #b01) x))", ":trans true")
            PROPERTY("(distinct x #b10)", ":invar-property 0"));
    g_autoptr(GString) written = convert(source, "json");
    for (const GString **task = (const GString *[]){source, written, NULL}; *task; task++) {
        g_autoptr(json_t) result = decide(*task, 0, mx_run_kind, 8);
        cr_expect_str_eq(mx_wire_text(result, "verdict"), "unreachable");
    }
}

Test(vmt, annotations_count_at_any_depth_and_add_up)
{
    expect_verdicts(
        "(define-fun early () Bool true) (declare-const r Real) (declare-const |r'| Real)"
        "(define-fun all () Bool (let ((now (! r :named n :next r')))"
        " (or (! (>= now 0) :init true) (! (<= now (to_real (/ 1 2))) :init true)"
        " (! (>= r' now) :trans true) (! (<= r' now) :trans true :predicate true)"
        " (! (<= 0 now 0.5) :invar-property 0) (! (< now 0.5) :invar-property 1))))",
        "invar-property-0- invar-property-1+", "");
}

#define IS(value) "(= x #b" #value ")"

/* x goes 0, 1, 2, 3, 0 and so on. */
Test(vmt, temporal_operators_have_their_meaning)
{
    const char *const cases[][2] = {
        {"(ltl.G (ltl.F " IS(11) "))", "-"},
        {"(ltl.F (ltl.G " IS(11) "))", "+"},
        {"(ltl.X (and " IS(01) " (ltl.X " IS(10) ")))", "-"},
        {"(ltl.U " IS(00) " " IS(10) ")", "+"},
        {"(ltl.R " IS(01) " (bvult x #b10))", "-"},
        {"(ltl.V " IS(10) " (bvult x #b10))", "+"},
        {"(ltl.G (=> " IS(00) " (ltl.Y " IS(11) ")))", "+"},
        {"(ltl.G (=> " IS(00) " (ltl.Z " IS(11) ")))", "-"},
        {"(ltl.G (= (ltl.O " IS(01) ") (not (ltl.H " IS(00) "))))", "-"},
        {"(ltl.G (ltl.S (bvult x #b11) " IS(00) "))", "+"},
        {"(ltl.X (ltl.T " IS(01) " " IS(01) "))", "-"},
        {"(ltl.X (ltl.T false " IS(01) "))", "+"},
        {"(ite up (ltl.F up) (ltl.X (distinct x y)))", "-"},
        {"(xor (ltl.F up) (ltl.G (not up)))", "-"},
        {"up", "+"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source =
            g_strdup_printf(COUNTER PROPERTY("(= y (bvadd x #b01))", ":trans true")
                                PROPERTY("(distinct x #b11)", ":invar-property 0")
                                    PROPERTY("%s", ":ltl-property 3"),
                            cases[i][0]);
        g_autofree char *expected =
            g_strdup_printf("invar-property-0+ ltl-property-3%s", cases[i][1]);
        expect_verdicts(source, expected, ALL);
    }
}

Test(vmt, nothing_is_ignored)
{
    REFUSES(COUNTER "(define-fun p () Bool (! (ltl.G up) :init true))", "3:37",
            "only :ltl-property");
    REFUSES(COUNTER "(define-fun p () Bool (! (= x (ite (ltl.F up) x y)) :ltl-property 0))", "3:53",
            "only under Boolean");
    REFUSES(COUNTER "(define-fun p () Bool (! (ltl.U up) :ltl-property 0))", "3:26", "2 operands");
    REFUSES(COUNTER "(define-fun p () Bool (! up :invar true))", "3:29", ":invar is not supported");
    REFUSES(COUNTER "(assert up)", "3:1", "nothing but true");
    REFUSES(COUNTER "(define-fun p () Bool (! up :init false))", "3:35", "expected :init true");
    REFUSES(COUNTER "(define-fun p () Bool (! up :trans))", "3:29", "needs a value");
    REFUSES(COUNTER "(define-fun p ((q Bool)) Bool (! q :init true))", "3:36", "parameters");
    REFUSES(COUNTER "(define-fun p () Bool (! (= x y) :invar-property 0))", "3:34",
            "next variable");
    REFUSES(COUNTER "(define-fun p () Bool (! up :next y))", "3:35", "sort mismatch");
    REFUSES(COUNTER "(define-fun p () Bool (! up :next up))", "3:29", "two declared variables");
    REFUSES(COUNTER "(define-fun p () Bool (= x (! y :next x)))", "3:33", "already linked");
    REFUSES(COUNTER "(define-fun p () Bool (= x (! x :init true)))", "3:33", "sort mismatch");
    REFUSES(COUNTER "(define-fun p () Bool (! up :live-property 1 :live-property 1))", "3:61",
            "two properties");
}

Test(formats, content_tells_the_format)
{
    const char *const cases[][2] = {
        {"; aag (! x :next y)\n1 sort bitvec 1", "btor2"},
        {"\naag 0 0 0 0 0", "aiger"},
        {"; (define-system\n(set-info :source |(define-system|)" COUNTER, "vmt"},
        {"(define-const c Bool (! true :init true)) (define-system s)", "moxi"},
        {"(define-sistem s :init (! true :named n))", "moxi"},
        {"; 1 (! x :next y)", "moxi"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(mx_task) task = {0};
        mx_task_read(&task, cases[i][0], strlen(cases[i][0]), NULL);
        cr_expect_str_eq(task.format->name, cases[i][1], "%s", cases[i][0]);
    }
}

static GString *example(const char *name)
{
    g_autofree char *path = g_strconcat(PROJECT "/examples/hardware/", name, NULL), *text = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(path, &text, &length, NULL));
    return g_string_new_len(text, (gssize)length);
}

Test(formats, examples_are_right_and_their_prefixes_safe)
{
    const char *const cases[][2] = {{"counter.btor2", "ten+ odd-"},
                                    {"counter.aig", "ten+ odd-"},
                                    {"arbiter.aag", "both_granted- starves+"},
                                    {"timer.vmt", "invar-property-0- live-property-1+"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) source = example(cases[i][0]);
        g_autofree char *actual = verdicts(source);
        cr_expect_str_eq(actual, cases[i][1]);
        const char *symbols = memmem(source->str, source->len, "i0 enable", 9);
        for (size_t length = 0; length < source->len; length++) {
            g_autofree char *prefix = g_malloc0(length + 1);
            memcpy(prefix, source->str, length);
            g_auto(mx_task) task = {0};
            bool is_read = mx_task_read(&task, prefix, length, NULL);
            cr_assert(is_read || (*task.fault.message && task.fault.offset <= length));
            /* A binary file is whole only once its gates are. */
            cr_assert_not(is_read && length && symbols && source->str + length < symbols);
        }
    }
}

Test(formats, nothing_recurses_over_a_deep_chain)
{
    enum { DEPTH = 100000 };
    g_autoptr(GString) source = g_string_new("");
    g_string_printf(source, "aag %d 2 0 1 %d\n2\n4\n%d\n", DEPTH + 2, DEPTH, 2 * DEPTH + 4);
    for (int gate = DEPTH + 2; gate > 2; gate--)
        g_string_append_printf(source, "%d %d %d\n", 2 * gate, 2 * gate - 1, gate % 2 ? 2 : 4);
    for (const char **to = (const char *[]){"btor2", "json", "btor2", "aig", NULL}; *to; to++) {
        GString *written = convert(source, *to);
        g_string_free(source, TRUE);
        source = written;
    }
    g_auto(mx_task) task = {0};
    read_bytes(&task, source);
    cr_expect_eq(task.design->inputs->len, 2);
}
