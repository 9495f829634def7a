# Nobody ships a sanitized package.
if(NOT MOXID_SANITIZE)
    add_test(NAME package
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${CMAKE_CPACK_COMMAND} ${PROJECT_BINARY_DIR})
    set_tests_properties(package PROPERTIES TIMEOUT 300)
endif()
