#include "formats/gltf/gltfaccessor.h"

#include <QtCore/QtEndian>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

template<typename Integer>
double integerAt(const char *bytes, bool normalized)
{
    const double number = qFromLittleEndian<Integer>(bytes);
    return normalized ? std::max(number / std::numeric_limits<Integer>::max(), -1.0) : number;
}

double componentAt(const char *bytes, int type, bool normalized)
{
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return integerAt<qint8>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return integerAt<quint8>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return integerAt<qint16>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return integerAt<quint16>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_INT:
        return integerAt<qint32>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return integerAt<quint32>(bytes, normalized);
    default:
        return qFromLittleEndian<float>(bytes);
    }
}

} // namespace

GltfAccessor::GltfAccessor(GltfDocument &document, int index)
    : m_accessor(document.model().accessors[size_t(index)]),
      m_index(index),
      m_width(tinygltf::GetNumComponentsInType(uint(m_accessor.type))),
      m_componentSize(tinygltf::GetComponentSizeInBytes(uint(m_accessor.componentType)))
{
    if (count() == 0)
        refuse(place() + "its count is 0");
    const qint64 elementSize = m_width * m_componentSize;
    if (m_accessor.bufferView >= 0) {
        m_dense = locate(document, m_accessor.bufferView, qint64(m_accessor.byteOffset), count(),
                         elementSize);
    }
    const auto &sparse = m_accessor.sparse;
    if (!sparse.isSparse)
        return;
    const int indexType = sparse.indices.componentType;
    if (indexType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE
        && indexType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
        && indexType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
        refuse(place() + "its sparse indices must be unsigned integers");
    if (sparse.count > count())
        refuse(place() + "it has more sparse elements than elements");
    m_sparseIndices = locate(document, sparse.indices.bufferView, sparse.indices.byteOffset,
                             sparse.count, tinygltf::GetComponentSizeInBytes(uint(indexType)));
    m_sparseValues = locate(document, sparse.values.bufferView, sparse.values.byteOffset,
                            sparse.count, elementSize);
}

GltfAccessor::Run GltfAccessor::locate(GltfDocument &document, int viewIndex, qint64 offset,
                                       qint64 count, qint64 elementSize) const
{
    // All these numbers fit an int, so nothing overflows.
    const tinygltf::BufferView &view = document.model().bufferViews[size_t(viewIndex)];
    const QString viewName = QStringLiteral("bufferViews[%1]").arg(viewIndex);
    if (!document.hasContent(view.buffer) && !view.extensions.empty()) {
        refuse(viewName + ": it is compressed with "
               + QString::fromStdString(view.extensions.begin()->first) + ", which is not read");
    }
    Run run{document.buffer(view.buffer), qint64(view.byteOffset) + offset,
            view.byteStride > 0 ? qint64(view.byteStride) : elementSize};
    if (const auto end = qint64(view.byteOffset) + qint64(view.byteLength);
        end > run.buffer.size()) {
        refuse(viewName
               + QStringLiteral(": it reaches to byte %1 of a buffer of %2")
                     .arg(end)
                     .arg(run.buffer.size()));
    }
    if (run.stride < elementSize)
        refuse(place() + "its elements are longer than the byteStride of " + viewName);
    const qint64 needed = offset + (count - 1) * run.stride + elementSize;
    if (needed > qint64(view.byteLength)) {
        refuse(place()
               + QStringLiteral("its count of %1 needs %2 bytes, but %3 has %4")
                     .arg(count)
                     .arg(needed)
                     .arg(viewName)
                     .arg(view.byteLength));
    }
    return run;
}

void GltfAccessor::readElement(const char *from, float *to) const
{
    for (qsizetype i = 0; i < m_width; ++i) {
        to[i] = float(componentAt(from + i * m_componentSize, m_accessor.componentType,
                                  m_accessor.normalized));
    }
}

QList<float> GltfAccessor::numbers() const
{
    QList<float> numbers(count() * m_width);
    for (qsizetype i = 0; m_accessor.bufferView >= 0 && i < count(); ++i)
        readElement(m_dense.at(i), &numbers[i * m_width]);

    const auto &sparse = m_accessor.sparse;
    for (qsizetype i = 0; sparse.isSparse && i < sparse.count; ++i) {
        const auto element =
            qint64(componentAt(m_sparseIndices.at(i), sparse.indices.componentType, false));
        if (element >= count()) {
            refuse(place()
                   + QStringLiteral("a sparse index is %1, but its count is %2")
                         .arg(element)
                         .arg(count()));
        }
        readElement(m_sparseValues.at(i), &numbers[element * m_width]);
    }

    const auto bad = std::ranges::find_if(numbers, [](float n) { return !std::isfinite(n); });
    if (bad != numbers.end()) {
        refuse(place()
               + QStringLiteral("element %1 is not finite").arg((bad - numbers.begin()) / m_width));
    }
    return numbers;
}

} // namespace ClipKit::Internal
