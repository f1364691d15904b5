#include "ClipKit/clip/clipsource.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/clipfile.h"

#include <QtCore/QUrlQuery>
#include <QtQml/QQmlFile>
#endif

namespace ClipKit::Qml {

#ifdef CLIPKIT_HAS_FORMATS

Result<AnimationClip> ClipSource::clip(const QUrl &url, QString name, int index)
{
    const QString path = QQmlFile::urlToLocalFileOrQrc(url);
    if (path.isEmpty()) {
        return Diagnostic::error(url.toDisplayString()
                                 + ": source must be a file or qrc URL; nothing is fetched");
    }
    if (!m_file)
        m_file = std::make_shared<const Result<ClipFile>>(readClipFile(path));
    const Result<ClipFile> &file = *m_file;
    if (!file)
        return file.diagnostics();

    // AnimationClipLoader's way of choosing, so that its URLs carry over.
    if (const QUrlQuery query(url); name.isEmpty() && index < 0) {
        name = query.queryItemValue(QStringLiteral("animationName"), QUrl::FullyDecoded);
        bool hasIndex = false;
        const int given = query.queryItemValue(QStringLiteral("animationIndex")).toInt(&hasIndex);
        index = hasIndex ? given : -1;
    }
    const auto chosen =
        index >= 0 || name.isEmpty() ? file->clipAt(std::max(index, 0)) : file->clipNamed(name);
    if (!chosen)
        return Diagnostic::error(path + ": " + chosen.errorString());
    return {*chosen, file.diagnostics()};
}

#else

Result<AnimationClip> ClipSource::clip(const QUrl &url, QString /*name*/, int /*index*/)
{
    return Diagnostic::error(url.toDisplayString()
                             + ": source cannot be read, because ClipKit was built with "
                               "CLIPKIT_FORMATS=OFF");
}

#endif

} // namespace ClipKit::Qml
