clipkit_qml_sources(ClipKitQml
    keyelement.cpp
    keyelement.h
    thinkey.cpp
    thinkey.h
    typedkeyelements.h
)
