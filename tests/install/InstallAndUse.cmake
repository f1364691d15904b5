# Installs the build, moves the prefix, and builds and runs a program against what is there.

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${WORK}")
run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${WORK}/first")
file(RENAME "${WORK}/first" "${WORK}/moved")

run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer" -B "${WORK}/consumer" -G "${GENERATOR}"
    "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_PREFIX_PATH=${WORK}/moved" "-DQt6_DIR=${QT}")
run("${CMAKE_COMMAND}" --build "${WORK}/consumer")

unset(ENV{QML_IMPORT_PATH}) # it leads to the build tree
run("${WORK}/consumer/consumer")
if(EXISTS "${BUILD}/bin/clipkit")
    run("${WORK}/moved/bin/clipkit" --version)
endif()
