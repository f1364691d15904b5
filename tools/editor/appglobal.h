#pragma once

namespace ClipKit::Internal::Editing {
class ClipDocument;
}

namespace ClipKit::EditorApp {

namespace Editing = Internal::Editing;
using Editing::ClipDocument;

} // namespace ClipKit::EditorApp
