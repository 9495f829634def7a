pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET yajl)
# Not through pkg-config, so that CMAKE_PREFIX_PATH can pick a build that ships no .pc file.
find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
find_path(CADICAL_INCLUDE_DIR ccadical.h REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_library(BUDDY_LIBRARY bdd REQUIRED)

mx_layer(mx_model engine/model PkgConfig::GLIB PkgConfig::GMP Threads::Threads)
mx_layer(mx_read engine/read mx_model PkgConfig::YAJL)
mx_layer(mx_solver engine/solver mx_model ${Z3_LIBRARY} ${CADICAL_LIBRARY} ${BUDDY_LIBRARY} stdc++
         m)
target_include_directories(mx_solver SYSTEM PRIVATE ${Z3_INCLUDE_DIR} ${CADICAL_INCLUDE_DIR})
mx_layer(mx_evidence engine/evidence mx_solver)
mx_layer(mx_write engine/write mx_read mx_evidence PkgConfig::JANSSON)
mx_layer(mx_pass engine/pass mx_solver)
mx_layer(mx_search engine/search mx_pass)
mx_layer(mx_run engine/run mx_proto mx_read mx_write mx_search mx_evidence PkgConfig::SECCOMP)

add_executable(moxid-engine run/main.c)
target_link_libraries(moxid-engine PRIVATE mx_run)
install(TARGETS moxid-engine)
