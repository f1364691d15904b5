#include "qt3d/crowd/crowdprivate.h"
#include "qt3d/crowd/placements.h"

namespace ClipKit {

Crowd::Rows::Rows(Crowd &crowd, QAbstractItemModel *model) : m_crowd(crowd), m_model(model)
{
    using Items = QAbstractItemModel;
    if (!model)
        return;
    connect(model, &Items::modelReset, this, &Rows::readAll);
    connect(model, &Items::layoutChanged, this, &Rows::readAll);
    connect(model, &QObject::destroyed, this, &Rows::readAll, Qt::QueuedConnection);
    connect(model, &Items::rowsInserted, this,
            [this](const QModelIndex &parent, int first, int last) {
                if (!parent.isValid())
                    splice(first, 0, last - first + 1);
            });
    connect(model, &Items::rowsRemoved, this,
            [this](const QModelIndex &parent, int first, int last) {
                if (!parent.isValid())
                    splice(first, last - first + 1, 0);
            });
    connect(model, &Items::rowsMoved, this,
            [this](const QModelIndex &from, int first, int last, const QModelIndex &to, int row) {
                if (from.isValid() || to.isValid() || m_crowd.count() != m_model->rowCount())
                    return readAll();
                m_crowd.d->instances.move(first, last - first + 1, row);
                m_crowd.d->requestUpdate();
                Internal::moveWithin(std::span(m_plays), first, last - first + 1, row);
            });
    connect(model, &Items::dataChanged, this,
            [this](const QModelIndex &top, const QModelIndex &bottom) {
                if (top.isValid() && !top.parent().isValid())
                    read(top.row(), bottom.row());
            });
}

void Crowd::Rows::readAll()
{
    m_plays.resize(size_t(m_crowd.count()));
    splice(0, m_crowd.count(), m_model ? std::min(m_model->rowCount(), MaximumCount + 1) : 0);
}

void Crowd::Rows::splice(int first, int removed, int added)
{
    // After a refusal for their number, the rows are no longer the instances.
    if (m_model
        && m_crowd.count() - removed + added != std::min(m_model->rowCount(), MaximumCount + 1))
        return readAll();
    if (!m_crowd.d->splice(first, removed, added))
        return;
    m_plays.insert(m_plays.erase(m_plays.begin() + first, m_plays.begin() + first + removed),
                   size_t(added), std::nullopt);
    read(first, first + added - 1);
    if (added != removed)
        Q_EMIT m_crowd.countChanged();
}

void Crowd::Rows::read(int first, int last)
{
    // A ListModel gets new roles as it goes.
    const QHash<int, QByteArray> names = m_model ? m_model->roleNames() : QHash<int, QByteArray>();
    m_roles.clear();
    for (auto role = names.cbegin(); role != names.cend(); ++role)
        m_roles.insert(role.value(), role.key());
    for (int row = first; row <= last && row < m_crowd.count(); ++row) {
        readPlace(row);
        readPlay(row);
    }
}

void Crowd::Rows::clipsChanged()
{
    for (int row = 0; m_model && row < m_crowd.count(); ++row)
        readPlay(row);
}

QVariant Crowd::Rows::valueOf(int row, const char *role) const
{
    const auto found = m_roles.constFind(QByteArray::fromRawData(role, qsizetype(qstrlen(role))));
    const QVariant value =
        found == m_roles.cend() ? QVariant() : m_model->index(row, 0).data(*found);
    // A ListModel's row that lacks a role has an empty one.
    const bool isEmpty = value.isNull() || value == QVariantMap() || value == QString();
    return isEmpty ? QVariant() : value;
}

void Crowd::Rows::readPlace(int row)
{
    if (m_roles.contains("position") || m_roles.contains("rotation") || m_roles.contains("scale")) {
        m_crowd.place(row,
                      Internal::placementOf(valueOf(row, "position"), valueOf(row, "rotation"),
                                            valueOf(row, "scale")));
    }
    if (m_roles.contains("tint")) {
        const QVariant tint = valueOf(row, "tint");
        const QVariantMap parts = tint.toMap();
        m_crowd.tint(row,
                     !tint.isValid() ? QColor(Qt::white)
                         : parts.isEmpty()
                         ? tint.value<QColor>()
                         : QColor::fromRgbF(parts["r"].toFloat(), parts["g"].toFloat(),
                                            parts["b"].toFloat(), parts["a"].toFloat()));
    }
}

void Crowd::Rows::readPlay(int row)
{
    if (m_crowd.clips().isEmpty()) // they may yet come
        return;
    const auto number = [&](const char *role, double fallback) {
        const QVariant value = valueOf(row, role);
        bool isNumber = !value.isValid();
        const double given = isNumber ? fallback : value.toDouble(&isNumber);
        return isNumber ? given : qQNaN();
    };
    const double clip = number("clipIndex", 0);
    const Play wanted{clip >= 0 && clip <= MaximumCount ? int(clip) : -1, number("time", 0),
                      number("rate", 1), number("fade", 0)};
    std::optional<Play> &known = m_plays[size_t(row)];
    if (known && known->clipIndex == wanted.clipIndex && known->time == wanted.time
        && std::isfinite(wanted.rate)) {
        if (std::exchange(known->rate, wanted.rate) != wanted.rate) {
            m_crowd.d->instances.setRate(row, wanted.rate);
            m_crowd.d->requestUpdate();
        }
    } else if (m_crowd.play(
                   row, {wanted.clipIndex, wanted.time, wanted.rate, known ? wanted.fade : 0})) {
        known = wanted;
    }
}

} // namespace ClipKit
