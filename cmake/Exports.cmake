# Linker version scripts. Hidden visibility alone still exports the standard library's and Qt's
# template instantiations, and cannot tell the API from what our libraries share.

# The patterns for everything in a mangled scope: functions and data, const and ref-qualified
# members, virtual tables and type information, thunks, and local statics with their guards.
function(clipkit_scope_patterns scope result)
    set(patterns _ZN _ZN[KRO] _ZNK[RO] _ZT[VIST]N _ZThn*_N _ZThn*_NK _ZZN _ZZNK _ZGVN _ZGVZN _ZGVZNK)
    list(TRANSFORM patterns APPEND "${scope}*")
    set(${result} "${patterns};" PARENT_SCOPE)
endfunction()

function(clipkit_write_version_scripts)
    clipkit_scope_patterns(7ClipKit everything)
    clipkit_scope_patterns(7ClipKit8Internal internal)
    clipkit_scope_patterns(7ClipKit3Qml qml)
    # The private tag has the whole version, so that libraries of different releases refuse to mix.
    set(public_tag CLIPKIT_${PROJECT_VERSION_MAJOR})
    set(private_tag CLIPKIT_${PROJECT_VERSION}_PRIVATE)

    # Of two patterns that match, the later one wins.
    set(public "${public_tag} { global: ${everything} local: *; };\n${private_tag} { global: ${internal} ${qml} };")
    set(private "${private_tag} { global: ${everything} _Z*qml_register_types_ClipKit*; local: *; };")
    set(plugin "{ global: qt_plugin_*; local: *; };")
    foreach(kind IN ITEMS public private plugin)
        file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/exports/${kind}.map" CONTENT "${${kind}}\n")
    endforeach()
endfunction()
clipkit_write_version_scripts()

# `kind` is public, private or plugin.
function(clipkit_limit_exports target kind)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(script "${PROJECT_BINARY_DIR}/exports/${kind}.map")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
    endif()
endfunction()
