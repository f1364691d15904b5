#include "model/crowd/crowdstate.h"
#include "model/crowd/placements.h"

namespace ClipKit::Internal {

CrowdRows::CrowdRows(ModelCrowd &crowd, QAbstractItemModel *model) : m_crowd(crowd), m_model(model)
{
    using Items = QAbstractItemModel;
    if (!model)
        return;
    connect(model, &Items::modelReset, this, &CrowdRows::readAll);
    connect(model, &Items::layoutChanged, this, &CrowdRows::readAll);
    connect(model, &QObject::destroyed, this, &CrowdRows::readAll, Qt::QueuedConnection);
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
                CrowdState::of(m_crowd).instances.move(first, last - first + 1, row);
                CrowdState::of(m_crowd).requestUpdate();
                moveWithin(std::span(m_rows), first, last - first + 1, row);
            });
    connect(model, &Items::dataChanged, this,
            [this](const QModelIndex &top, const QModelIndex &bottom) {
                if (top.isValid() && !top.parent().isValid())
                    read(top.row(), bottom.row());
            });
}

void CrowdRows::readAll()
{
    m_rows.resize(size_t(m_crowd.count()));
    splice(0, m_crowd.count(),
           m_model ? std::min(m_model->rowCount(), ModelCrowd::MaximumCount + 1) : 0);
}

void CrowdRows::splice(int first, int removed, int added)
{
    // After a refusal for their number, the rows are no longer the instances.
    if (m_model
        && m_crowd.count() - removed + added
            != std::min(m_model->rowCount(), ModelCrowd::MaximumCount + 1))
        return readAll();
    if (!CrowdState::of(m_crowd).splice(first, removed, added))
        return;
    m_rows.insert(m_rows.erase(m_rows.begin() + first, m_rows.begin() + first + removed),
                  size_t(added), Row());
    read(first, first + added - 1);
    if (added != removed)
        ModelLoader::of(m_crowd).announce("countChanged");
}

void CrowdRows::read(int first, int last)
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

void CrowdRows::clipsChanged()
{
    for (int row = 0; m_model && row < m_crowd.count(); ++row)
        readPlay(row);
}

QVariant CrowdRows::valueOf(int row, const char *role) const
{
    const auto found = m_roles.constFind(QByteArray::fromRawData(role, qsizetype(qstrlen(role))));
    const QVariant value =
        found == m_roles.cend() ? QVariant() : m_model->index(row, 0).data(*found);
    // A ListModel's row that lacks a role has an empty one.
    const bool isEmpty = value.isNull() || value == QVariantMap() || value == QString();
    return isEmpty ? QVariant() : value;
}

void CrowdRows::readPlace(int row)
{
    if (m_roles.contains("position") || m_roles.contains("rotation") || m_roles.contains("scale")) {
        // A ListModel gives 0 for a number that only other rows have.
        const QVariant scale = valueOf(row, "scale");
        bool &hasScale = m_rows[size_t(row)].hasScale;
        hasScale =
            hasScale || (scale.isValid() && scale != 0) || !m_model->inherits("QQmlListModel");
        m_crowd.place(row,
                      placementOf(valueOf(row, "position"), valueOf(row, "rotation"),
                                  hasScale ? scale : QVariant()));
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

void CrowdRows::readPlay(int row)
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
    const ModelCrowd::Play wanted{clip >= 0 && clip <= ModelCrowd::MaximumCount ? int(clip) : -1,
                                  number("time", 0), number("rate", 1), number("fade", 0)};
    std::optional<ModelCrowd::Play> &known = m_rows[size_t(row)].play;
    if (known && known->clipIndex == wanted.clipIndex && known->time == wanted.time
        && std::isfinite(wanted.rate)) {
        if (std::exchange(known->rate, wanted.rate) != wanted.rate) {
            CrowdState::of(m_crowd).instances.setRate(row, wanted.rate);
            CrowdState::of(m_crowd).requestUpdate();
        }
    } else if (m_crowd.play(
                   row, {wanted.clipIndex, wanted.time, wanted.rate, known ? wanted.fade : 0})) {
        known = wanted;
    }
}

} // namespace ClipKit::Internal
