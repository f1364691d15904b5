clipkit_qml_sources(ClipKitQml
    crowdhost.cpp
    crowdhost.h
    memberelements.h
    modelhost.cpp
    modelhost.h
)
clipkit_startup_source(ClipKitQml importednames.cpp)
