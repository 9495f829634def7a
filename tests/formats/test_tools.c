/* The product beside Yosys and ABC. */
#include "random_system.h"
#include "tests/api/support/program.h"
#include "tests/api/support/waveform.h"

#include <unistd.h>

MX_SUITE(tools);

static const char *shell(const char *script)
{
    g_autofree char *programs = g_path_get_dirname(MX_MOXI);
    return MX_RUN("/bin/sh", "-c",
                  mx_scratch_format("exec 2>&1; PATH='%s':$PATH\n%s", programs, script))
        ->out;
}

#define FAILS "Assert fifo.no_overflow (fifo.v:47.13-47.46) failed"

/* The commands of docs/hardware.md, a block at a time. */
static char **documented_blocks(void)
{
    char **parts =
        mx_scratch_keep(g_strsplit(mx_scratch_read(PROJECT "/docs/hardware.md"), "```sh\n", 0),
                        (GDestroyNotify)g_strfreev);
    for (char **block = parts + 1; *block; block++)
        *strstr(*block, "```") = '\0';
    cr_assert_eq(symlink(PROJECT "/examples", "examples"), 0);
    return parts + 1;
}

Test(tools, the_documented_commands_find_the_bug_and_prove_the_repair)
{
    const char *script = mx_scratch_keep(g_strjoinv("echo @@@\n", documented_blocks()), g_free);
    char **out = mx_scratch_keep(g_strsplit(shell(script), "@@@", 0), (GDestroyNotify)g_strfreev);
    cr_assert_eq(g_strv_length(out), 6);
    MX_ASSERT_HAS(out[0], "fifo.btor2: main: no_overflow: reachable");
    MX_ASSERT_HAS(out[0], "fifo.btor2: main: pointers_agree: unreachable");
    MX_ASSERT_HAS(out[1], FAILS);
    MX_ASSERT_HAS(out[2], "no_overflow: unreachable");
    MX_ASSERT_HAS(out[2], "pointers_agree: unreachable");
    MX_ASSERT_HAS(out[3], "fills_up: reachable");
    MX_ASSERT_HAS(out[4], "b0: reachable");
    MX_ASSERT_HAS(out[4], "b1: unreachable");
    MX_ASSERT_HAS(out[4], FAILS);
    MX_ASSERT_HAS(out[5], "Proved = 1. Disproved = 1.");

    /* Through GTKWave's converters, with a register, a port, a wire and a word of the memory. */
    json_t *waves =
        mx_waveform_read(shell("vcd2fst fifo.vcd fifo.fst >/dev/null; fst2vcd fifo.fst"));
    const char *last = mx_scratch_format("%zu", json_object_size(mx_at(waves, "%trace step")) - 1);
    MX_ASSERT_AT(waves, mx_scratch_format("main count/%s", last), "'101'");
    MX_ASSERT_AT(waves, mx_scratch_format("main full/%s", last), "'1'");
    MX_ASSERT_AT(waves, mx_scratch_format("main distance/%s", last), "'01'");
    cr_assert_not_null(mx_at(waves, "main slots[3]/0"));
}

static void expect_replay(const char *setup, const char *witness, const char *flags,
                          const char *spoil, const char *failure)
{
    const char *replay = "yosys -p \"$prepare; sim -clock clk -scope $top -r";
    const char *out = shell(mx_scratch_format(
        "%s\nsed '%s' %s >spoiled.%s\n%s %s %s\"\necho @@@\n%s spoiled.%s %s\"", setup, spoil,
        witness, witness, replay, witness, flags, replay, witness, flags));
    char **parts = mx_scratch_keep(g_strsplit(out, "@@@", 0), (GDestroyNotify)g_strfreev);
    MX_ASSERT_HAS(parts[0], failure);
    MX_ASSERT_HAS(parts[1], "Simulating cycle 1");
    cr_assert(!strstr(parts[1], "failed") && !strstr(parts[1], "ERROR"), "%s", parts[1]);
}

Test(tools, yosys_replays_a_witness_but_not_a_spoiled_one)
{
    char **blocks = documented_blocks();
    expect_replay(mx_scratch_format("top=fifo\n%s", blocks[0]), "fifo.wit", "",
                  "s/ 1 push@/ 0 push@/", FAILS);
    /* push is the third input. */
    expect_replay(mx_scratch_format("top=fifo\n%s{ %s } >/dev/null", blocks[0], blocks[4]),
                  "fifo.aiw", "-map fifo.aim", "4,$s/^\\(..\\)1/\\10/", FAILS);
}

Test(tools, yosys_replays_free_states_and_memory)
{
    mx_scratch_write("top.v",
                     "module top(input clk, input write, input [9:0] at, input [7:0] in);\n"
                     "  reg [7:0] memory[0:1023];\n"
                     "  reg armed = 0;\n"
                     "  (* anyconst *) reg [3:0] key;\n"
                     "  always @(posedge clk) begin\n"
                     "    if (write && in < 9) memory[at] <= in;\n"
                     "    armed <= memory[700] == 8'd200 && key == 9;\n"
                     "  end\n"
                     "  always @* safe : assert (!armed || memory[5] != 0);\n"
                     "endmodule\n");
    const char *setup = "top=top prepare='read_verilog -formal top.v; prep -top top; dffunmap'\n"
                        "yosys -q -p \"$prepare; write_btor top.btor2\"\n"
                        "moxi check --engine bmc --btor2-witness top.wit top.btor2";
    expect_replay(setup, "top.wit", "", "s/11001000 memory/11001001 memory/", "Assert top.safe");
    MX_ASSERT_HAS(mx_scratch_read("top.wit"), " [0000000101] 00000000 memory#0\n");
}

Test(tools, abc_reaches_the_same_verdicts)
{
    enum { SYSTEMS = 40 };
    int reachable = 0;
    for (guint32 seed = 0; seed < 2 * SYSTEMS; seed += 2) { /* the odd ones have integers */
        g_autoptr(random_system) system = random_system_new(seed, false);
        bool is_reachable = shortest_trace(system, false) >= 0;
        mx_scratch_write("task.moxi", system->source->str);
        const char *out =
            shell("moxi convert --to aig -o task.aig task.moxi && moxi check task.aig\n"
                  "berkeley-abc -c 'read task.aig; logic; undc; strash; zero; fold; pdr'");
        cr_assert(strstr(out, is_reachable ? "q: reachable" : "q: unreachable") &&
                      strstr(out, is_reachable ? "was asserted in frame" : "Property proved"),
                  "seed %u\n%s\n%s", seed, system->source->str, out);
        reachable += is_reachable;
    }
    cr_expect(reachable > SYSTEMS / 5 && reachable < SYSTEMS * 4 / 5, "%d", reachable);
}
