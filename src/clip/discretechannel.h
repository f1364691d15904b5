#pragma once

#include <ClipKit/Channel>

namespace ClipKit {

/// Writes a channel of strings, URLs, enums or bools, each of which is held until the next:
///
///     AnimationClip countdown{DiscreteChannel("text").key(0, "Ready").key(2, "Go")};
class CLIPKIT_CORE_EXPORT DiscreteChannel
{
public:
    explicit DiscreteChannel(QString name) : m_name(std::move(name)) { }

    DiscreteChannel &key(double time, const QVariant &value);
    DiscreteChannel &node(const QString &node)
    {
        m_node = node;
        return *this;
    }

    Channel build() const;
    operator Channel() const { return build(); }

private:
    QString m_name;
    QString m_node;
    QList<KeyFrame> m_keys;
    QVariantList m_choices;
};

} // namespace ClipKit
