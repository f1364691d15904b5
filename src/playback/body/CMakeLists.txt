target_sources(ClipKitCore PRIVATE
    body.cpp
    body.h
    heldconstraints.h
    lifeline.h
    objecttree.cpp
    objecttree.h
    posebody.cpp
    posebody.h
    poseholder.cpp
    poseholder.h
    propertybody.cpp
    propertybody.h
    writer.cpp
    writer.h
    writerlayout.cpp
)

clipkit_public_header(poseholder.h PoseHolder)
