# The parts of CurveEditor. They have a module of their own so that ClipKit.Editor does not show them.
clipkit_add_library(EditorImpl)
target_link_libraries(ClipKitEditorImpl PUBLIC ClipKitEditor ClipKitQml Qt6::Quick)

clipkit_qml_sources(ClipKitEditorImpl
    channellist.cpp
    channellist.h
    command.h
    curveview.cpp
    curveview.h
    curveviewinput.cpp
    implglobal.h
    inspection.cpp
    inspection.h
    inspectionrows.cpp
    keybindings.cpp
    keybindings.h
    keyinspector.cpp
    keyinspector.h
    tuner.cpp
    tuner.h
)

clipkit_add_module_with_files(EditorImpl ClipKit.Editor.Impl
    FILES
        controls/EditorButton.qml
        controls/EditorChevron.qml
        controls/EditorField.qml
        controls/EditorLabel.qml
        controls/EditorList.qml
        controls/EditorMenu.qml
        controls/EditorMenuItem.qml
        controls/EditorScrollBar.qml
        controls/EditorSeparator.qml
        controls/EditorToolTip.qml
        inspector/ActivityRow.qml
        inspector/RewindBar.qml
        parts/ChannelPane.qml
        parts/ChannelRow.qml
        parts/Commands.qml
        parts/EasingMenu.qml
        parts/EditorToolBar.qml
        parts/ExtrapolationMenu.qml
        parts/GraphPane.qml
        parts/HandleMenu.qml
        parts/InspectorBar.qml
        parts/InterpolationMenu.qml
        parts/KeyMenu.qml
        parts/ShortcutSheet.qml
    DEPENDENCIES QtQuick
)
