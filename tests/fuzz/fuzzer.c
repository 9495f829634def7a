/* libFuzzer's entry points. `fuzzer --target=NAME ...` fuzzes one target, and without that flag it
 * lists them. libFuzzer itself passes over flags that have two dashes. */
#include "tests/fuzz/targets/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t room);

static const char *target;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *flag = "--target=";
    if (*argc > 1 && g_str_has_prefix((*argv)[1], flag)) {
        target = (*argv)[1] + strlen(flag);
        return 0;
    }
    for (const mx_format *format = mx_formats; format->name; format++)
        puts(format->name);
    puts(MX_FUZZ_EVIDENCE);
    exit(EXIT_SUCCESS);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    mx_fault fault;
    mx_fuzz_read(target, (const char *)input, size, &fault);
    return 0;
}

/* Leaves the task in front of evidence alone: nearly any change to it would end the run before the
 * evidence reader starts. */
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room,
                               G_GNUC_UNUSED unsigned seed)
{
    size_t kept = g_str_equal(target, MX_FUZZ_EVIDENCE) ? strnlen((char *)input, size) + 1 : 0;
    if (kept >= size)
        kept = 0;
    return kept + LLVMFuzzerMutate(input + kept, size - kept, room - kept);
}
