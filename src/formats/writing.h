#pragma once

#include "formats/reading.h"

#include <QtCore/QJsonValue>

namespace ClipKit::Internal {

/// Replaces a file in one step. Returns why it could not, or a null string.
CLIPKIT_FORMATS_EXPORT QString writeAtomically(const QString &path, const QByteArray &data);

/// The member that has Writing::origin(), in formats that are not ours.
inline constexpr const char *OriginMember = "clipkitOrigin";

/// How far one writing of a file is, and what it has approximated or dropped.
class Writing
{
public:
    Writing(const ClipFile &file, QString path, WriteOptions options, QString origin = {});

    const QString &path() const { return m_path; }
    QDir folder() const { return folderOf(m_path); }
    const WriteOptions &options() const { return m_options; }
    /// Tells apart the files that clips without names came from. A format keeps it if it is not
    /// empty.
    const QString &origin() const { return m_origin; }

    /// `what` is a sentence. All its subjects are listed in one warning.
    void note(const QString &what, const QString &subject = {});
    void note(const QString &what, const Channel &channel);
    /// For formats that have no place for markers.
    void dropMarkers(const AnimationClip &clip);
    /// Undefined if the marker has no value, or one that JSON cannot hold, which is noted.
    QJsonValue valueOf(const Marker &marker);
    /// For formats that play the keys as they stand, from 0 to the clip's length.
    void noteUnrolling(const Channel &channel, double length);
    Diagnostics warnings() const;

    /// The channel itself, unless it has an easing that is a C++ function.
    Channel withoutCustomEasings(const Channel &channel, Tolerance tolerance);

    void finished(const Channel &channel);

private:
    QString m_path;
    WriteOptions m_options;
    QString m_origin;
    QList<std::pair<QString, QStringList>> m_notes;
    double m_keyCount = 0;
    double m_keysDone = 0;
};

/// The first few, and how many more there are.
QString shortList(const QStringList &items);

/// Whether any key of any component passes the test.
bool anyKey(const Channel &channel, const std::function<bool(const KeyFrame &)> &test);

} // namespace ClipKit::Internal
