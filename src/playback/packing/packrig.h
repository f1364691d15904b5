#pragma once

#include "rig/rig.h"

namespace ClipKit::Internal {

class ByteReader;
class ByteWriter;

// A rig in the directory of a .clippack file.
void writePackRig(ByteWriter &writer, const Rig::Parts &rig);
Rig readPackRig(ByteReader &reader);

} // namespace ClipKit::Internal
