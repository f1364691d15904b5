#include "formats/files.h"

#include <QtCore/QDir>
#include <QtCore/QJsonDocument>
#include <QtCore/QtEndian>

using namespace ClipKit;

namespace Testing {

QString dataPath(const QString &name)
{
    return fixturePath("formats/data/" + name);
}

QStringList sharedFiles(const QString &folder, const QStringList &patterns)
{
    QStringList paths;
    for (const QFileInfo &file : QDir(sharedPath("data/" + folder)).entryInfoList(patterns))
        paths.append(file.filePath());
    return paths;
}

QString writeFile(const QString &path, const QByteArray &content)
{
    QFileInfo(path).dir().mkpath(".");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        QTest::qFail(qPrintable(file.errorString()), __FILE__, __LINE__);
    return path;
}

QByteArray edited(const QString &name, const QByteArray &before, const QByteArray &after)
{
    QByteArray content = readFile(dataPath(name));
    const qsizetype at = content.indexOf(before);
    if (at < 0)
        QTest::qFail(QByteArray("The fixture has no " + before).constData(), __FILE__, __LINE__);
    return at < 0 ? content : content.replace(at, before.size(), after);
}

QJsonObject gltfJsonOf(const QByteArray &data)
{
    const QByteArray text = data.startsWith("glTF")
        ? data.mid(20, qFromLittleEndian<quint32>(data.constData() + 12))
        : data;
    return QJsonDocument::fromJson(text).object();
}

QString messagesOf(const Diagnostics &diagnostics)
{
    QStringList lines;
    for (const Diagnostic &diagnostic : diagnostics)
        lines.append(diagnostic.message);
    return lines.join('\n');
}

Result<ClipFile> roundTrip(const ClipFile &file, ClipFormat format, const WriteOptions &options)
{
    const auto data = writeClipData(file, format, {}, options);
    return data ? readClipData(*data, format) : data.diagnostics();
}

double worstErrorBetween(const AnimationClip &exact, const AnimationClip &other)
{
    if (exact.channels().size() != other.channels().size())
        return qInf();
    double worst = 0;
    for (qsizetype i = 0; i < exact.channels().size(); ++i) {
        const Accuracy accuracy(exact.channels()[i], exact.length(), exact.tolerance());
        worst = std::max(worst, accuracy.worstErrorOf(other.channels()[i], 100));
    }
    return worst;
}

} // namespace Testing
