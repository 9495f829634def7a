pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/unit/CMakeLists.txt)
    add_subdirectory(unit)
endif()
add_subdirectory(api)
