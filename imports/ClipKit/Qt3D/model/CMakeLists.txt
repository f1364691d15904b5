clipkit_qml_sources(ClipKitQt3DQml crowdelement.h modelelement.h)
