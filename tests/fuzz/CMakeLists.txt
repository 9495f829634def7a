mx_layer(mx_fuzz_targets tests/fuzz/targets mx_read)

# Any compiler builds the entry points, so that they keep up with the readers. Linking them takes
# clang's libFuzzer, and is left to tests/fuzz/run.
add_library(mx_fuzzer OBJECT fuzzer.c exact_arena.c)
target_link_libraries(mx_fuzzer PUBLIC mx_fuzz_targets)
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE mx_fuzzer)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_executable(test-findings test_findings.c)
target_link_libraries(test-findings PRIVATE mx_fuzz_targets PkgConfig::CRITERION)
target_compile_definitions(test-findings PRIVATE MX_PROJECT="${PROJECT_SOURCE_DIR}")
add_test(NAME fuzz/findings COMMAND test-findings)
