#pragma once

#include "formats/gltf/gltfdocument.h"

namespace ClipKit::Internal {

/// An accessor whose bounds have been checked. Unless it is compressed, making one allocates
/// nothing for its elements.
class GltfAccessor
{
public:
    GltfAccessor(GltfDocument &document, int index);

    qsizetype count() const { return m_accessor.count; }
    /// Numbers in an element.
    qsizetype width() const { return m_accessor.width; }
    /// Element by element, all finite.
    QList<float> numbers() const;
    /// Of one that is not sparse: the elements as they are stored, without gaps.
    QByteArray bytes() const;

    QString place() const { return QStringLiteral("accessors[%1]: ").arg(m_index); }

private:
    /// Elements in a buffer.
    struct Run
    {
        QByteArray buffer;
        qint64 start = 0;
        qint64 stride = 0;

        const char *at(qsizetype index) const
        {
            return buffer.constData() + start + index * stride;
        }
    };

    Run locate(GltfDocument &document, GltfTables::Start start, qint64 count,
               qint64 elementSize) const;
    void readElement(const char *from, float *to) const;

    GltfTables::Accessor m_accessor;
    int m_index;
    std::optional<QList<float>> m_decompressed;
    Run m_dense;
    Run m_sparseIndices;
    Run m_sparseValues;
};

} // namespace ClipKit::Internal
