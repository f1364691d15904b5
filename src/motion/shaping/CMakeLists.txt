target_sources(ClipKitCore PRIVATE
    channelchoice.cpp
    channelchoice.h
    keyreducer.cpp
    keyreducer.h
    knottedcurve.cpp
    knottedcurve.h
    loop/bestcycle.cpp
    loop/loop.cpp
    loop/loop.h
    loop/traveller.cpp
    loop/traveller.h
    noise/gradientnoise.cpp
    noise/gradientnoise.h
    noise/noise.cpp
    noise/noise.h
    operations/channelblend.cpp
    operations/channelblend.h
    operations/clipoperations.h
    operations/combining.cpp
    operations/retiming.cpp
    operations/rewriting.cpp
    operations/rewriting.h
    path/followpath.cpp
    path/followpath.h
    path/pathcurve.cpp
    path/pathcurve.h
    path/pathframes.cpp
    path/pathframes.h
    path/pathshapes.cpp
    path/pathshapes.h
    path/pathtiming.cpp
    path/pathtiming.h
    path/vector3.h
    rigreducer.cpp
    rigreducer.h
    simplify.cpp
    simplify.h
    simplifying.h
    weldingwriter.cpp
    weldingwriter.h
)
clipkit_public_header(loop/loop.h Loop)
clipkit_public_header(noise/noise.h Noise)
clipkit_public_header(operations/clipoperations.h ClipOperations)
clipkit_public_header(path/followpath.h FollowPath)
clipkit_public_header(simplify.h Simplify)

# A seed gives the same keys everywhere only if no compiler fuses a multiplication with an addition.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set_source_files_properties(noise/gradientnoise.cpp noise/noise.cpp
        TARGET_DIRECTORY ClipKitCore PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
endif()
