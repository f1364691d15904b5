#include "formats/gltf/gltfuri.h"

#include <QtCore/QFileInfo>
#include <QtCore/QUrl>

namespace ClipKit::Internal {
namespace {

QByteArray decodeDataUri(const QString &uri, const QString &place)
{
    const qsizetype comma = uri.indexOf(u',');
    if (comma < 0 || !QStringView(uri).first(comma).endsWith(u";base64", Qt::CaseInsensitive))
        refuse(place + "a data URI must be in base64");
    auto decoded = QByteArray::fromBase64Encoding(
        QByteArray::fromPercentEncoding(QStringView(uri).sliced(comma + 1).toLatin1()),
        QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        refuse(place + "its base64 is malformed");
    return *decoded;
}

bool isWithin(const QString &folder, const QString &path)
{
    return path.startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
}

} // namespace

QString pathOfUri(const QString &uri, const QDir &folder)
{
    const QUrl url(uri);
    const QString path = url.path().replace(u'\\', u'/');
    // Two slashes are a network share on Windows, however they are written.
    if (!url.isRelative() || !url.authority().isEmpty() || path.isEmpty() || path.startsWith(u"//"))
        return {};
    return QDir::cleanPath(folder.absoluteFilePath(path));
}

QByteArray loadUri(const JsonNode &uri, Reading &reading, bool mayBeOutside)
{
    const QString text = uri.text();
    if (text.startsWith(u"data:", Qt::CaseInsensitive))
        return decodeDataUri(text, uri.place() + ": ");

    const QString named = uri.place() + ": \"" + text.left(200) + "\": ";
    const QDir folder = reading.folder();
    const QString path = pathOfUri(text, folder);
    if (path.isEmpty())
        refuse(named + "it must be a local path or a data URI; nothing is fetched");
    if (reading.path().isEmpty())
        refuse(named + "there is no file to read it from");

    // The second test follows links. A file that is missing is reported as such below.
    const QString real = QFileInfo(path).canonicalFilePath();
    const bool inside = isWithin(QDir::cleanPath(folder.absolutePath()), path)
        && (real.isEmpty() || isWithin(folder.canonicalPath(), real));
    if (!inside && !mayBeOutside)
        refuse(named
               + "it is outside the model's folder; allow that with allowOutsideBuffers, or "
                 "--allow-outside-buffers");
    return reading.load(path, named);
}

} // namespace ClipKit::Internal
