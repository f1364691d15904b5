#pragma once

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>

#include <span>

namespace ClipKit::Internal {

/// One record for each instance, of which only those that have changed are sent to Qt 3D.
class InstanceBuffer
{
public:
    /// A record is an attribute of four numbers for each name.
    InstanceBuffer(Qt3DCore::QAttribute::VertexBaseType type, QStringList names);

    template<typename Record>
    std::span<const Record> read() const
    {
        return {reinterpret_cast<const Record *>(m_bytes.constData()),
                size_t(m_bytes.size() / m_stride)};
    }
    template<typename Record>
    std::span<Record> write(qsizetype first, qsizetype count)
    {
        markChanged(first, count);
        return {reinterpret_cast<Record *>(writableBytes()) + first, size_t(count)};
    }
    /// Puts `added` new records in the place of `removed` old ones.
    void splice(qsizetype first, qsizetype removed, qsizetype added);

    /// For a new drawing, which is to be sent everything.
    QList<Qt3DCore::QAttribute *> createAttributes(Qt3DCore::QNode *owner);
    /// Returns whether it sent all.
    bool send();

private:
    /// Qt 3D loses either new data or patches if a buffer gets both in one frame.
    enum class Use : quint8 { Fresh, Whole, Patched };
    using Run = std::pair<qsizetype, qsizetype>;

    void markChanged(qsizetype first, qsizetype count);
    char *writableBytes();
    std::vector<Run> takeRuns();

    Qt3DCore::QAttribute::VertexBaseType m_type;
    QStringList m_names;
    qsizetype m_stride;
    QByteArray m_bytes;
    /// What was sent before, to use again once Qt 3D has let go of it.
    QByteArray m_spare;
    /// From and to, in bytes.
    std::vector<Run> m_changed;
    bool m_allChanged = false;
    qsizetype m_patchedBytes = 0;
    Use m_use = Use::Fresh;
    Qt3DCore::QBuffer *m_buffer = nullptr;
    QList<Qt3DCore::QAttribute *> m_attributes;
};

} // namespace ClipKit::Internal
