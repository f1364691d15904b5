#include "tools/editor/session/recovery.h"

#include "editor/clipdocument.h"
#include "formats/writing.h"

#include <QtCore/QStandardPaths>
#include <QtCore/QUuid>

namespace ClipKit::EditorApp {
namespace {

QDir recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

std::optional<Recovery::Copy> lockedCopy(const QString &stem)
{
    const auto lock = std::make_shared<QLockFile>(stem + ".lock");
    lock->setStaleLockTime(0); // only its owner's death frees it
    return lock->tryLock() ? std::optional(Recovery::Copy{stem, lock}) : std::nullopt;
}

} // namespace

Recovery::Origin Recovery::Copy::origin() const
{
    QFile file(stem + ".origin");
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QByteArrayList lines = file.readAll().split('\n');
    return {QUrl::fromEncoded(lines[0]),
            QDateTime::fromMSecsSinceEpoch(lines.value(1).toLongLong()),
            {lines.value(2).toInt(), QUrl::fromPercentEncoding(lines.value(3))}};
}

void Recovery::Copy::remove() const
{
    QFile::remove(path());
    QFile::remove(stem + ".origin");
}

Recovery::Recovery(ClipDocument &document, const QDateTime &sourceAge)
    : m_document(document), m_sourceAge(sourceAge)
{
    m_writer.setMaxThreadCount(1);
    m_delay.setSingleShot(true);
    m_delay.setInterval(200);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::update);
    for (const auto signal : std::initializer_list<void (ClipDocument::*)()>{
             &ClipDocument::historyChanged, &ClipDocument::editingChanged,
             &ClipDocument::sourceChanged, &ClipDocument::clipsChanged}) {
        connect(&document, signal, this, [this] {
            if (!m_delay.isActive())
                m_delay.start();
        });
    }
}

Recovery::~Recovery()
{
    if (m_delay.isActive())
        update();
    m_writer.waitForDone();
}

QList<Recovery::Copy> Recovery::abandonedCopies()
{
    QList<Copy> copies;
    for (const QFileInfo &file :
         recoveryFolder().entryInfoList({"*.clipkit"}, QDir::Files, QDir::Time)) {
        if (const auto copy = lockedCopy(file.dir().filePath(file.completeBaseName())))
            copies.append(*copy);
    }
    return copies;
}

void Recovery::adopt(const Copy &copy)
{
    discard();
    m_own = copy;
}

void Recovery::discard()
{
    m_delay.stop();
    ++m_latest;
    if (m_own)
        m_writer.start([copy = *std::exchange(m_own, std::nullopt)] { copy.remove(); });
}

void Recovery::update()
{
    if (!m_document.isModified())
        return discard();
    if (m_document.isEditing()) // the end of the drag brings us back
        return;
    const QDir folder = recoveryFolder();
    if (!m_own && folder.mkpath(QStringLiteral(".")))
        m_own = lockedCopy(folder.filePath(QUuid::createUuid().toString(QUuid::Id128)));
    if (!m_own) {
        Q_EMIT failed(tr("%1 cannot be written to").arg(QDir::toNativeSeparators(folder.path())));
        return;
    }
    const QByteArray origin = m_document.source().toEncoded() + '\n'
        + QByteArray::number(m_sourceAge.toMSecsSinceEpoch()) + '\n'
        + QByteArray::number(m_document.clipIndex()) + '\n'
        + QUrl::toPercentEncoding(m_document.clip().name());
    m_writer.start([this, copy = *m_own, turn = ++m_latest, origin,
                    file = ClipFile{m_document.clips(), m_document.modelPath()}] {
        if (turn != m_latest)
            return;
        QString fault = Internal::writeAtomically(copy.stem + ".origin", origin);
        if (fault.isEmpty())
            fault = errorString(writeClipFile(copy.path(), file, {.replacing = Replacing::Always}));
        if (!fault.isEmpty())
            Q_EMIT failed(fault);
    });
}

} // namespace ClipKit::EditorApp
