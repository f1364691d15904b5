#include "qt3d/crowd/instancebuffer.h"

#include "qt3d/model/sharedscene.h"

#include <algorithm>

namespace ClipKit::Internal {

using Qt3DCore::QAttribute;

InstanceBuffer::InstanceBuffer(QAttribute::VertexBaseType type, QStringList names)
    : m_type(type), m_names(std::move(names)), m_stride(16 * m_names.size())
{
}

void InstanceBuffer::splice(qsizetype first, qsizetype removed, qsizetype added)
{
    m_bytes.remove(first * m_stride, removed * m_stride)
        .insert(first * m_stride, added * m_stride, 0);
    m_allChanged = true;
}

char *InstanceBuffer::writableBytes()
{
    // Fresh megabytes for each frame would cost more in page faults than all the rest.
    if (!m_bytes.isDetached()) {
        m_bytes.swap(m_spare);
        m_bytes.resize(m_spare.size());
        std::ranges::copy(std::as_const(m_spare), m_bytes.data());
    }
    return m_bytes.data();
}

void InstanceBuffer::markChanged(qsizetype first, qsizetype count)
{
    m_allChanged = m_allChanged || 2 * count * m_stride > m_bytes.size()
        || 2 * std::ssize(m_changed) * m_stride > m_bytes.size();
    if (!m_allChanged && count > 0)
        m_changed.emplace_back(first * m_stride, (first + count) * m_stride);
}

/// Each patch costs Qt 3D a copy of its list of patches, so near ones are joined until few are
/// left.
std::vector<InstanceBuffer::Run> InstanceBuffer::takeRuns()
{
    constexpr size_t MostRuns = 128;
    std::vector<Run> runs = std::exchange(m_changed, {});
    std::ranges::sort(runs);
    for (qsizetype gap = 0; gap == 0 || runs.size() > MostRuns; gap = 2 * gap + m_stride) {
        for (const Run &run : std::exchange(runs, {})) {
            if (runs.empty() || run.first > runs.back().second + gap)
                runs.push_back(run);
            runs.back().second = std::max(runs.back().second, run.second);
        }
    }
    return runs;
}

QList<QAttribute *> InstanceBuffer::createAttributes(Qt3DCore::QNode *owner)
{
    m_attributes.clear();
    for (const QString &name : std::as_const(m_names)) {
        m_attributes.append(new QAttribute(nullptr, name, m_type, 4, 0,
                                           uint(16 * m_attributes.size()), uint(m_stride), owner));
        m_attributes.last()->setDivisor(1);
    }
    m_buffer = nullptr;
    m_allChanged = true;
    return m_attributes;
}

bool InstanceBuffer::send()
{
    if (m_allChanged)
        m_changed.clear();
    const std::vector<Run> runs = takeRuns();
    if (runs.empty() && !m_allChanged)
        return false;
    for (const auto &[from, to] : runs)
        m_patchedBytes += to - from;
    // The RHI renderer keeps patches for as long as the crowd is out of sight, so they have a
    // limit.
    const bool isWhole = std::exchange(m_allChanged, false) || m_patchedBytes > 4 * m_bytes.size();
    if (!isWhole && m_use != Use::Whole) {
        m_use = Use::Patched;
        for (const auto &[from, to] : runs)
            m_buffer->updateData(int(from), m_bytes.mid(from, to - from));
        return false;
    }

    Qt3DCore::QBuffer *old = nullptr;
    const bool isReused = m_buffer && isWhole && m_use != Use::Patched;
    if (!isReused) {
        old = std::exchange(m_buffer, adopted(new Qt3DCore::QBuffer, m_attributes.first()));
        m_buffer->setUsage(Qt3DCore::QBuffer::DynamicDraw);
    }
    m_use = isReused ? Use::Whole : Use::Fresh;
    m_patchedBytes = 0;
    m_buffer->setData(m_bytes.isEmpty() ? QByteArray(m_stride, 0) : m_bytes);
    for (QAttribute *attribute : std::as_const(m_attributes))
        attribute->setBuffer(m_buffer);
    delete old;
    return true;
}

} // namespace ClipKit::Internal
