#pragma once

#include "playback/packing/packedclip.h"

#include <QtCore/QStringList>

namespace ClipKit::Internal {

class ByteReader;

/// A .clippack file, as docs/packing.md lays it out. Any thread may use one.
class CLIPKIT_CORE_EXPORT PackFile
{
public:
    /// Goes up only for a change that an older reader would get wrong. Each keeps a fixture.
    static constexpr quint32 Version = 1;
    static constexpr qint64 MostBytes = qint64(1) << 30;
    static constexpr qsizetype MostKeys = 50'000'000;

    /// Reads the directory. `mostKeys` is for each clip, summed over its components.
    static Result<std::shared_ptr<const PackFile>> open(const QByteArray &data,
                                                        qsizetype mostKeys = MostKeys);
    /// The clips are packed ones. `origin` is Writing::origin().
    static Result<QByteArray> write(const QList<CompiledClip> &clips, const QString &origin);

    /// A file from its directory and each clip's numbers, and back. The fuzzer changes these, or it
    /// would never get past the checksums. The second gives none for what is no whole file.
    static QByteArray sealed(const QByteArrayList &parts);
    static QByteArrayList unsealed(const QByteArray &data);

    const QStringList &names() const { return m_names; }
    Rig rig() const { return m_rigs.value(0); }
    const QString &origin() const { return m_origin; }

    // The index must be a clip's.
    Result<SharedPackedClip> packedClip(qsizetype index) const;
    Result<AnimationClip> clip(qsizetype index) const;

private:
    void readDirectory();
    SharedPackedClip readClip(qsizetype index) const;
    void readOutline(ByteReader &reader, PackedClip &clip) const;

    QByteArray m_data;
    qsizetype m_mostKeys = 0;
    QByteArray m_directory;
    QString m_origin;
    QList<Rig> m_rigs;
    /// By rig, after those of clips that have none: every channel that a clip has, at rest.
    QList<QList<Channel>> m_channels;
    QStringList m_names;
    QList<QByteArrayView> m_records; // in the directory
    QList<QByteArrayView> m_chunks;  // in the data
};

} // namespace ClipKit::Internal
