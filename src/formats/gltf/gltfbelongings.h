#pragma once

#include "formats/gltf/gltfdocument.h"

namespace ClipKit::Internal {

/// Something that a file holds. It lives on in another file that has one of the same identity.
struct Belonging
{
    QByteArray identity;
    QString description;
};

/// All but the animations. What writing an animation does to a model changes none of them.
QList<Belonging> belongingsOf(GltfDocument &document);

} // namespace ClipKit::Internal
