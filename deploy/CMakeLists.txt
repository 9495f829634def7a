# Manual pages, completion, and the Debian package. `cmake --build build --target package` makes it.

function(mx_manual program section)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.${section})
    set(rest ${CMAKE_CURRENT_SOURCE_DIR}/man/${program}.${section}.in)
    add_custom_command(
        OUTPUT ${page}.gz
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man/generate $<TARGET_FILE:${program}> ${rest} ${page}
        COMMAND gzip -9nf ${page}
        DEPENDS ${program} man/generate ${rest}
        VERBATIM)
    add_custom_target(${program}-manual ALL DEPENDS ${page}.gz)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
    install(FILES completion.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()
mx_manual(moxi 1)
mx_manual(moxid 8)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

# These name the system's own paths, so only the package has them.
set(packaged COMPONENT debian EXCLUDE_FROM_ALL)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/moxid-token.8 ".so man8/moxid.8\n")
install(FILES moxid.conf DESTINATION /etc/moxid ${packaged})
install(FILES moxid.service moxid-worker.service DESTINATION lib/systemd/system ${packaged})
install(PROGRAMS moxid-token DESTINATION sbin ${packaged})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/moxid-token.8 DESTINATION share/man/man8 ${packaged})
install(FILES completion.bash RENAME moxid-token DESTINATION share/bash-completion/completions
        ${packaged})
install(FILES debian/copyright DESTINATION share/doc/moxid ${packaged})
# CaDiCaL is linked statically, so its licence travels with the engine.
install(FILES /usr/share/doc/libcadical-dev/copyright RENAME cadical-copyright
        DESTINATION share/doc/moxid ${packaged})

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};moxid;ALL;/"
                                 "${PROJECT_BINARY_DIR};moxid;debian;/")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The moxid project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "model checker for MoXI, as a daemon and a command")
set(CPACK_PACKAGE_DESCRIPTION
"moxid takes model-checking tasks over HTTP, queues them, and answers with
checked traces and invariants. The moxi command checks tasks on a daemon or
without one.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cvc5, gtkwave, nats-server, yosys")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
