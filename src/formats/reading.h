#pragma once

#include "formats/clipfile.h"
#include "formats/filestamps.h"

#include <QtCore/QDir>
#include <QtCore/QSet>

namespace ClipKit::Internal {

/// Ends a reading or writing. It never leaves the library: the entry points make it a Diagnostic.
struct Refusal
{
    QString message;
    /// It ends the whole reading, where another would spoil only a part.
    bool isOverLimit = false;
};

[[noreturn]] void refuse(const QString &message);

Diagnostics atPath(const QString &path, Diagnostics diagnostics);

inline constexpr const char *NotEnoughMemory = "there is not enough memory";

/// The one place where refusals become errors. `work` gives a value and its warnings.
template<typename T, typename Work>
Result<T> attempt(const QString &path, const Work &work)
{
    QString cause;
    try {
        auto [value, warnings] = work();
        return {std::move(value), atPath(path, warnings)};
    } catch (const Refusal &refusal) {
        cause = refusal.message;
    } catch (const std::bad_alloc &) {
        cause = QLatin1String(NotEnoughMemory);
    }
    return atPath(path, {Diagnostic::error(cause)});
}

/// The value, or a refusal with its first error.
template<typename T>
T valueOrRefuse(Result<T> result, const QString &place = {})
{
    if (!result)
        refuse(place + result.errorString().section(u'\n', 0, 0));
    return std::move(result).value();
}

inline bool isGltf(std::optional<ClipFormat> format)
{
    return format == ClipFormat::Gltf || format == ClipFormat::Glb || format == ClipFormat::Vrma;
}

/// How messages name a clip: `animation "Walk"`, or `animation 2`.
QString describeClip(const QString &name, qsizetype index);

/// The error lists the animations that there are.
CLIPKIT_FORMATS_EXPORT Result<qsizetype> findAnimation(const QStringList &names,
                                                       const QString &name);
Result<qsizetype> findAnimation(const QStringList &names, qsizetype index);

/// Where a file's relative references start from. The path is empty for data that is in no file.
QDir folderOf(const QString &path);

/// How a text ends, from the best to the worst. An open one lacks only its last line break, which
/// may mean that its last number is not all there.
enum class Ending : quint8 { Whole, Open, Cut };

/// What one reading of a file has used up of its limits, and has to warn of.
class Reading
{
public:
    Reading(QString path, ReadOptions options)
        : m_path(std::move(path)), m_options(std::move(options))
    {
    }

    /// Goes on from here by itself, without the warnings so far. Both have the same files().
    Reading branch() const;

    /// Empty for data that came from no file.
    const QString &path() const { return m_path; }
    QDir folder() const { return folderOf(m_path); }
    const ReadOptions &options() const { return m_options; }

    /// Counts towards the size limit. Devices and pipes are refused: they may never end.
    QByteArray load(const QString &path, const QString &place = {});
    void countBytes(qint64 count, const QString &place = {});
    qint64 byteCount() const { return m_bytes; }
    /// Those that load() was asked for.
    FileStamps &files() const { return *m_files; }
    /// Call it before making the keys, so that a refusal costs nothing.
    void countKeys(double count, const QString &place = {});

    /// A message is kept once, however often it comes.
    void warn(const QString &message);
    const Diagnostics &warnings() const { return m_warnings; }
    /// Warns that the file lacks its end, and that what is there has been read.
    void warnOfCut(const QString &message)
    {
        warn("the file ends too early; " + message);
        m_ending = Ending::Cut;
    }
    void noteOpenEnd() { m_ending = std::max(m_ending, Ending::Open); }
    Ending ending() const { return m_ending; }
    /// Refuses a clip with errors, and passes on its warnings.
    void check(const AnimationClip &clip, qsizetype index);

    void reportProgress(double fraction) const;
    /// For readers that know how many keys are to come, or can tell from countKeys().
    double keyCount() const { return m_keys; }

private:
    QString m_path;
    ReadOptions m_options;
    std::shared_ptr<FileStamps> m_files = std::make_shared<FileStamps>();
    qint64 m_bytes = 0;
    double m_keys = 0;
    Ending m_ending = Ending::Whole;
    Diagnostics m_warnings;
    QSet<QString> m_warned;
};

/// Refuses with Rig::create()'s error, and passes on its warnings.
Rig createRig(Rig::Parts parts, Reading &reading);

} // namespace ClipKit::Internal
