/* Each pass finds what it is for. That they keep verdicts and evidence is for test_random.c. */
#include "support.h"

#include "engine/pass/cone.h"
#include "engine/pass/constants.h"
#include "engine/pass/equivalences.h"
#include "engine/pass/extract.h"
#include "engine/pass/traps.h"

typedef struct {
    uint32_t latches, inputs;
    bool is_constrained;
} shape;

typedef void circuit_pass(mx_circuit *circuit, mx_undo *undo);

/* The problem after extraction and the cone; with a `pass`, the circuit after that. */
static void expect_shape(const char *system, const char *goal, bool solves_branches,
                         circuit_pass *pass, shape expected)
{
    g_autofree char *source = g_strdup_printf(
        "(define-system s %s)(check-system s :reachable (g %s) :query (q (g)))", system, goal);
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[0]);
    g_auto(mx_safety) safety;
    g_auto(mx_problem) problem;
    mx_undo undo = {0};
    mx_safety_init(&safety, flat, 0);
    mx_extract_problem(&safety, solves_branches, &problem, &undo);
    mx_cone_reduce(&problem);
    shape found = {problem.latches.count, problem.inputs.count,
                   problem.step != MX_TRUE || problem.constraint != MX_TRUE};
    if (pass) {
        g_auto(mx_circuit) circuit;
        mx_circuit_init(&circuit, &problem);
        pass(&circuit, &undo);
        found = (shape){circuit.latches.count, circuit.inputs.count, circuit.step != MX_HIGH};
    }
    mx_undo_clear(&undo);
    cr_expect(found.latches == expected.latches && found.inputs == expected.inputs &&
                  found.is_constrained == expected.is_constrained,
              "%u latches, %u inputs, constrained %d: %s", found.latches, found.inputs,
              found.is_constrained, system);
}

#define XY ":input ((c Bool)) :local ((x Int) (y Int)) "

Test(passes, extraction_finds_functions)
{
    expect_shape(XY ":trans (and (= (+ y' 1) x') (= y' x))", "(= x y)", false, NULL,
                 (shape){2, 0, false});
    expect_shape(XY ":trans (ite c (= x' 1) (ite (= x 1) (= x' 2) (= 3 x')))", "(= x 3)", false,
                 NULL, (shape){1, 1, false});
    expect_shape(XY ":trans (and (=> c (= x' 1)) (=> (not c) (= x' x)))", "(= x 3)", false, NULL,
                 (shape){1, 1, false});
    expect_shape(XY ":inv (= y (* 2 x)) :trans (= x' (+ y 1))", "(= y 3)", false, NULL,
                 (shape){1, 0, false});
    /* Of two that define each other, one stays a constraint. */
    expect_shape(XY ":trans (and (= x' (* 2 y')) (= y' (* 3 x')))", "(= x y)", false, NULL,
                 (shape){2, 1, true});
}

Test(passes, branches_leave_only_the_pick_to_choose)
{
    const char *system =
        XY ":trans (or (and (< x 3) (= x' (+ x 1)) (= y' y)) (and (= x' x) (= y' x)))";
    expect_shape(system, "(= y 3)", false, NULL, (shape){2, 2, true});
    expect_shape(system, "(= y 3)", true, NULL, (shape){2, 1, true});
}

Test(passes, the_cone_keeps_what_can_block_a_step)
{
    expect_shape(XY ":trans (and (= x' (+ x 1)) (= y' (+ y x)))", "(= x 3)", false, NULL,
                 (shape){1, 0, false});
    expect_shape(XY ":trans (and (= x' (+ x 1)) (= y' (+ y x)) (< y 2))", "(= x 3)", false, NULL,
                 (shape){2, 0, true});
}

#define AB ":input ((c Bool)) :local ((a (_ BitVec 4)) (b (_ BitVec 4))) "

Test(passes, constant_and_equal_bits_go)
{
    expect_shape(AB ":init (= a #x0) :trans (= a' (bvadd a #x4))", "(= a #xc)", false,
                 mx_remove_constant_bits, (shape){2, 0, false});
    const char *mirrored = AB ":init (and (= a #x0) (= b #xf)) :trans (and (= a' (ite c (bvadd a "
                              "#x1) a)) (= b' (ite c (bvsub b #x1) b)))";
    expect_shape(mirrored, "(and (= a #x9) (= b #x6))", false, mx_remove_constant_bits,
                 (shape){8, 1, false});
    expect_shape(mirrored, "(and (= a #x9) (= b #x6))", false, mx_merge_equivalent_bits,
                 (shape){4, 1, false});
}

Test(passes, a_trap_becomes_a_constraint)
{
    const char *goal = "(and (not lost) done)";
    expect_shape(":input ((c Bool)) :local ((lost Bool) (done Bool)) :trans (and (= lost' (or lost "
                 "c)) (= done' c))",
                 goal, false, mx_avoid_traps, (shape){2, 1, true});
    expect_shape(":input ((c Bool)) :local ((lost Bool) (done Bool)) :trans (and (= lost' (xor "
                 "lost c)) (= done' c))",
                 goal, false, mx_avoid_traps, (shape){2, 1, false});
}

Test(passes, a_proof_survives_a_trap_and_does_not_warn_of_it)
{
    /* After three steps every step is illegal, but the runs go on. */
    g_autoptr(json_t) result = run_engine(
        "(define-system s :local ((lost Bool) (n (_ BitVec 3))) :init (and (not lost) (= n #b000))"
        " :trans (and (= lost' (or lost (= n #b011))) (= n' (bvadd n #b001))))"
        "(check-system s :reachable (g (and (not lost) (= n #b110))) :query (q (g)))",
        0, mx_run_ic3, -1);
    cr_expect(mx_wire_is(result, "verdict", "unreachable") && !json_object_get(result, "kind"));
}
