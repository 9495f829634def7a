pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)
mx_layer(mx_cli clients/cli mx_proto PkgConfig::CURL)

add_executable(moxi cli/main.c)
target_link_libraries(moxi PRIVATE mx_cli)
install(TARGETS moxi)
install(FILES benchexec/moxid.py DESTINATION ${CMAKE_INSTALL_DATADIR}/moxid/benchexec)
