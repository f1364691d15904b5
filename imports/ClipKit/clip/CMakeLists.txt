clipkit_qml_sources(ClipKitQml
    clip.cpp
    clip.h
    clipmarker.h
    clipmodifier.h
)
