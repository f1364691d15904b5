clipkit_qml_sources(ClipKitQml
    crowdhost.cpp
    crowdhost.h
    importednames.cpp
    memberelements.h
    modelhost.cpp
    modelhost.h
)
