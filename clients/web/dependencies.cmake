# Installs the locked packages, unless they are there already: all build folders share node_modules.
set(lock ${CMAKE_CURRENT_LIST_DIR}/package-lock.json)
set(stamp ${CMAKE_CURRENT_LIST_DIR}/node_modules/.installed-lock)

file(SHA256 ${lock} wanted)
if(EXISTS ${stamp})
    file(READ ${stamp} installed)
endif()
if(NOT "${installed}" STREQUAL "${wanted}")
    execute_process(COMMAND ${NPM} ci --include=dev --prefer-offline --loglevel=error
                    WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE ${stamp} ${wanted})
endif()
