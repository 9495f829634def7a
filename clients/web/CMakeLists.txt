find_program(NODE NAMES node nodejs REQUIRED)
find_program(NPM npm REQUIRED)

set(share ${PROJECT_BINARY_DIR}/share/moxid)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

# inputs(NAME PATTERN...) sets NAME to the files that match, and to a list of them on disk, so that
# removing a file rebuilds too.
function(inputs name)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    file(CONFIGURE OUTPUT ${name}.list CONTENT "${files}" @ONLY)
    set(${name} ${files} ${CMAKE_CURRENT_BINARY_DIR}/${name}.list PARENT_SCOPE)
endfunction()

inputs(sources ${here}/src/* ${PROJECT_SOURCE_DIR}/examples/*)
add_custom_command(
    OUTPUT ${share}/web/licences.txt
    COMMAND ${CMAKE_COMMAND} -DNPM=${NPM} -P ${here}/dependencies.cmake
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}/web
    COMMAND ${NODE} ${here}/build.js ${share}/web
    DEPENDS ${sources} build.js dependencies.cmake package-lock.json tsconfig.json
    COMMENT "Bundling the web IDE"
    VERBATIM)

inputs(lessons ${here}/lessons/*)
add_custom_command(
    OUTPUT lessons.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}/lessons
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/lessons ${share}/lessons
    COMMAND ${CMAKE_COMMAND} -E touch lessons.stamp
    DEPENDS ${lessons}
    COMMENT "Copying the lessons"
    VERBATIM)

add_custom_target(web ALL DEPENDS ${share}/web/licences.txt lessons.stamp)

# The daemon looks in ../share/moxid from its executable, whatever CMAKE_INSTALL_DATADIR says.
install(DIRECTORY ${share}/web ${share}/lessons DESTINATION share/moxid)
install(FILES ${share}/web/licences.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME web-licences.txt)
