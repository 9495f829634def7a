# Two programs, since the engine's library and the API's test support define some of the same names.
set(unit ${PROJECT_SOURCE_DIR}/tests/unit)

add_executable(test-formats test_operators.c test_readers.c test_round_trips.c convert.c
                            ${unit}/support.c ${unit}/random_system.c)
target_link_libraries(test-formats PRIVATE mx_run PkgConfig::CRITERION)
target_include_directories(test-formats SYSTEM PRIVATE ${Z3_INCLUDE_DIR})

add_executable(test-hardware test_tools.c test_programs.c ${unit}/random_system.c)
target_link_libraries(test-hardware PRIVATE mx_api_support)
add_dependencies(test-hardware moxid moxi moxid-engine)

foreach(name formats hardware)
    target_include_directories(test-${name} PRIVATE ${unit})
    target_compile_definitions(test-${name} PRIVATE PROJECT="${PROJECT_SOURCE_DIR}")
    set_target_properties(test-${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
