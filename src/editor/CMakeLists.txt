# The editing model and its drawing, which need no window. It publishes no header.
clipkit_add_library(Editor)
target_link_libraries(ClipKitEditor PUBLIC ClipKit::Core PRIVATE ClipKit::Formats)

target_sources(ClipKitEditor PRIVATE
    clipchange.cpp
    clipchange.h
    clipdocument.cpp
    clipdocument.h
    curve.cpp
    curve.h
    documentedits.cpp
    documentfiles.cpp
    editorglobal.h
    edits/addkeys.cpp
    edits/addkeys.h
    edits/copykeys.cpp
    edits/copykeys.h
    edits/draft.cpp
    edits/draft.h
    edits/movekeys.cpp
    edits/movekeys.h
    edits/shapekeys.cpp
    edits/shapekeys.h
    eulerangles.cpp
    eulerangles.h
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
