# The editing model and its drawing, which need no window. It publishes no header.
clipkit_add_library(Editor)
target_link_libraries(ClipKitEditor PUBLIC ClipKit::Core ClipKit::Formats)

target_sources(ClipKitEditor PRIVATE
    clipboardcommands.cpp
    clipchange.cpp
    clipchange.h
    clipcommands.cpp
    clipdocument.h
    curve.cpp
    curve.h
    documentfiles.cpp
    documentfiles.h
    edithistory.cpp
    edithistory.h
    editorglobal.h
    edits/addkeys.cpp
    edits/addkeys.h
    edits/copykeys.cpp
    edits/copykeys.h
    edits/draft.cpp
    edits/draft.h
    edits/falloff.cpp
    edits/falloff.h
    edits/movekeys.cpp
    edits/movekeys.h
    edits/posekeys.cpp
    edits/posekeys.h
    edits/shapekeys.cpp
    edits/shapekeys.h
    edits/turns.cpp
    edits/turns.h
    editstate.cpp
    editstate.h
    eulerangles.cpp
    eulerangles.h
    keycommands.cpp
    numbertext.h
    selection.cpp
    selection.h
    tangents.cpp
    tangents.h
    view/axis.cpp
    view/axis.h
    view/gestures.cpp
    view/gestures.h
    view/keypainting.cpp
    view/painting.cpp
    view/painting.h
    view/picking.cpp
    view/picking.h
    view/scene.cpp
    view/scene.h
    view/tracing.cpp
    view/tracing.h
)

# The QML modules derive from ClipDocument.
qt_extract_metatypes(ClipKitEditor)
