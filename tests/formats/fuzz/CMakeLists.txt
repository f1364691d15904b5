# scripts/fuzz builds these, with the sanitizers on for the libraries too.
function(clipkit_add_fuzzer name format)
    add_executable(fuzz_${name} ${ARGN} mutator.cpp)
    clipkit_configure(fuzz_${name} LENIENT)
    set_target_properties(fuzz_${name} PROPERTIES AUTOMOC OFF)
    target_compile_definitions(fuzz_${name} PRIVATE CLIPKIT_FUZZED_FORMAT=${format})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE ClipKit::Formats)
endfunction()

foreach(format IN ITEMS Native Qt3DJson Gltf Unity Bvh Csv)
    string(TOLOWER ${format} name)
    clipkit_add_fuzzer(${name} ${format} reader.cpp)
endforeach()
clipkit_add_fuzzer(mesh Gltf model.cpp)

# Core reads packs by itself, and they need a mutator of their own.
add_executable(fuzz_pack pack.cpp)
clipkit_configure(fuzz_pack LENIENT)
set_target_properties(fuzz_pack PROPERTIES AUTOMOC OFF)
target_link_options(fuzz_pack PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_pack PRIVATE ClipKit::Core)
