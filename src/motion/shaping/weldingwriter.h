#pragma once

#include "curve/keywriter.h"

namespace ClipKit::Internal {

/// A KeyWriter for spans that were worked out apart. Where two rotations miss each other by no
/// more than rounding, it joins them instead of writing a jump.
class WeldingWriter
{
public:
    explicit WeldingWriter(double tolerance) : m_writer(tolerance), m_gap(tolerance / 32) { }

    void append(Span span);
    SpanSink sink()
    {
        return [this](const Span &span) { append(span); };
    }
    const QList<QList<KeyFrame>> &keys() const { return m_writer.keys(); }

private:
    KeyWriter m_writer;
    double m_gap;
    Numbers m_reached;
};

} // namespace ClipKit::Internal
