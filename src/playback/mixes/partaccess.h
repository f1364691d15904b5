#pragma once

#include "playback/mixes/mix.h"

#include <QtCore/QLoggingCategory>

namespace ClipKit::Internal {

Q_DECLARE_LOGGING_CATEGORY(playerLog)

/// Why a setting cannot have that number. Null if it can.
QString refusalOf(const char *what, double number, bool mayBeNegative);

/// What players need of a mix's parts, and users do not.
struct PartAccess
{
    static void watch(MixPart &part, const std::shared_ptr<PartWatch> &watch);
    static void warn(MixPart &part, const QString &message) { part.warn(message); }
    static const Playable &playableOf(const MixInput &input) { return input.m_playable; }
    static std::unique_ptr<Node> createNode(Mix &mix);
    static bool isPhased(const Mix &mix) { return mix.isPhased(); }

    template<typename Part>
    static QList<Part *> living(const QList<QPointer<Part>> &parts)
    {
        return MixPart::living(parts);
    }
};

/// Whether the two would play the same.
inline bool isSame(const Playable &a, const Playable &b)
{
    return a.clip == b.clip && a.targets == b.targets && a.mix == b.mix;
}

} // namespace ClipKit::Internal
