#include "clip/plainkeys.h"
#include "clip/replacing.h"
#include "formats/bvh/bvhfloor.h"
#include "formats/codecs.h"
#include "formats/curves.h"
#include "formats/text/text.h"
#include "rig/pose.h"

#include <QtCore/QFileInfo>
#include <QtCore/QtMath>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ClipKit::Internal {
namespace {

/// The words of a file. Braces and colons are words of their own.
class BvhWords
{
public:
    explicit BvhWords(QByteArrayView text) : m_text(text) { }

    /// Empty at the end.
    QByteArrayView peek()
    {
        for (; m_at < m_text.size() && uchar(m_text[m_at]) <= ' '; ++m_at) {
            const bool beforeFeed = m_at + 1 < m_text.size() && m_text[m_at + 1] == '\n';
            m_line += m_text[m_at] == '\n' || (m_text[m_at] == '\r' && !beforeFeed);
        }
        const auto endsWord = [](char c) {
            return uchar(c) <= ' ' || c == '{' || c == '}' || c == ':';
        };
        const QByteArrayView rest = m_text.sliced(m_at);
        const qsizetype length = std::ranges::find_if(rest, endsWord) - rest.begin();
        return rest.first(std::min(std::max<qsizetype>(length, 1), rest.size()));
    }

    bool accept(QByteArrayView word)
    {
        const bool isThere = peek().compare(word, Qt::CaseInsensitive) == 0;
        m_at += isThere ? word.size() : 0;
        return isThere;
    }

    void expect(const char *word)
    {
        if (!accept(word))
            refuseAsNot(QLatin1String(word));
    }

    double number()
    {
        const QByteArrayView word = peek();
        bool ok = false;
        const double value = word.toDouble(&ok);
        if (!ok || !(std::abs(value) < 1e15))
            refuseAsNot("a number such as 0.5");
        m_at += word.size();
        return value;
    }

    /// Whatever stands before the next opening brace.
    QString name()
    {
        peek();
        const qsizetype start = m_at;
        for (QByteArrayView word; (word = peek()) != "{" && !word.isEmpty();)
            m_at += word.size();
        return QString::fromUtf8(m_text.sliced(start, m_at - start)).simplified();
    }

    /// Whether the next word ends the text, so that it may have been cut.
    bool isAtLastWord() { return peek().end() == m_text.end(); }
    void skip() { m_at += peek().size(); }
    /// Of the word that was last looked at.
    qsizetype line() const { return m_line; }
    double progress() const { return double(m_at) / double(m_text.size()); }

    [[noreturn]] void refuseAsNot(const QString &expected)
    {
        const QString word = QString::fromUtf8(peek()).left(40);
        refuse(QStringLiteral("line %1: ").arg(m_line)
               + (word.isEmpty() ? "the file ends too early, before " + expected
                                 : expected + " is needed, but there is \"" + word + u'"'));
    }

private:
    QByteArrayView m_text;
    qsizetype m_at = 0;
    qsizetype m_line = 1;
};

/// One of the numbers of a frame.
struct BvhColumn
{
    enum Kind : quint8 { Position, Angle, Scale };

    Kind kind;
    int axis;
    qsizetype index;
};

class BvhReader
{
public:
    BvhReader(QByteArrayView text, Reading &reading) : m_words(text), m_reading(reading) { }

    AnimationClip read()
    {
        readHierarchy();
        readMotion();
        AnimationClip clip;
        clip.setName(QFileInfo(m_reading.path()).completeBaseName());
        clip.setRig(rig());
        const bool relative = positionsAreRelative(clip.rig());
        for (int joint = 0; joint < m_nodes.size() && m_frameCount > 0; ++joint) {
            for (const auto kind : {BvhColumn::Position, BvhColumn::Angle, BvhColumn::Scale}) {
                if (const auto channel = channelOf(clip.rig(), joint, kind, relative))
                    clip.appendChannel(*channel);
            }
            m_reading.reportProgress(0.5 + 0.5 * (joint + 1) / double(m_nodes.size()));
        }
        m_reading.check(clip, 0);
        return relative ? clip : raisedOntoFloor(clip);
    }

private:
    /// Nothing if the joint has no such columns.
    std::optional<Channel> channelOf(const Rig &rig, int joint, BvhColumn::Kind kind,
                                     bool relative) const
    {
        QList<BvhColumn> columns = m_columns[joint];
        columns.removeIf([kind](const BvhColumn &column) { return column.kind != kind; });
        if (columns.isEmpty())
            return {};
        Channel channel = channelOf(columns, m_nodes[joint].rest.translation, relative);
        channel.setNode(rig.channelNode(joint));
        channel.setJointIndex(joint);
        return channel;
    }

    /// Adds the OFFSET to the positions of the joint that carries the others, if they lack it.
    AnimationClip raisedOntoFloor(const AnimationClip &clip) const
    {
        const Rig &rig = clip.rig();
        const int carrier = carrierOf(rig);
        const qsizetype index =
            carrier < 0 ? -1 : clip.indexOf("Location", rig.channelNode(carrier));
        const QVector3D offset = m_nodes.value(carrier).rest.translation;
        if (index < 0 || !standsByOffset(rig, offset)
            || !sinksByOffset(PoseBinding(clip, rig), offset))
            return clip;
        QList<Channel> channels = clip.channels();
        channels[index] =
            channelOf(rig, carrier, BvhColumn::Position, true).value_or(channels[index]);
        return withChannels(clip, channels);
    }

    QVector3D readOffset()
    {
        return {float(m_words.number()), float(m_words.number()), float(m_words.number())};
    }

    void readHierarchy()
    {
        m_words.expect("HIERARCHY");
        QList<int> open;
        while (m_nodes.isEmpty() || !open.isEmpty() || !m_words.accept("MOTION")) {
            if (m_words.accept("ROOT") || m_words.accept("JOINT")) {
                if (!open.isEmpty())
                    m_nodes[open.last()].children.append(int(m_nodes.size()));
                open.append(int(m_nodes.size()));
                m_nodes.append({m_words.name()});
                m_columns.emplace_back();
                m_words.expect("{");
            } else if (open.isEmpty()) {
                m_words.refuseAsNot(m_nodes.isEmpty() ? "ROOT" : "MOTION");
            } else if (m_words.accept("OFFSET")) {
                m_nodes[open.last()].rest.translation = readOffset();
            } else if (m_words.accept("CHANNELS")) {
                readColumns(m_columns[open.last()]);
            } else if (m_words.accept("End") || m_words.accept("EndSite")) {
                readEndSite(m_nodes[open.last()]);
            } else if (m_words.accept("}")) {
                open.removeLast();
            } else {
                m_words.refuseAsNot("OFFSET, CHANNELS, JOINT, End Site or }");
            }
        }
    }

    void readEndSite(Rig::Node &node)
    {
        m_words.name();
        m_words.expect("{");
        m_words.expect("OFFSET");
        if (const QVector3D offset = readOffset(); !offset.isNull())
            node.endSites.append(offset);
        m_words.expect("}");
    }

    void readColumns(QList<BvhColumn> &columns)
    {
        constexpr std::array Names{"Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation",
                                   "Zrotation", "Xscale",    "Yscale",    "Zscale"};
        for (auto count = qint64(m_words.number()); count > 0; --count) {
            const auto found = std::ranges::find_if(
                Names, [this](const char *name) { return m_words.accept(name); });
            if (found == Names.end())
                m_words.refuseAsNot("a channel such as Xposition or Zrotation");
            const int which = int(found - Names.begin());
            columns.append({BvhColumn::Kind(which / 3), which % 3, m_width++});
        }
    }

    void readMotion()
    {
        m_words.expect("Frames");
        m_words.accept(":");
        const auto announced = qint64(m_words.number());
        m_words.expect("Frame");
        m_words.expect("Time");
        m_words.accept(":");
        m_words.peek();
        const qsizetype line = m_words.line();
        m_frameTime = m_words.number();
        readNumbers(announced);
        m_frameCount = m_width == 0 ? 0 : m_numbers.size() / m_width;
        if (m_frameCount > 1 && !(m_frameTime >= 1e-6))
            refuse(QStringLiteral("line %1: the Frame Time must be more than 0").arg(line));
        for (qsizetype frame = 0; frame < m_frameCount; ++frame)
            m_times.append(float(double(frame) * m_frameTime));
        const QString outcome = QStringLiteral("%1 whole frames are read, where it announces %2")
                                    .arg(m_frameCount)
                                    .arg(announced);
        if (m_frameCount < announced && m_width > 0)
            m_reading.warnOfCut(outcome);
        else if (m_frameCount > announced)
            m_reading.warn(outcome);
    }

    /// A frame may take several lines, or a line hold several frames, but a frame that ends within
    /// a line means that a number is missing or too many.
    void readNumbers(qint64 announced)
    {
        while (m_width > 0 && !m_words.peek().isEmpty()) {
            const qsizetype line = m_words.line();
            const qsizetype before = m_numbers.size();
            while (!m_words.peek().isEmpty() && m_words.line() == line) {
                if (m_words.isAtLastWord() && (m_numbers.size() + 1) / m_width < announced)
                    m_words.skip();
                else
                    m_numbers.append(m_words.number());
            }
            const qsizetype frames = m_numbers.size() / m_width - before / m_width;
            const bool isCut = m_words.peek().isEmpty() && before % m_width == 0
                && m_numbers.size() / m_width < announced;
            if (frames > 0 && m_numbers.size() % m_width != 0 && !isCut) {
                refuse(QStringLiteral("line %1: a frame needs %2 numbers, but this one or the one "
                                      "before has more or fewer")
                           .arg(line)
                           .arg(m_width));
            }
            m_reading.reportProgress(m_words.progress() / 2);
        }
    }

    double numberAt(qsizetype frame, const BvhColumn &column) const
    {
        return m_numbers[frame * m_width + column.index];
    }

    /// All the joints are one skin, which is what makes them a skeleton to other programs.
    Rig rig() const
    {
        Rig::Skin skin{QList<int>(m_nodes.size()), QList<QMatrix4x4>(m_nodes.size())};
        std::iota(skin.joints.begin(), skin.joints.end(), 0);
        for (const int joint : std::as_const(skin.joints)) {
            skin.inverseBindMatrices[joint].translate(-m_nodes[joint].rest.translation);
            for (const int child : m_nodes[joint].children)
                skin.inverseBindMatrices[child] = skin.inverseBindMatrices[joint];
        }
        return createRig({m_nodes, {skin}}, m_reading);
    }

    /// Positions replace the OFFSET, unless that would put every joint that has them on its parent.
    bool positionsAreRelative(const Rig &rig) const
    {
        double longest = 0;
        double farthest = 0;
        for (int joint = 0; joint < m_nodes.size(); ++joint) {
            for (const BvhColumn &column : m_columns[joint]) {
                if (column.kind != BvhColumn::Position || rig.parentOf(joint) < 0)
                    continue;
                longest = std::max<double>(longest, m_nodes[joint].rest.translation.length());
                for (qsizetype frame = 0; frame < m_frameCount; ++frame)
                    farthest = std::max(farthest, std::abs(numberAt(frame, column)));
            }
        }
        return farthest < longest / 1000;
    }

    Numbers valueAt(qsizetype frame, const QList<BvhColumn> &columns, QVector3D offset,
                    bool relative) const
    {
        const BvhColumn::Kind kind = columns.first().kind;
        if (kind == BvhColumn::Angle) {
            Rotation rotation;
            for (const BvhColumn &column : columns)
                rotation = rotation * turnAbout(column.axis, numberAt(frame, column));
            return rotation.numbers();
        }
        const bool isScale = kind == BvhColumn::Scale;
        Numbers value = isScale ? Numbers{1, 1, 1} : Numbers{offset.x(), offset.y(), offset.z()};
        for (const BvhColumn &column : columns)
            value[column.axis] =
                numberAt(frame, column) + (relative && !isScale ? offset[column.axis] : 0);
        return value;
    }

    Channel channelOf(const QList<BvhColumn> &columns, QVector3D offset, bool relative) const
    {
        const bool turns = columns.first().kind == BvhColumn::Angle;
        const ChannelType type = turns ? ChannelType::Quaternion : ChannelType::Vector3D;
        m_reading.countKeys(double(m_frameCount * componentCount(type)));
        std::vector<float> numbers;
        numbers.reserve(size_t(m_frameCount * componentCount(type)));
        Rotation previous;
        for (qsizetype frame = 0; frame < m_frameCount; ++frame) {
            Numbers value = valueAt(frame, columns, offset, relative);
            if (turns) {
                previous = Rotation::of(value).alignedTo(previous);
                value = previous.numbers();
            }
            numbers.insert(numbers.end(), value.begin(), value.end());
        }
        Channel channel(std::array{"Location", "Rotation", "Scale"}[columns.first().kind], type,
                        {});
        setPlainKeys(channel, m_times, std::move(numbers));
        channel.setInterpolation(Interpolation::Linear);
        return channel;
    }

    BvhWords m_words;
    Reading &m_reading;
    QList<Rig::Node> m_nodes;
    QList<QList<BvhColumn>> m_columns; // by joint
    qsizetype m_width = 0;
    QList<double> m_numbers;
    qsizetype m_frameCount = 0;
    double m_frameTime = 0;
    QList<float> m_times;
};

} // namespace

ClipFile readBvh(const QByteArray &data, Reading &reading)
{
    const QByteArray text = asUtf8(data);
    return {{BvhReader(text, reading).read()}};
}

} // namespace ClipKit::Internal
