#include "motion/shaping/weldingwriter.h"

#include "curve/rotation.h"

namespace ClipKit::Internal {

void WeldingWriter::append(Span span)
{
    if (span.isRotation() && !m_reached.isEmpty() && !span.has(Segment::Shape::Constant)) {
        const Numbers head = span.from();
        const Numbers reached = Rotation::of(m_reached).alignedTo(Rotation::of(head)).numbers();
        if (distanceBetween(head, reached, false) <= m_gap) {
            for (qsizetype i = 0; i < head.size(); ++i) {
                span.parts[i].from = reached[i];
                span.parts[i].outValue += reached[i] - head[i];
            }
        }
    }
    m_reached = span.to();
    m_writer.append(span);
}

} // namespace ClipKit::Internal
