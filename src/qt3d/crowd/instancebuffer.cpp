#include "qt3d/crowd/instancebuffer.h"

#include "qt3d/model/sharedscene.h"

#include <algorithm>

namespace ClipKit::Internal {

using Qt3DCore::QAttribute;

namespace {

using Run = InstanceRecords::Run;

/// Each patch costs Qt 3D a copy of its list of patches, so near ones are joined until few are
/// left.
std::vector<Run> joinedRuns(std::vector<Run> runs, qsizetype stride)
{
    constexpr size_t MostRuns = 128;
    std::ranges::sort(runs);
    for (qsizetype gap = 0; gap == 0 || runs.size() > MostRuns; gap = 2 * gap + stride) {
        for (const Run &run : std::exchange(runs, {})) {
            if (runs.empty() || run.first > runs.back().second + gap)
                runs.push_back(run);
            runs.back().second = std::max(runs.back().second, run.second);
        }
    }
    return runs;
}

} // namespace

QList<QAttribute *> InstanceBuffer::createAttributes(Qt3DCore::QNode *owner)
{
    m_attributes.clear();
    for (const QString &name : std::as_const(m_names)) {
        m_attributes.append(new QAttribute(nullptr, name, m_type, 4, 0,
                                           uint(16 * m_attributes.size()), uint(m_records.stride()),
                                           owner));
        m_attributes.last()->setDivisor(1);
    }
    m_buffer = nullptr;
    return m_attributes;
}

bool InstanceBuffer::send()
{
    const InstanceRecords::Changes changes = m_records.takeChanges();
    const bool isAll = changes.isAll || !m_buffer;
    if (!isAll && changes.runs.empty())
        return false;
    const QByteArray &bytes = m_records.bytes();
    const auto runs = isAll ? std::vector<Run>() : joinedRuns(changes.runs, m_records.stride());
    for (const auto &[from, to] : runs)
        m_patchedBytes += to - from;
    // The RHI renderer keeps patches for as long as the crowd is out of sight, so they have a
    // limit.
    const bool isWhole = isAll || m_patchedBytes > 4 * bytes.size();
    if (!isWhole && m_use != Use::Whole) {
        m_use = Use::Patched;
        for (const auto &[from, to] : runs)
            m_buffer->updateData(int(from), bytes.mid(from, to - from));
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
    m_buffer->setData(bytes.isEmpty() ? QByteArray(m_records.stride(), 0) : bytes);
    for (QAttribute *attribute : std::as_const(m_attributes))
        attribute->setBuffer(m_buffer);
    delete old;
    return true;
}

} // namespace ClipKit::Internal
