#include "support.h"

#include "engine/model/smtlib.h"

#include <string.h>

#define SYSTEM "(define-system s :input ((b Bool)) :output ((x Int) (r Real) (w (_ BitVec 4)))"
#define INIT(term) SYSTEM " :init " term ")"
#define JSON_INIT(term)                                                                            \
    "[{\"command\": \"define-system\", \"symbol\": \"s\",\n \"init\": " term "}]"

static void expect_refusal(const char *source, size_t length, size_t offset, const char *words)
{
    g_auto(mx_task) task = {0};
    cr_assert(!mx_task_read(&task, source, length, NULL), "accepted: %.300s", source);
    cr_expect(strstr(task.fault.message, words), "\"%s\" lacks \"%s\"", task.fault.message, words);
    cr_expect(offset == SIZE_MAX || task.fault.offset == offset, "%s: at \"%.30s\"", words,
              task.source + task.fault.offset);
}

Test(read, refusals_name_the_cause_and_the_place)
{
    /* A backquote marks the place. */
    static const char *const cases[][2] = {
        {"(set-logic QF_BV)`)", "closes nothing"},
        {"`(define-system s :init (and true)", "still open"},
        {"(declare-const `|a Int)", "no closing bar"},
        {"(set-info :source `\"a)", "no closing quote"},
        {"(declare-const a`[0] Int)", "needs bars"},
        {"(declare-const `a\xff Int)", "UTF-8"},
        {"(`assert true)", "unknown command 'assert'"},
        {"`:query", "outside any command"},
        {"`(declare-const a)", "expected (declare-const name sort)"},
        {"(set-logic `QF_FP)", "unsupported logic"},
        {"(set-logic QF_BV)(declare-const a `Int)", "QF_BV has no sort Int"},
        {"(set-logic QF_LIA)(define-const a Bool (= `#b1 #b1))", "no bit-vectors"},
        {"(declare-const a `Word)", "unknown sort 'Word'"},
        {"(declare-const a `(Array Int))", "takes 2 parameters"},
        {"(declare-const a (_ BitVec `0))", "at least one bit"},
        {"(declare-const a (_ BitVec `65537))", "past the limit"},
        {"(declare-const a Int)(declare-fun `a () Int)", "already declared"},
        {"(declare-enum-sort E (a `a))", "already declared"},
        {"(declare-enum-sort E `())", "values or constructors"},
        {"(define-fun f ((a Int)) Int (`f a))", "unknown function 'f'"},
        {"(define-fun f ((a Int)) Bool `a)", "expected Bool, but this is Int"},
        {"`(declare-datatype D ((c (f D))))", "has no value"},
        {"(declare-datatypes ((D 1)) (`((c))))", "declared with 1 parameters"},
        {"(declare-datatype L (par (T) ((nil) (one (it T)))))(define-const a Bool (= `nil nil))",
         "write (as nil SORT)"},
        {"(declare-datatype D ((a) (b)))(define-const c Int (match a `((a 1))))",
         "leave out a constructor"},
        {"(declare-datatype D ((a (f Int))))(define-const c Int (f `1))", "expected D"},
        {INIT("(= x `y)"), "unknown symbol 'y'"},
        {INIT("(= `x' 0)"), ":init speaks of one state"},
        {SYSTEM " :trans (= `x'' 0))", "one prime"},
        {"(declare-const k Int)" SYSTEM " :trans (= `k' 0))", "takes no prime"},
        {INIT("(= r `x)"), "to_real"},
        {INIT("(= w (bvadd w `#x00))"), "expected (_ BitVec 4), but this is (_ BitVec 8)"},
        {INIT("(= w (`(_ extract 4 1) w))"), "cannot extract"},
        {INIT("(= w (`(_ repeat 20000) w))"), "past the limit"},
        {INIT("(= w `#b12)"), "no bit-vector"},
        {INIT("(= r `1e99999)"), "exponent"},
        {INIT("(= x `1x)"), "no number"},
        {INIT("`(ite b b)"), "takes 3 operands, not 2"},
        {INIT("(and `(b) b)"), "here are none"},
        {INIT("`(forall ((y Int)) b)"), "forall"},
        {INIT("`(exists ((y Int)) b)"), "exists"},
        {INIT("(let ((a b) (`a b)) a)"), "bound twice"},
        {INIT("(and (let ((a b)) a) `a)"), "unknown symbol"},
        {INIT("`x"), "expected Bool"},
        {INIT("b `:init b"), "given twice"},
        {INIT("b `:invariant b"), "no attribute :invariant"},
        {SYSTEM " `:init)", "no value"},
        {SYSTEM " :local ((`x Int)))", "declared twice"},
        {SYSTEM " :subsys (i (`s b x r w)))", "cannot contain itself"},
        {SYSTEM " :subsys (i (`t)))", "unknown system"},
        {SYSTEM ")(define-system t :subsys (i `(s)))", "takes 4 arguments"},
        {"(define-system s :input ((a Int)))(define-system t :local ((b Bool)) :subsys (i (s `b)))",
         "expected Int"},
        {SYSTEM ")(check-system s :output `((x Int)))", "has 3 output variables, not 1"},
        {SYSTEM ")(check-system s :input ((c `Int)))", "expected Bool"},
        {SYSTEM ")(check-system s :input ((c Bool)) :reachable (g `b))", "unknown symbol 'b'"},
        {SYSTEM ")(check-system s :query (q (`g)))", "no condition 'g'"},
        {SYSTEM ")(check-system s :current (c b) :current (d b) :query (q (c `d)))",
         "only one :current"},
        {SYSTEM ")(check-system s :assumption (a b) :reachable (`a b))", "two conditions"},
        {"`{\"command\": \"exit\"}", "array of commands"},
        {"[{\"command\": \"exit\"} `{}]", "invalid JSON"},
        {"[{\"command\": \"exit\"`", "invalid JSON"},
        {"[{\"command\": `\"push\"}]", "no command \"push\""},
        {"[`{\"command\": \"set-logic\"}]", "lacks the key \"logic\""},
        {JSON_INIT("{\"identifier\": \"true\", `\"argz\": []}"), "unknown key \"argz\""},
        {JSON_INIT("{\"identifier\": \"true\", `\"identifier\": \"false\"}"), "repeated"},
        {JSON_INIT("{\"identifier\": `\"y\"}"), "unknown symbol 'y'"},
        {JSON_INIT("{\"identifier\": `\"a\\u0000\"}"), "NUL"},
        {JSON_INIT("{\"identifier\": \"not\", \"args\": [{\"identifier\": `5}]}"), "expected Bool"},
        {JSON_INIT("`null"), "expected a JSON object"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) source = g_string_new(cases[i][0]);
        size_t offset = strcspn(source->str, "`");
        g_string_erase(source, (gssize)offset, 1);
        expect_refusal(source->str, source->len, offset, cases[i][1]);
    }
    expect_refusal("(\0d\0e\0f\0", 8, 1, "UTF-8");
}

Test(read, places_count_characters_and_every_kind_of_line_end)
{
    const char *source = "a\r\nb\rc\n\xc3\xa9\tx";
    mx_place place = {0};
    mx_place_move(&place, source, (uint32_t)strlen(source) - 1);
    cr_expect(place.line == 4 && place.column == 3, "%u:%u", place.line, place.column);
    mx_place_move(&place, source, 3);
    cr_expect(place.line == 2 && place.column == 1);
}

static char *transition_of(const char *source)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    const mx_system *system = task.script->systems->pdata[0];
    GString *text = g_string_new("");
    mx_write_term(text, &(mx_style){.terms = task.script->terms}, system->formulas[MX_TRANS].term);
    return g_string_free(text, FALSE);
}

#define TRANS(term) SYSTEM " :local ((|a b| Int)) :trans " term ")"
#define JSON_TRANS(term)                                                                           \
    "[{}, {\"values\": {\"identifier\": \"Real\"}, \"symbol\": \"k\", \"command\": "               \
    "\"declare-const\"},"                                                                          \
    "{\"command\": \"declare-sort\", \"symbol\": \"S\", \"arity\": \"0\"},"                        \
    "{\"command\": \"define-fun\", \"symbol\": \"c\", \"input\": [], \"body\": {\"identifier\": "  \
    "7},"                                                                                          \
    " \"output\": {\"identifier\": {\"symbol\": \"Int\"}}},"                                       \
    "{\"trans\": " term ", \"command\": \"define-system\", \"symbol\": \"s\","                     \
    " \"local\": [{\"sort\": {\"identifier\": \"Int\"}, \"symbol\": \"|a b|\"}]}]"
#define JSON_EQUAL(a, b) JSON_TRANS("{\"args\": [" a ", " b "], \"identifier\": \"=\"}")
#define ID(text) "{\"identifier\": " text "}"

Test(read, files_as_they_really_come)
{
    static const char *const cases[][2] = {
        {TRANS("(= x\u2019 x)"), "(= x' x)"},
        {"\uFEFF; caf\xe9\r\n" TRANS("\t(=\r\nx'\u00a0x) ; \u2200\r"), "(= x' x)"},
        {"(set-info :source |a\nb|)(set-option :x \"\"\")\")(exit)" TRANS("(= |x|' |x|)"),
         "(= x' x)"},
        {TRANS("(= |a b|' |a b'|)"), "(= |a b|' |a b|')"},
        {TRANS("(= |a b\u2019| 1)"), "(= |a b|' 1)"},
        {TRANS("((= x' x))"), "(= x' x)"},
        {TRANS("(! b :named n)"), "b"},
        {TRANS("(= r -5)"), "(= r (- 5.0))"},
        {TRANS("(= r (ite b (- 1) (* 2 3)))"), "(= r (ite b (- 1.0) (* 2.0 3.0)))"},
        {TRANS("(let ((n 2)) (< n r 0.050))"), "(and (< 2.0 r) (< r (/ 1.0 20.0)))"},
        {TRANS("(= (_ bv5 4) #xA #xa)"), "(and (= #b0101 #b1010) (= #b1010 #b1010))"},
        {TRANS("(or (and) (and b))"), "(or true b)"},
        {TRANS("(let ((x b) (b x)) (and x (= b 1)))"), "(and b (= x 1))"},
        {"(declare-enum-sort Op (load store))" SYSTEM
         " :local ((m (Array Op Op))) :trans (= m' (store m load store)))",
         "(= m' (store m load store))"},
        {"(declare-const x Bool)" TRANS("(= x 1)"), "(= x 1)"},
        {SYSTEM " :local ((ite Bool)) :trans (ite ite b b))", "(ite ite b b)"},
        {"\uFEFF\r\n" JSON_EQUAL(ID("\"|a b|'\""), ID("\"c\"")), "(= |a b|' 7)"},
        {JSON_EQUAL(ID("\"k\""), ID("\"1e-05\"")), "(= k (/ 1.0 100000.0))"},
        {JSON_EQUAL(ID("\"a b\""), ID("36893488147419103233")), "(= |a b| 36893488147419103233)"},
        {JSON_EQUAL(ID("\"#x5\""), ID("{\"symbol\": \"bv5\", \"indices\": [4]}")),
         "(= #b0101 #b0101)"},
        {JSON_TRANS("{\"identifier\": {\"symbol\": \"let\", \"binders\": [{\"symbol\": \"t\", "
                    "\"term\": " ID("\"false\"") "}]}, \"args\": [" ID("\"t\"") "]}"),
         "false"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = transition_of(cases[i][0]);
        cr_expect_str_eq(text, cases[i][1]);
    }
}

static char *nested(const char *start, const char *open, const char *middle, const char *close,
                    const char *end)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < 100000; i++)
        g_string_append(text, open);
    g_string_append(text, middle);
    for (int i = 0; i < 100000; i++)
        g_string_append(text, close);
    return g_string_free(g_string_append(text, end), FALSE);
}

Test(read, depth_costs_no_stack)
{
    g_autofree char *text =
        nested("(define-system s :local ((b Bool)) :trans ", "(let ((b (= b' b))) ", "b", ")", ")");
    g_autofree char *json =
        nested("[{\"command\": \"define-system\", \"symbol\": \"s\", \"local\": [{\"symbol\": "
               "\"b\", \"sort\": " ID("\"Bool\"") "}], \"trans\": ",
               "{\"identifier\": {\"binders\": [{\"symbol\": \"b\", \"term\": {\"identifier\": "
               "\"=\", \"args\": [" ID("\"b'\"") "," ID("\"b\"") "]}}]}, \"args\": [",
               ID("\"b\""), "]}", "}]");
    g_autofree char *expected = nested("", "(= b' ", "b", ")", "");
    g_autofree char *from_text = transition_of(text);
    g_autofree char *from_json = transition_of(json);
    cr_expect(!strcmp(from_text, expected));
    cr_expect(!strcmp(from_json, expected));
}

Test(read, exponential_growth_is_refused)
{
    /* `#` is a definition's number, and `@` the one before. */
    static const char *const cases[][4] = {
        {"(define-system s0 :local ((b Bool)))",
         "(define-system s# :subsys (a (s@)) :subsys (b (s@)))", "(check-system s40)",
         "variables and instances"},
        {"(define-fun f0 ((x Int)) Int (* x x))", "(define-fun f# ((x Int)) Int (f@ (f@ x)))", "",
         "terms"},
        {"(define-sort S0 () Int)", "(define-sort S# () (Array S@ S@))", "", "bytes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) source = g_string_new(cases[i][0]);
        for (int n = 1; n <= 40; n++)
            for (const char *at = cases[i][1]; *at; at++)
                g_string_append_printf(source, strchr("#@", *at) ? "%d" : "%c",
                                       *at == '#'   ? n
                                       : *at == '@' ? n - 1
                                                    : *at);
        g_string_append(source, cases[i][2]);
        expect_refusal(source->str, source->len, SIZE_MAX, cases[i][3]);
    }
}
