#include "formats/writing.h"

#include "clip/fitting.h"
#include "clip/tracks.h"

#include <QtCore/QFileInfo>
#include <QtCore/QSaveFile>

#include <algorithm>

namespace ClipKit::Internal {

QString writeAtomically(const QString &path, const QByteArray &data)
{
    if (!QFileInfo(path).absoluteDir().exists())
        return QStringLiteral("it cannot be written: there is no such folder");
    QSaveFile file(path);
    qint64 written = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) ? 0 : -1;
    // A disk that fills up takes a part without an error. Only the next write learns the cause.
    while (written >= 0 && written < data.size()) {
        const qint64 more = file.write(data.constData() + written, data.size() - written);
        written = more > 0 ? written + more : -1;
    }
    if (written >= 0 && file.commit())
        return {};
    return "it cannot be written: " + file.errorString();
}

QString shortList(const QStringList &items)
{
    constexpr qsizetype Listed = 3;
    return items.mid(0, Listed).join(u", ")
        + (items.size() > Listed ? QStringLiteral(" and %1 more").arg(items.size() - Listed)
                                 : QString());
}

bool anyKey(const Channel &channel, const std::function<bool(const KeyFrame &)> &test)
{
    return std::ranges::any_of(channel.components(), [&test](const ChannelComponent &component) {
        return std::ranges::any_of(component.keyFrames(), test);
    });
}

Writing::Writing(const ClipFile &file, QString path, WriteOptions options, QString origin)
    : m_path(std::move(path)), m_options(std::move(options)), m_origin(std::move(origin))
{
    for (const AnimationClip &clip : file.clips) {
        for (const Channel &channel : clip.channels())
            m_keyCount += double(channel.keyFrameCount());
    }
}

void Writing::note(const QString &what, const QString &subject)
{
    auto known = std::ranges::find(m_notes, what, &std::pair<QString, QStringList>::first);
    QStringList &subjects =
        (known == m_notes.end() ? m_notes.emplace_back(what, QStringList()) : *known).second;
    if (!subject.isEmpty())
        subjects.append(subject);
}

void Writing::note(const QString &what, const Channel &channel)
{
    note(what, describe(channel));
}

void Writing::dropMarkers(const AnimationClip &clip)
{
    for (const Marker &marker : clip.markers())
        note("dropped markers, which this format cannot hold", u'"' + marker.name + u'"');
}

QJsonValue Writing::valueOf(const Marker &marker)
{
    const QJsonValue value = QJsonValue::fromVariant(marker.value);
    if (value.isNull() && !marker.value.isNull())
        note("dropped the values of markers, which JSON cannot hold", u'"' + marker.name + u'"');
    return value.isNull() ? QJsonValue(QJsonValue::Undefined) : value;
}

void Writing::noteUnrolling(const Channel &channel, double length)
{
    if ((channel.preExtrapolation() != Extrapolation::Hold && channel.startTime() > 0)
        || (channel.postExtrapolation() != Extrapolation::Hold))
        note("wrote extrapolation out as keys, as far as the clip's length", channel);
    if (channel.endTime() > float(length))
        note("dropped the keys after the clip's length", channel);
}

Diagnostics Writing::warnings() const
{
    Diagnostics warnings;
    for (auto [message, subjects] : m_notes) {
        subjects.removeDuplicates();
        if (!subjects.isEmpty())
            message += ": " + shortList(subjects);
        warnings.append(Diagnostic::warning(message));
    }
    return warnings;
}

Channel Writing::withoutCustomEasings(const Channel &channel, Tolerance tolerance)
{
    const auto isCustom = [](const KeyFrame &key) {
        return key.easing() && key.easing()->type() == QEasingCurve::Custom;
    };
    if (!anyKey(channel, isCustom))
        return channel;
    note("approximated easings that are C++ functions by keys, within the tolerance", channel);
    return valueOrRefuse(withBakedEasings(channel, tolerance));
}

void Writing::finished(const Channel &channel)
{
    m_keysDone += double(channel.keyFrameCount());
    if (m_options.progress)
        m_options.progress(std::min(m_keysDone / m_keyCount, 1.0));
}

} // namespace ClipKit::Internal
