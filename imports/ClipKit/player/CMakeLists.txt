clipkit_qml_sources(ClipKitQml
    clipfeed.cpp
    clipfeed.h
    playerelement.cpp
    playerelement.h
)
