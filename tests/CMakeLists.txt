pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

foreach(part unit api client formats fuzz package browser)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
    endif()
endforeach()
