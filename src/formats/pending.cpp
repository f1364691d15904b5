#include "formats/codecs.h"

namespace ClipKit::Internal {

ClipFile readGltf(const QByteArray &, Reading &)
{
    refuse("glTF cannot be read yet");
}
QByteArray writeGltf(const ClipFile &, ClipFormat, Writing &)
{
    refuse("glTF cannot be written yet");
}
ClipFile readUnity(const QByteArray &, Reading &)
{
    refuse("Unity's format cannot be read yet");
}
QByteArray writeQml(const ClipFile &, Writing &)
{
    refuse("QML cannot be written yet");
}

} // namespace ClipKit::Internal
