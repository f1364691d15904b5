#pragma once

#include <ClipKit/ChannelTarget>
#include <ClipKit/CompiledClip>

#include <QtCore/QObject>

#include <functional>
#include <vector>

namespace ClipKit {

class Mix;

namespace Internal {

struct PartAccess;
class Node;

/// A new value shows in the next frame as it is; a new structure has to be bound first.
enum class PartChange : quint8 { Value, Structure };
/// Hears of changes for as long as its owner keeps it. It only takes note of them.
using PartWatch = std::function<void(PartChange)>;

/// A clip and where its channels ask to go, or a mix, or nothing.
struct Playable
{
    CompiledClip clip = {};
    QList<ChannelTarget> targets = {};
    QPointer<Mix> mix = {};
    /// Stays the same through edits of one clip.
    quint32 serial = 0;
};

} // namespace Internal

/// Anything that describes how clips are mixed. It holds no time, so players can share it, and it
/// may be changed or deleted at any moment. It lives in their thread.
class CLIPKIT_CORE_EXPORT MixPart : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~MixPart() override;

protected:
    using Change = Internal::PartChange;

    template<typename Field, typename Owner>
    void assign(Field &field, const Field &value, void (Owner::*notify)(), Change change)
    {
        if (field == value)
            return;
        field = value;
        changed(change);
        Q_EMIT(static_cast<Owner *>(this)->*notify)();
    }
    void changed(Change change);
    /// Warns of the first of a run of numbers that are not finite.
    bool accepts(const char *what, double number, bool mayBeNegative = true);
    bool accepts(const char *what, QVector3D vector);

    template<typename Part>
    static QList<Part *> living(const QList<QPointer<Part>> &parts)
    {
        QList<Part *> list(parts.begin(), parts.end());
        list.removeAll(nullptr);
        return list;
    }

private:
    friend struct Internal::PartAccess;

    /// The default logs a warning in the category "clipkit.player".
    virtual void warn(const QString &message);

    std::vector<std::weak_ptr<Internal::PartWatch>> m_watches;
    const char *m_refused = nullptr;
};

/// Stands wherever a clip does: a BlendSpace or a ClipStateMachine.
class CLIPKIT_CORE_EXPORT Mix : public ClipKit::MixPart
{
    Q_OBJECT

protected:
    using MixPart::MixPart;

private:
    friend struct Internal::PartAccess;
    virtual std::unique_ptr<Internal::Node> createNode() = 0;
    /// Whether a player takes it for a clip of 1 s, whose time is its phase.
    virtual bool isPhased() const { return false; }
};

/// A part that plays a clip or a mix.
class CLIPKIT_CORE_EXPORT MixInput : public ClipKit::MixPart
{
    Q_OBJECT

public:
    CompiledClip clip() const { return m_playable.clip; }
    Mix *mix() const { return m_playable.mix; }
    /// As ClipPlayer's.
    void setClip(const CompiledClip &clip, const QList<ChannelTarget> &targets = {});
    void setClip(Mix *mix);
    void updateClip(const CompiledClip &clip, const QList<ChannelTarget> &targets = {});

protected:
    using MixPart::MixPart;

private:
    friend struct Internal::PartAccess;
    void take(const Internal::Playable &playable);

    Internal::Playable m_playable;
};

} // namespace ClipKit
