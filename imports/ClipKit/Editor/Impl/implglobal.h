#pragma once

#include "editor/clipdocument.h"

#include <QtQml/qqml.h>

#ifdef CLIPKIT_BUILDING_EDITORIMPL
#define CLIPKIT_EDITORIMPL_EXPORT CLIPKIT_EXPORTED
#else
#define CLIPKIT_EDITORIMPL_EXPORT CLIPKIT_IMPORTED
#endif

namespace ClipKit::Qml {

namespace Editing = Internal::Editing;

// ClipDocument's bases, which tools would not know otherwise.
struct EditedState
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Internal::Editing::EditState)
    QML_ANONYMOUS
};

struct EditedHistory
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Internal::Editing::EditHistory)
    QML_ANONYMOUS
};

/// The name by which the editor's parts know a ClipDocument.
struct EditedDocument
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Internal::Editing::ClipDocument)
    QML_NAMED_ELEMENT(Document)
};

} // namespace ClipKit::Qml
