mx_layer(mx_api_support tests/api/support mx_proto PkgConfig::CRITERION)
target_compile_definitions(mx_api_support PUBLIC
    MX_MOXID="$<TARGET_FILE:moxid>"
    MX_MOXI="$<TARGET_FILE:moxi>"
    MX_TEST_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}"
    MX_TEST_BUILD="${PROJECT_BINARY_DIR}"
    MX_TEST_CMAKE="${CMAKE_COMMAND}")
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)
target_link_libraries(mx_api_support PRIVATE PkgConfig::CURL)

# test_NAME.c holds the suite NAME.
file(GLOB suites CONFIGURE_DEPENDS test_*.c)
add_executable(test-api ${suites})
target_link_libraries(test-api PRIVATE mx_api_support mx_server mx_cli)
add_dependencies(test-api moxid moxi moxid-engine)

foreach(file IN LISTS suites)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" suite ${file})
    add_test(NAME api/${suite} COMMAND test-api --filter "${suite}/*")
    # A filter that matches nothing would pass.
    set_tests_properties(api/${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "Tested: 0 ")
endforeach()
