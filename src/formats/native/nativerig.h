#pragma once

#include "formats/text/jsonnode.h"
#include "formats/text/jsonwriter.h"

namespace ClipKit::Internal {

Rig readNativeRig(const JsonNode &json, Reading &reading);
void writeNativeRig(JsonWriter &json, const Rig &rig);

} // namespace ClipKit::Internal
