target_sources(ClipKitQml PRIVATE
    clipanimationreader.cpp
    courses.cpp
    courses.h
    followerreader.cpp
    pastedanimation.cpp
    pastedanimation.h
    pathreader.cpp
    port.h
    portbuilder.cpp
    portbuilder.h
    portingglobal.h
    portplayback.cpp
    portplayback.h
    quickobjects.cpp
    quickobjects.h
    readers.h
    timelinefollower.cpp
    timelinefollower.h
    timelinereader.cpp
    treereader.cpp
)
clipkit_startup_source(ClipKitQml qmlslots.cpp)
