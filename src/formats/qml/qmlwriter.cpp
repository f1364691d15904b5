#include "clip/replacing.h"
#include "clip/typedkeys.h"
#include "formats/codecs.h"
#include "formats/qml/qmlvalues.h"
#include "formats/text/enumnames.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

constexpr qsizetype LineWidth = 120;
/// With more plain keys than this, `times` and `values` are shorter, and load faster.
constexpr qsizetype MostPlainKeyObjects = 8;

bool isPlainKey(const ChannelKey &key)
{
    return key == ChannelKey{key.time, key.value};
}

/// A QColor is clamped and has 16 bits a component, which a faint or bright curve may not survive.
bool fitsQColor(const Channel &channel, Tolerance tolerance)
{
    const double allowed = std::max(1e-7, tolerance.value / 100);
    const auto isLost = [allowed](double number) {
        return std::abs(ChannelValue(ChannelType::Color, {number}).toColor().redF() - number)
            > allowed;
    };
    return !anyKey(channel, [&](const KeyFrame &key) {
        return isLost(key.value()) || isLost(key.leftHandle().value_or(QVector2D()).y())
            || isLost(key.rightHandle().value_or(QVector2D()).y());
    });
}

/// The same curves, with the commonest interpolation said once for the whole channel.
Channel withCommonInterpolation(Channel channel)
{
    const Interpolation inherited = channel.interpolation();
    QList<ChannelComponent> components = channel.components();
    std::array<qsizetype, size_t(Interpolation::Constant) + 1> uses{};
    for (const ChannelComponent &component : std::as_const(components)) {
        for (const KeyFrame &key : component.keyFrames())
            uses[size_t(key.interpolation().value_or(inherited))] += key.easing() ? 0 : 1;
    }
    const auto common = Interpolation(std::ranges::max_element(uses) - uses.begin());
    for (ChannelComponent &component : components) {
        QList<KeyFrame> keys = component.keyFrames();
        for (KeyFrame &key : keys) {
            const Interpolation own = key.interpolation().value_or(inherited);
            key.setInterpolation(own == common || key.easing() ? std::nullopt : std::optional(own));
        }
        component.setKeyFrames(keys);
    }
    channel = withComponents(channel, components);
    channel.setInterpolation(common);
    return channel;
}

class QmlWriter
{
public:
    QmlWriter(const AnimationClip &clip, Writing &writing) : m_clip(clip), m_writing(writing) { }

    QByteArray write()
    {
        const bool qt3d = m_writing.options().qt3dRoot;
        m_text = qt3d ? "import ClipKit.Qt3D\n\n" : "import ClipKit\n\n";
        open(qt3d ? "AnimationClip {" : "Clip {");
        if (!m_clip.name().isEmpty())
            line("name: " + stringLiteral(m_clip.name()));
        if (const auto length = m_clip.explicitLength())
            line("length: "
                 + (float(*length) == *length ? numberText(float(*length)) : numberText(*length)));
        if (m_clip.tolerance().value != Tolerance().value)
            line("tolerance: " + numberText(m_clip.tolerance().value));
        if (m_clip.tolerance().angle != Tolerance().angle)
            line("angleTolerance: " + numberText(m_clip.tolerance().angle));
        if (m_clip.tolerance().absolute != 0)
            line("absoluteTolerance: " + numberText(m_clip.tolerance().absolute));
        writeMarkers();
        for (const Channel &channel : m_clip.channels()) {
            if (!m_text.endsWith("{\n"))
                m_text += '\n';
            writeChannel(m_writing.withoutCustomEasings(channel, m_clip.tolerance()));
            m_writing.finished(channel);
        }
        close("}");
        return m_text;
    }

private:
    void line(const QByteArray &text) { m_text.append(m_indent, ' ').append(text).append('\n'); }
    void open(const QByteArray &text)
    {
        line(text);
        m_indent += 4;
    }
    void close(const QByteArray &text)
    {
        m_indent -= 4;
        line(text);
    }

    void object(const QByteArray &type, const QByteArrayList &bindings)
    {
        const QByteArray oneLine = type + " { " + bindings.join("; ") + " }";
        if (m_indent + oneLine.size() <= LineWidth) {
            line(oneLine);
            return;
        }
        open(type + " {");
        for (const QByteArray &binding : bindings)
            line(binding);
        close("}");
    }

    void array(const QByteArray &name, const QByteArrayList &items, bool onePerLine)
    {
        open(name + ": [");
        QByteArray pending;
        for (const QByteArray &item : items) {
            if (!pending.isEmpty()
                && (onePerLine || m_indent + pending.size() + item.size() + 3 > LineWidth))
                line(std::exchange(pending, {}) + ',');
            pending += pending.isEmpty() ? item : ", " + item;
        }
        line(pending);
        close("]");
    }

    QByteArray valueBinding(const Marker &marker)
    {
        const QJsonValue value = m_writing.valueOf(marker);
        if (value.isUndefined())
            return {};
        // Braces alone would be a block of code.
        return "; value: " + (value.isObject() ? '(' + literal(value) + ')' : literal(value));
    }

    void writeMarkers()
    {
        QByteArrayList markers;
        for (const Marker &marker : m_clip.markers()) {
            markers.append("ClipMarker { name: " + stringLiteral(marker.name)
                           + "; time: " + numberText(marker.time) + valueBinding(marker) + " }");
        }
        if (!markers.isEmpty())
            array("markers", markers, true);
    }

    /// Typed keys, unless they would lose something, or be much longer than separate components.
    void writeChannel(const Channel &channel)
    {
        if (channel.isDiscrete())
            return writeDiscrete(channel);
        if (channel.type() != ChannelType::List) {
            const auto shared = withSharedKeyTimes(channel, m_clip.tolerance(), m_length);
            const bool keepsMeaning = shared
                && shared->preExtrapolation() == channel.preExtrapolation()
                && shared->postExtrapolation() == channel.postExtrapolation()
                && (*shared == channel || !anyKey(channel, &KeyFrame::easing))
                && (channel.type() != ChannelType::Color
                    || fitsQColor(*shared, m_clip.tolerance()));
            if (keepsMeaning
                && shared->components().first().keyFrames().size() <= channel.keyFrameCount()) {
                writeTyped(withCommonInterpolation(*shared));
                return;
            }
        }
        writeThin(withCommonInterpolation(channel));
    }

    void writeSettings(const Channel &channel)
    {
        line("name: " + stringLiteral(channel.name()));
        if (!channel.node().isEmpty())
            line("node: " + stringLiteral(channel.node()));
        if (channel.jointIndex() >= 0)
            line("jointIndex: " + QByteArray::number(channel.jointIndex()));
        if (channel.interpolation() != Interpolation::Bezier)
            line("interpolation: KeyFrame." + nameOf(channel.interpolation()));
        if (channel.preExtrapolation() != Extrapolation::Hold)
            line("preExtrapolation: Channel." + nameOf(channel.preExtrapolation()));
        if (channel.postExtrapolation() != Extrapolation::Hold)
            line("postExtrapolation: Channel." + nameOf(channel.postExtrapolation()));
    }

    void writeDiscrete(const Channel &channel)
    {
        QByteArrayList times;
        QByteArrayList values;
        for (const KeyFrame &key : channel.components().first().keyFrames()) {
            times.append(numberText(key.time()));
            values.append(
                literal(QJsonValue::fromVariant(channel.choices()[qsizetype(key.value())])));
        }
        open("DiscreteChannel {");
        writeSettings(channel);
        array("times", times, false);
        array("values", values, false);
        close("}");
    }

    void writeTyped(const Channel &channel)
    {
        const QList<ChannelKey> keys = valueOrRefuse(typedKeys(channel));
        open(nameOf(channel.type()) + "Channel {");
        writeSettings(channel);
        if (keys.size() > MostPlainKeyObjects && std::ranges::all_of(keys, isPlainKey)) {
            QByteArrayList times;
            QByteArrayList values;
            for (const ChannelKey &key : keys) {
                times.append(numberText(float(key.time)));
                values.append(qmlNumbers(key.value));
            }
            array("times", times, false);
            array("values", values, channel.type() != ChannelType::Number);
        } else {
            for (const ChannelKey &key : keys)
                object(nameOf(channel.type()) + "KeyFrame", qmlBindings(key));
        }
        close("}");
    }

    void writeThin(const Channel &channel)
    {
        open("Channel {");
        writeSettings(channel);
        if (Channel(channel.name(), channel.components()).type() != channel.type())
            line("type: Channel." + nameOf(channel.type()));
        for (const ChannelComponent &component : channel.components()) {
            open("ChannelComponent {");
            if (!component.name().isEmpty())
                line("name: " + stringLiteral(component.name()));
            for (const KeyFrame &key : component.keyFrames())
                object("KeyFrame", qmlBindings(key));
            close("}");
        }
        close("}");
    }

    const AnimationClip &m_clip;
    Writing &m_writing;
    double m_length = m_clip.length();
    QByteArray m_text;
    qsizetype m_indent = 0;
};

} // namespace

QByteArray writeQml(const ClipFile &file, Writing &writing)
{
    for (qsizetype i = 1; i < file.clips.size(); ++i)
        writing.note("dropped all clips but the first, because a QML file has one root",
                     describeClip(file.clips[i].name(), i));
    return QmlWriter(file.clips.value(0), writing).write();
}

} // namespace ClipKit::Internal
