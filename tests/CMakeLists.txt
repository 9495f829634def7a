pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

foreach(part unit api client formats fuzz package browser)
    add_subdirectory(${part})
endforeach()
