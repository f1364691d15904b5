#include "clip/componentnames.h"

#include <algorithm>
#include <array>

namespace ClipKit::Internal {
namespace {

/// One upper-case letter for each component that has a name.
QString lastLetters(const QList<ChannelComponent> &components)
{
    QString letters;
    for (const ChannelComponent &component : components)
        letters += component.name().trimmed().right(1).toUpper();
    return letters;
}

bool allAmong(const QString &letters, QStringView allowed)
{
    return std::all_of(letters.begin(), letters.end(),
                       [allowed](QChar c) { return allowed.contains(c); });
}

} // namespace

QString componentLetters(ChannelType type)
{
    return QLatin1String(std::array{"X", "XY", "XYZ", "XYZW", "WXYZ", "RGBA", ""}[size_t(type)]);
}

QList<ChannelComponent> namedComponents(ChannelType type, const QList<QList<KeyFrame>> &keys)
{
    const QString letters = type == ChannelType::Number ? QString() : componentLetters(type);
    QList<ChannelComponent> components;
    for (qsizetype i = 0; i < keys.size(); ++i)
        components.append(ChannelComponent(letters.mid(i, 1), keys[i]));
    return components;
}

ChannelType inferType(const QString &channelName, const QList<ChannelComponent> &components)
{
    const qsizetype count = components.size();
    if (count <= 1)
        return ChannelType::Number;
    const QString letters = lastLetters(components);
    if (count > 4)
        return ChannelType::List;
    if (!letters.isEmpty() && allAmong(letters, u"RGBA"))
        return ChannelType::Color;
    if (!letters.isEmpty() && allAmong(letters, u"0123456789"))
        return ChannelType::List;

    const bool namedRotation = channelName.contains(u"rotation", Qt::CaseInsensitive)
        || channelName.contains(u"orientation", Qt::CaseInsensitive);
    // A W among fewer than four is a component gone missing, which validation should then say.
    if (count == 4 || letters.contains(u'W'))
        return namedRotation || letters.startsWith(u'W') ? ChannelType::Quaternion
                                                         : ChannelType::Vector4D;
    return count == 3 || letters.contains(u'Z') ? ChannelType::Vector3D : ChannelType::Vector2D;
}

std::optional<QList<ChannelComponent>> orderedComponents(ChannelType type,
                                                         const QList<ChannelComponent> &components)
{
    if (type == ChannelType::List)
        return components;
    const bool opaque = type == ChannelType::Color && components.size() == 3;
    if (components.size() != componentCount(type) && !opaque)
        return {};

    const QString given = lastLetters(components);
    QList<ChannelComponent> ordered = components;
    if (!given.isEmpty() && type != ChannelType::Number) {
        // Blender's exporter calls a colour's components X, Y and Z.
        const bool vectorLetters = type == ChannelType::Color && given.contains(u'X');
        const QString wanted = componentLetters(vectorLetters ? ChannelType::Vector4D : type);
        for (qsizetype i = 0; i < components.size(); ++i) {
            const qsizetype index = given.indexOf(wanted[i]);
            if (index < 0)
                return {};
            ordered[i] = components[index];
        }
    }
    if (opaque) {
        const QString alphaName = given.isEmpty() ? QString()
            : given.contains(u'X')                ? QStringLiteral("W")
                                                  : QStringLiteral("A");
        const auto &red = ordered.first().keyFrames();
        ordered.append(
            ChannelComponent(alphaName, {KeyFrame(red.isEmpty() ? 0 : red.first().time(), 1)}));
    }
    return ordered;
}

} // namespace ClipKit::Internal
