pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET yajl)
mx_layer(mx_proto proto PkgConfig::GLIB PkgConfig::JANSSON)
target_link_libraries(mx_proto PRIVATE PkgConfig::YAJL)
