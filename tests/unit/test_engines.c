/* Each command and theory, with a reachable and an unreachable query, on every engine. */
#include "support.h"

#include <criterion/parameterized.h>
#include <string.h>

#define ASK(hit, miss)                                                                             \
    "(check-system s :reachable (h " hit ") :reachable (m " miss                                   \
    ") :query (hit (h)) :query (miss (m)))"
#define UP                                                                                         \
    "(define-system s :input ((go Bool)) :output ((x Int)) :init (= x 0) :trans (= x' (ite go (+ " \
    "x 1) x)))"
#define DELAY                                                                                      \
    "(define-system d :input ((i Int)) :output ((o Int)) :local ((m Int)) :init (= m 0) :trans "   \
    "(= m' i) :inv (= o m))"

/* Query 0 is reachable in `length` transitions, and query 1 is unreachable. */
static const struct {
    const char *name;
    int length;
    const char *not_for; /* an engine that does not support it, and may give up */
    const char *source;
} tasks[] = {
    {"Booleans", 2, "",
     "(define-system s :output ((a Bool) (b Bool)) :init (not (or a b)) :trans (and a' (= b' "
     "a)))" ASK("b", "(and b (not a))")},
    {"QF_BV", 3, "",
     "(set-logic QF_BV)(define-system s :output ((w (_ BitVec 8))) :init (= w #x03) :trans (= w' "
     "(bvmul w #x03)))" ASK("(= w #x51)", "(= w #x00)")},
    {"QF_ABV, small", 2, "",
     "(set-logic QF_ABV)(define-sort T () (Array (_ BitVec 2) (_ BitVec 2)))(define-system s "
     ":input ((i (_ BitVec 2))) :output ((a T))"
     " :init (= a ((as const T) #b00)) :trans (= a' (store a i #b01)))" ASK(
         "(= #b01 (select a #b00) (select a #b11))", "(= (select a #b10) #b10)")},
    {"QF_ABV, large", 1, "",
     "(set-logic QF_ABV)(define-system s :input ((v (_ BitVec 8))) :output ((a (Array (_ BitVec "
     "32) (_ BitVec 8))))"
     " :init (= #x00 (select a #x00000000) (select a #x00000001)) :trans (= a' (store a #x00000001 "
     "v)))" ASK("(= (select a #x00000001) #x07)", "(= (select a #x00000000) #x07)")},
    {"QF_LIA", 2, "",
     "(set-logic QF_LIA)(define-system s :output ((x Int)) :init (= x 0) :trans (= x' (+ x "
     "18446744073709551616)))" ASK("(= x 36893488147419103232)", "(< x 0)")},
    {"QF_LRA", 3, "",
     "(set-logic QF_LRA)(define-system s :input ((d Real)) :output ((x Real)) :init (= x 0) :inv "
     "(< 0 d (/ 1 3)) :trans (= x' (+ x d)))" ASK("(= x 0.9)", "(< x 0)")},
    {"QF_NIA", 2, "spacer",
     "(set-logic QF_NIA)(define-system s :output ((x Int)) :init (<= 2 x 3) :trans (= x' (* x "
     "x)))" ASK("(= x 81)", "(< x 0)")},
    {"QF_NRA", 1, "spacer",
     "(set-logic QF_NRA)(define-system s :output ((x Real)) :init (= x 1.5) :trans (= x' (* x "
     "x)))" ASK("(= x 2.25)", "(< x 0)")},
    {"irrational values", 1, "spacer ic3",
     "(define-system s :input ((r Real)) :output ((x Real)) :init (= x 0) :trans (= x' (* r "
     "r)))" ASK("(= x 2)", "(< x 0)")},
    {"a mixture", 2, "spacer",
     "(define-system s :output ((n Int) (r Real) (w (_ BitVec 2))) :init (and (= n 0) (= r 0) (= w "
     "#b00))"
     " :trans (and (= n' (+ n 1)) (= r' (/ (to_real n') 2)) (= w' (bvadd w #b01))))" ASK(
         "(and (= r 1) (= w #b10))", "(< n 0)")},
    {"division by zero", 1, "spacer",
     "(define-system s :output ((x Int)) :init (= x 0) :trans (= x' (div 7 0)))" ASK(
         "(= x 5)", "(and (distinct x 0) (distinct x (div 7 0)))")},
    {"declared functions", 2, "spacer",
     "(declare-fun f (Int Bool) Int)(define-system s :output ((n Int) (y Int)) :init (and (= n 0) "
     "(= y (f 0 true)))"
     " :trans (and (= n' (+ n 1)) (= y' (f n' true))))" ASK("(and (= n 2) (= y 9))",
                                                            "(distinct y (f n true))")},
    {"declared sorts", 1, "spacer ic3",
     "(declare-sort U 0)(declare-const c U)(declare-fun f (U) U)"
     "(define-system s :output ((u U) (v U)) :init (= u v c) :trans (and (= u' (f u)) (= v' (f "
     "v))))" ASK("(distinct u c)", "(distinct u v)")},
    {"enumerations", 2, "",
     "(declare-enum-sort E (a b c))(define-system s :input ((i E)) :output ((e E)) :init (= e a) "
     ":trans (= e' (ite (= e a) b i)))" ASK("(= e c)", "(distinct e a b c)")},
    {"records", 2, "",
     "(declare-datatype Pair (par (A B) ((pair (left A) (right B)))))(define-system s :output ((p "
     "(Pair Int Bool)))"
     " :init (= p (pair 0 true)) :trans (= p' (pair (+ (left p) 1) (not (right p)))))" ASK(
         "(= p (pair 2 true))", "(< (left p) 0)")},
    {"recursive datatypes", 2, "spacer ic3",
     "(declare-datatypes ((List 1)) ((par (T) ((nil) (cons (head T) (tail (List T)))))))"
     "(define-system s :input ((i Int)) :output ((l (List Int))) :init (= l (cons 1 (as nil (List "
     "Int)))) :trans (= l' (cons i l)))" ASK(
         "(and (= (head l) 7) (match (tail l) ((nil false) ((cons h t) (= h 8)))))",
         "((_ is nil) l)")},
    {"mutual datatypes", 1, "spacer ic3",
     "(declare-datatypes ((Tree 0) (Forest 0)) (((node (kids Forest))) ((none) (more (first Tree) "
     "(rest Forest)))))"
     "(define-system s :output ((t Tree) (old Tree)) :init (and (= t (node none)) (distinct t "
     "old)) :trans (and (= t' (node (more t none))) (= old' t)))" ASK("((_ is more) (kids t))",
                                                                      "(= t old)")},
    {"a selector of another constructor", 0, "spacer ic3",
     "(declare-datatype Maybe ((no) (yes (it Int))))(define-system s)" ASK("(= (it no) 4)",
                                                                           "(= (it (yes 3)) 4)")},
    {"definitions", 2, "",
     "(define-sort Table (K V) (Array K V))(define-sort N () Int)(define-const two N 2)(define-fun "
     "twice ((x N)) N (* two x))"
     "(define-system s :output ((x N) (t (Table N Bool))) :init (= x 1) :trans (= x' (twice "
     "x)))" ASK("(= x (twice two))", "(< x 1)")},
    {"rigid constants", 2, "",
     "(declare-const k Int)(define-system s :output ((x Int) (y Int)) :init (and (= x 0) (= y k)) "
     ":inv (< 0 k 3) :trans (and (= x' (+ x k)) (= y' y)))" ASK("(= x 4)", "(distinct y k)")},
    {"subsystems", 4, "",
     DELAY "(define-system two :input ((i Int)) :output ((o Int)) :local ((m Int)) :subsys (a (d i "
           "m)) :subsys (b (d m o)))"
           "(define-system s :input ((i Int)) :output ((o Int)) :local ((m Int)) :inv (>= i 0) "
           ":subsys (a (two i m)) :subsys (b (two m o)))" ASK("(= o 5)", "(< o 0)")},
    {"assumptions", 3, "",
     UP "(check-system s :assumption (rest (not (and go go'))) :assumption (idle (not go)) "
        ":reachable (two (= x 2)) :reachable (moved (> x 0)) :query (hit (rest two)) :query (miss "
        "(idle moved)))"},
    {"current", 1, "",
     UP "(check-system s :current (late (= x 10)) :reachable (h (= x 11)) :reachable (m (< x 10)) "
        ":query (hit (late h)) :query (miss (late m)))"},
    {"several goals", 2, "",
     UP "(check-system s :reachable (zero (= x 0)) :reachable (two (= x 2)) :reachable (m (< x 0)) "
        ":assumption (small (< (- 3) x 4)) :query (hit (two zero)) :query (miss (small two m)))"},
    {"primed goals", 2, "", UP ASK("(and (= x 1) (= x' 2))", "(< x' x)")},
    {"several checks", 1, "",
     UP "(check-system s :output ((y Int)) :reachable (g (= y 1)) :query (q (g)))(check-system s "
        ":reachable (g (< x 0)) :query (q (g)))"},
    {"a dead end", 2, "",
     "(define-system s :output ((x Int) (fuel Int)) :init (and (= x 0) (= fuel 2)) :trans (and (> "
     "fuel 0) (= fuel' (- fuel 1)) (= x' (+ x 1))))" ASK("(= x 2)", "(< fuel 0)")},
    {"no initial state", 0, "",
     UP "(check-system s :current (none (< 0 x 1)) :query (hit ()) :query (miss (none)))"},
};

typedef struct {
    size_t task;
} task_number;

ParameterizedTestParameters(engines, decide)
{
    static task_number numbers[G_N_ELEMENTS(tasks)];
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++)
        numbers[i].task = i;
    return cr_make_param_array(task_number, numbers, G_N_ELEMENTS(numbers));
}

/* The tasks that engines which store states must decide. */
static const char *const circuits[] = {"Booleans", "QF_BV", "QF_ABV, small", "enumerations", NULL};

ParameterizedTest(task_number *number, engines, decide)
{
    for (const mx_engine *engine = mx_engines; engine->name; engine++) {
        const char *source = tasks[number->task].source, *name = tasks[number->task].name;
        if (strstr(tasks[number->task].not_for, engine->name))
            continue;
        g_autoptr(json_t) hit = run_engine(source, 0, engine->run, 12);
        if (engine->stores_states && !g_strv_contains(circuits, name)) {
            cr_expect(mx_wire_is(hit, "reason", "unsupported") ||
                          mx_wire_is(hit, "verdict", "reachable"),
                      "%s by %s", name, engine->name);
            continue;
        }
        g_autoptr(json_t) miss =
            run_engine(source, 1, engine->run, engine->stores_states ? -1 : 12);
        cr_expect(mx_wire_is(hit, "verdict", "reachable"), "%s by %s: %s", name, engine->name,
                  mx_wire_text(hit, "detail"));
        if (engine->proves) {
            cr_expect(mx_wire_is(miss, "verdict", "unreachable"), "%s by %s: %s", name,
                      engine->name, mx_wire_text(miss, "detail"));
        } else {
            cr_expect(trace_length(hit) == tasks[number->task].length, "%s: %d", name,
                      trace_length(hit));
            cr_expect(mx_wire_is(miss, "reason", "bound") &&
                          mx_wire_integer(miss, "safe_depth") == 12,
                      "%s", name);
        }
    }
}

Test(engines, no_trace_is_longer_than_the_bound)
{
    const char *sources[] = {UP ASK("(= x 9)", "false"),
                             "(define-system s :output ((n (_ BitVec 4))) :init (= n #x0) :trans "
                             "(= n' (bvadd n #x1)))" ASK("(= n #x9)", "false")};
    for (const mx_engine *engine = mx_engines; engine->name; engine++) {
        for (size_t i = engine->stores_states; i < G_N_ELEMENTS(sources); i++) {
            g_autoptr(json_t) short_of = run_engine(sources[i], 0, engine->run, 8);
            g_autoptr(json_t) enough = run_engine(sources[i], 0, engine->run, 9);
            cr_expect(mx_wire_is(short_of, "reason", "bound") &&
                          mx_wire_integer(short_of, "safe_depth") == 8,
                      "%s", engine->name);
            cr_expect(mx_wire_is(enough, "verdict", "reachable"), "%s", engine->name);
        }
    }
}

static void expect_trace(const char *source, const char *expected)
{
    g_autoptr(json_t) result = run_engine(source, 0, mx_run_bmc, 5);
    g_autoptr(json_t) wanted = json_loads(expected, 0, NULL);
    const char *key = NULL;
    const json_t *value = NULL, *trace = json_object_get(result, "trace");
    g_autofree char *text = mx_wire_dump(result);
    cr_assert(wanted, "%s", expected);
    json_object_foreach(wanted, key, value)
        cr_expect(json_equal(value, json_object_get(trace, key)), "%s", text);
}

Test(engines, a_trace_has_every_name_and_exact_values)
{
    expect_trace("(declare-const k Real)(declare-const unused Bool)" DELAY
                 "(define-system s :input ((i Int)) :output ((o Int)) :local ((|a.m| Int)) :inv "
                 "(and (= i (- 3)) (= a.m 1)) :subsys (a (d i o)))"
                 "(check-system s :output ((i Int)) :reachable (g (and (< i 0) (= (* 3 k) (- 1)))) "
                 ":query (q (g)))",
                 "{\"states\": [{\"i~\": \"(- 3)\", \"i\": \"0\", \"a.m\": \"1\", \"a.m~\": \"0\"},"
                 "  {\"i~\": \"(- 3)\", \"i\": \"(- 3)\", \"a.m\": \"1\", \"a.m~\": \"(- 3)\"}],"
                 " \"loop\": null, \"constants\": {\"k\": \"(- (/ 1.0 3.0))\", \"unused\": "
                 "\"false\"}, \"functions\": []}");
    expect_trace(
        "(declare-fun f (Int) Bool)(define-system s :output ((a (Array Int Int)) (x Real))"
        " :init (and (= a (store ((as const (Array Int Int)) 1) 2 3)) (= (* x x) 2) (> x 0)))" ASK(
            "(f 4)", "false"),
        "{\"states\": [{\"a\": \"(store ((as const (Array Int Int)) 1) 2 3)\", \"x\": \"(root-obj "
        "(+ (^ x 2) (- 2)) 2)\"}],"
        " \"functions\": [\"(define-fun f ((x!0 Int)) Bool (ite (= x!0 4) true false))\"]}");
    expect_trace("(define-system s)" ASK("(= (mod 5 0) 8)", "false"),
                 "{\"functions\": [\"(define-fun mod0 ((x!0 Int)) Int (ite (= x!0 5) 8 0))\"]}");
}

Test(engines, constant_bits_prove_what_induction_alone_would_need_128_steps_for)
{
    g_autoptr(json_t) result =
        run_engine("(define-system s :output ((n (_ BitVec 8))) :init (= n #x00) :trans (= n' "
                   "(bvadd n #x02)))" ASK("true", "(= n #x4d)"),
                   1, mx_run_kind, 1);
    cr_expect_str_eq(mx_wire_text(json_object_get(result, "certificate"), "invariant"),
                     "(= ((_ extract 0 0) n) #b0)");
}

#define STUCK(inputs)                                                                              \
    "(define-system s :input (" inputs                                                             \
    ") :output ((x Int)) :init (= x 0) :trans (= x' (ite (= x 5) (ite (> x' x) 6 5) 0)))" ASK(     \
        "true", "(= x 6)")

Test(engines, kind_uses_simple_paths_only_where_it_needs_them)
{
    g_autoptr(json_t) plain = run_engine(UP ASK("true", "(< x 0)"), 1, mx_run_kind, 5);
    g_autoptr(json_t) stuck = run_engine(STUCK(""), 1, mx_run_kind, 5);
    g_autoptr(json_t) with_input = run_engine(STUCK("(noise Int)"), 1, mx_run_kind, 5);
    cr_expect(json_is_false(json_object_get(json_object_get(plain, "certificate"), "simple_path")));
    cr_expect(json_is_true(json_object_get(json_object_get(stuck, "certificate"), "simple_path")));
    cr_expect(mx_wire_is(with_input, "verdict", "unreachable"));
}
