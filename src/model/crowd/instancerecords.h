#pragma once

#include <QtCore/QByteArray>

#include <algorithm>
#include <span>
#include <vector>

namespace ClipKit::Internal {

/// One record for each instance, and which of them have changed since they were last sent.
class InstanceRecords
{
public:
    /// From and to, in bytes.
    using Run = std::pair<qsizetype, qsizetype>;
    struct Changes
    {
        bool isAll = false;
        std::vector<Run> runs;

        bool isEmpty() const { return !isAll && runs.empty(); }
    };

    explicit InstanceRecords(qsizetype stride) : m_stride(stride) { }

    qsizetype stride() const { return m_stride; }
    const QByteArray &bytes() const { return m_bytes; }
    Changes takeChanges() { return std::exchange(m_changes, {}); }

    template<typename Record>
    std::span<const Record> read() const
    {
        return {reinterpret_cast<const Record *>(m_bytes.constData()),
                size_t(m_bytes.size() / m_stride)};
    }

    template<typename Record>
    std::span<Record> write(qsizetype first, qsizetype count)
    {
        m_changes.isAll = m_changes.isAll || 2 * count * m_stride > m_bytes.size()
            || 2 * std::ssize(m_changes.runs) * m_stride > m_bytes.size();
        if (!m_changes.isAll && count > 0)
            m_changes.runs.emplace_back(first * m_stride, (first + count) * m_stride);
        // Fresh megabytes for each frame would cost more in page faults than all the rest.
        if (!m_bytes.isDetached()) {
            m_bytes.swap(m_spare);
            m_bytes.resize(m_spare.size());
            std::ranges::copy(std::as_const(m_spare), m_bytes.data());
        }
        return {reinterpret_cast<Record *>(m_bytes.data()) + first, size_t(count)};
    }

    /// Puts `added` new records in the place of `removed` old ones.
    void splice(qsizetype first, qsizetype removed, qsizetype added)
    {
        m_bytes.remove(first * m_stride, removed * m_stride)
            .insert(first * m_stride, added * m_stride, 0);
        m_changes.isAll = true;
    }

private:
    qsizetype m_stride;
    QByteArray m_bytes;
    /// What was sent before, to use again once the renderer has let go of it.
    QByteArray m_spare;
    Changes m_changes;
};

} // namespace ClipKit::Internal
