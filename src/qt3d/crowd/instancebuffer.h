#pragma once

#include "model/crowd/instancerecords.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>

namespace ClipKit::Internal {

/// Sends Qt 3D only those records that have changed.
class InstanceBuffer
{
public:
    /// A record is an attribute of four numbers for each name.
    InstanceBuffer(InstanceRecords &records, Qt3DCore::QAttribute::VertexBaseType type,
                   QStringList names)
        : m_records(records), m_type(type), m_names(std::move(names))
    {
    }

    /// For a new drawing, which is to be sent everything.
    QList<Qt3DCore::QAttribute *> createAttributes(Qt3DCore::QNode *owner);
    /// Returns whether it sent all.
    bool send();

private:
    /// Qt 3D loses either new data or patches if a buffer gets both in one frame.
    enum class Use : quint8 { Fresh, Whole, Patched };

    InstanceRecords &m_records;
    Qt3DCore::QAttribute::VertexBaseType m_type;
    QStringList m_names;
    qsizetype m_patchedBytes = 0;
    Use m_use = Use::Fresh;
    Qt3DCore::QBuffer *m_buffer = nullptr;
    QList<Qt3DCore::QAttribute *> m_attributes;
};

} // namespace ClipKit::Internal
