# clipkit_add_clips(<target> [PREFIX <path>] [ABSOLUTE_TOLERANCE <distance>] [NO_MODEL] FILES <file>...)
#
# Packs each file when the target is built, and puts it among the target's resources:
# walk.bvh becomes <path>/walk.clippack.
function(clipkit_add_clips target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "NO_MODEL" "PREFIX;ABSOLUTE_TOLERANCE" "FILES")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_FILES)
        message(FATAL_ERROR "Usage: clipkit_add_clips(<target> [PREFIX <path>] "
            "[ABSOLUTE_TOLERANCE <distance>] [NO_MODEL] FILES <file>...)")
    endif()

    get_property(program GLOBAL PROPERTY CLIPKIT_PROGRAM)
    if(CLIPKIT_HOST_PROGRAM OR CMAKE_CROSSCOMPILING OR NOT program)
        find_program(CLIPKIT_HOST_PROGRAM clipkit NO_CMAKE_FIND_ROOT_PATH)
        if(NOT CLIPKIT_HOST_PROGRAM)
            message(FATAL_ERROR "clipkit_add_clips() needs a clipkit command that runs on this machine, "
                "from a build with CLIPKIT_FORMATS. Put it on the PATH, or set CLIPKIT_HOST_PROGRAM.")
        endif()
        set(program "${CLIPKIT_HOST_PROGRAM}")
    endif()

    set(options --force)
    if(DEFINED arg_ABSOLUTE_TOLERANCE)
        list(APPEND options --absolute-tolerance "${arg_ABSOLUTE_TOLERANCE}")
    endif()
    if(arg_NO_MODEL)
        list(APPEND options --no-model)
    endif()

    cmake_path(SET prefix NORMALIZE "/${arg_PREFIX}/")
    string(MD5 call "${prefix};${arg_FILES}")
    string(SUBSTRING ${call} 0 8 call)
    string(MAKE_C_IDENTIFIER "${target}_clips_${call}" name)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/.clipkit/${name}")
    set(packs "")
    foreach(file IN LISTS arg_FILES)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        cmake_path(GET file STEM LAST_ONLY stem)
        get_target_property(taken ${target} CLIPKIT_PACKS)
        if("${prefix}${stem}" IN_LIST taken)
            message(FATAL_ERROR "Two files would become ${prefix}${stem}.clippack; give one another name or PREFIX.")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY CLIPKIT_PACKS "${prefix}${stem}")
        list(APPEND packs "${folder}/${stem}.clippack")
        add_custom_command(OUTPUT "${folder}/${stem}.clippack"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND "${program}" convert ${options} -- "${file}" "${folder}/${stem}.clippack"
            DEPENDS "${file}" "${program}"
            COMMENT "Packing ${stem}.clippack" VERBATIM)
    endforeach()

    if(NOT TARGET Qt6::rcc)
        find_package(Qt6 REQUIRED COMPONENTS Core)
    endif()
    qt6_add_resources(${target} ${name} PREFIX "${prefix}" BASE "${folder}" FILES ${packs})
endfunction()
