clipkit_qml_sources(ClipKitQml
    clipanimationimpl.cpp
    clipanimationimpl.h
    quickchannels.cpp
    quickchannels.h
)
