#include "formats/gltf/gltfaccessor.h"

#include <QtCore/QtEndian>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

template<typename Integer>
double integerAt(const char *bytes, bool normalized)
{
    const double number = qFromLittleEndian<Integer>(bytes);
    return normalized ? std::max(number / std::numeric_limits<Integer>::max(), -1.0) : number;
}

double componentAt(const char *bytes, GltfComponent type, bool normalized)
{
    switch (type) {
    case GltfComponent::Byte:
        return integerAt<qint8>(bytes, normalized);
    case GltfComponent::UnsignedByte:
        return integerAt<quint8>(bytes, normalized);
    case GltfComponent::Short:
        return integerAt<qint16>(bytes, normalized);
    case GltfComponent::UnsignedShort:
        return integerAt<quint16>(bytes, normalized);
    case GltfComponent::Int:
        return integerAt<qint32>(bytes, normalized);
    case GltfComponent::UnsignedInt:
        return integerAt<quint32>(bytes, normalized);
    default:
        return qFromLittleEndian<float>(bytes);
    }
}

} // namespace

GltfAccessor::GltfAccessor(GltfDocument &document, int index)
    : m_accessor(document.tables().accessors.value(index)), m_index(index)
{
    if (count() == 0) {
        refuse(document.tables().accessorFaults.value(
            index, QStringLiteral("there is no accessor %1").arg(index)));
    }
    const qint64 elementSize = width() * sizeOf(m_accessor.component);
    if (m_accessor.dense.view >= 0)
        m_dense = locate(document, m_accessor.dense, count(), elementSize);
    else
        m_decompressed = document.dracoNumbers(index);
    // Draco may split or merge vertices, and some exporters leave the count as it was.
    if (m_decompressed)
        m_accessor.count = int(m_decompressed->size() / width());
    const int sparseCount = m_accessor.sparseCount;
    if (sparseCount == 0)
        return;
    const GltfComponent indexType = m_accessor.sparseIndexType;
    if (indexType != GltfComponent::UnsignedByte && indexType != GltfComponent::UnsignedShort
        && indexType != GltfComponent::UnsignedInt)
        refuse(place() + "its sparse indices must be unsigned integers");
    if (sparseCount > count())
        refuse(place() + "it has more sparse elements than elements");
    m_sparseIndices = locate(document, m_accessor.sparseIndices, sparseCount, sizeOf(indexType));
    m_sparseValues = locate(document, m_accessor.sparseValues, sparseCount, elementSize);
}

GltfAccessor::Run GltfAccessor::locate(GltfDocument &document, GltfTables::Start start,
                                       qint64 count, qint64 elementSize) const
{
    // All these numbers fit an int, so nothing overflows.
    const GltfDocument::View view = document.view(start.view);
    const auto viewName = [start] { return QStringLiteral("bufferViews[%1]").arg(start.view); };
    Run run{view.buffer, view.start + start.offset, view.stride > 0 ? view.stride : elementSize};
    if (run.stride < elementSize)
        refuse(place() + "its elements are longer than the byteStride of " + viewName());
    const qint64 needed = start.offset + (count - 1) * run.stride + elementSize;
    if (needed > view.length) {
        refuse(place()
               + QStringLiteral("its count of %1 needs %2 bytes, but %3 has %4")
                     .arg(count)
                     .arg(needed)
                     .arg(viewName())
                     .arg(view.length));
    }
    return run;
}

void GltfAccessor::readElement(const char *from, float *to) const
{
    const GltfComponent type = m_accessor.component;
    for (qsizetype i = 0; i < width(); ++i)
        to[i] = float(componentAt(from + i * sizeOf(type), type, m_accessor.isNormalized));
}

QByteArray GltfAccessor::bytes() const
{
    QByteArray bytes;
    for (qsizetype i = 0; m_accessor.dense.view >= 0 && i < count(); ++i)
        bytes.append(m_dense.at(i), width() * sizeOf(m_accessor.component));
    return bytes;
}

QList<float> GltfAccessor::numbers() const
{
    QList<float> numbers = m_decompressed.value_or(QList<float>());
    numbers.resize(count() * width());
    for (qsizetype i = 0; m_accessor.dense.view >= 0 && i < count(); ++i)
        readElement(m_dense.at(i), &numbers[i * width()]);

    for (qsizetype i = 0; i < m_accessor.sparseCount; ++i) {
        const auto element =
            qint64(componentAt(m_sparseIndices.at(i), m_accessor.sparseIndexType, false));
        if (element >= count()) {
            refuse(place()
                   + QStringLiteral("a sparse index is %1, but its count is %2")
                         .arg(element)
                         .arg(count()));
        }
        readElement(m_sparseValues.at(i), &numbers[element * width()]);
    }

    const auto bad = std::ranges::find_if(numbers, [](float n) { return !std::isfinite(n); });
    if (bad != numbers.end()) {
        refuse(place()
               + QStringLiteral("element %1 is not finite").arg((bad - numbers.begin()) / width()));
    }
    return numbers;
}

} // namespace ClipKit::Internal
