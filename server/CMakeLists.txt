pkg_check_modules(SERVER REQUIRED IMPORTED_TARGET libmicrohttpd libnats libuv sqlite3)
mx_layer(mx_server server mx_proto PkgConfig::SERVER Threads::Threads m)

set(openapi ${PROJECT_SOURCE_DIR}/proto/openapi.yaml)
set_source_files_properties(api/service.c PROPERTIES
    COMPILE_DEFINITIONS MX_OPENAPI_FILE="${openapi}" OBJECT_DEPENDS ${openapi})

add_executable(moxid main.c)
target_link_libraries(moxid PRIVATE mx_server)
install(TARGETS moxid)
