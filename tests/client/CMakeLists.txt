mx_layer(mx_client_support tests/client/support mx_api_support)

# test_NAME.c holds the suite NAME.
file(GLOB suites CONFIGURE_DEPENDS test_*.c)
add_executable(test-client ${suites})
target_link_libraries(test-client PRIVATE mx_client_support mx_cli)
add_dependencies(test-client moxid moxi moxid-engine)

foreach(file IN LISTS suites)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" suite ${file})
    add_test(NAME client/${suite} COMMAND test-client --filter "${suite}/*")
    set_tests_properties(client/${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "Tested: 0 ")
endforeach()

add_test(NAME client/benchexec
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_benchexec.py $<TARGET_FILE:moxi>)
