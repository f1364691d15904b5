#pragma once

#include <QtCore/QStringList>

namespace ClipKit::Internal {

/// What a bone's name says, whichever family of rigs it is from.
struct BoneName
{
    enum class Side : quint8 { Left, Right, Centre };

    explicit BoneName(const QString &name);

    Side side = Side::Centre;
    /// In lower case, without the side, numbers and the family's prefixes: "upperarm".
    QString part;
    /// All its digits.
    QString digits;
    /// A control, an IK goal, a twist bone or an end, which no motion is meant for.
    bool isHelper = false;

    bool isOneOf(std::initializer_list<const char *> parts) const;
};

/// For each name, the index of the same name for the other side, or else its own.
QList<int> twinsOf(const QStringList &names);

} // namespace ClipKit::Internal
