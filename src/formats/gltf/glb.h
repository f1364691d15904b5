#pragma once

#include <QtCore/QByteArray>

namespace ClipKit::Internal {

/// The two chunks of a .glb file. A .gltf file is the first alone.
struct GlbChunks
{
    QByteArray json;
    QByteArray binary = {};
};

bool isGlb(const QByteArray &data);
/// The chunks look into `data`, which must outlive them.
GlbChunks splitGlb(const QByteArray &data);
QByteArray joinGlb(GlbChunks chunks);

/// Pads to the four bytes that glTF aligns everything to.
inline void padToWord(QByteArray &data, char filler = '\0')
{
    data.append((4 - data.size() % 4) % 4, filler);
}

} // namespace ClipKit::Internal
