clipkit_qml_sources(ClipKitQt3DQml
    quickclipanimator.cpp
    quickclipanimator.h
    sharedport.cpp
    sharedport.h
)
