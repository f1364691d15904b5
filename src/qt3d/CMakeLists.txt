clipkit_add_library(Qt3D)
target_link_libraries(ClipKitQt3D PUBLIC ClipKit::Core Qt6::3DCore Qt6::3DAnimation)

target_sources(ClipKitQt3D PRIVATE
    animatorlookup.cpp
    animatorlookup.h
    animatorrefresh.cpp
    animatorrefresh.h
    clipdata.cpp
    clipdata.h
    clipmappings.cpp
    clipmappings.h
    clipnode.cpp
    clipnode.h
    loweredclipdata.h
    mapper.cpp
    mapper.h
    propertyproxy.cpp
    propertyproxy.h
    valuerecorder.h
)

clipkit_public_header(clipdata.h ClipData)
clipkit_public_header(clipnode.h ClipNode)
clipkit_public_header(mapper.h Mapper)

add_subdirectory(model)
