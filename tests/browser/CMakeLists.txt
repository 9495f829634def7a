# NAME.spec.mjs holds the suite NAME. The browser's own code is not sanitized, so under the
# sanitizers only the tests tagged @smoke run, which between them call each route that it uses.
find_program(NODE NAMES node nodejs REQUIRED)

function(browser_test name)
    add_test(NAME browser/${name}
        COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/clients/web/node_modules/@playwright/test/cli.js test
                --config ${CMAKE_CURRENT_SOURCE_DIR}/playwright.config.mjs
                --output ${CMAKE_CURRENT_BINARY_DIR}/results/${name} ${ARGN})
    set_tests_properties(browser/${name} PROPERTIES ENVIRONMENT MOXID_BUILD=${PROJECT_BINARY_DIR})
endfunction()

if(MOXID_SANITIZE)
    browser_test(smoke --grep @smoke)
else()
    file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.spec.mjs)
    foreach(file IN LISTS suites)
        string(REPLACE ".spec.mjs" "" suite ${file})
        browser_test(${suite} ${file})
    endforeach()
endif()
