#pragma once

#include "formats/text/text.h"

namespace ClipKit::Internal {

/// Lays JSON out one item a line and in the order given, which QJsonDocument cannot.
class JsonWriter
{
public:
    /// `json` is the item's text, and `name` is null for an item of a list.
    void add(const char *name, const QByteArray &json)
    {
        if (!m_closers.isEmpty())
            m_text += m_isEmpty ? "\n" : ",\n";
        m_text.append(2 * m_closers.size(), ' ');
        if (name)
            m_text.append('"').append(name).append("\": ");
        m_text += json;
        m_isEmpty = false;
    }

    void beginObject() { begin(nullptr, "{", '}'); }
    void beginList(const char *name) { begin(name, "[", ']'); }
    void end()
    {
        if (!std::exchange(m_isEmpty, false))
            m_text.append('\n').append(2 * (m_closers.size() - 1), ' ');
        m_text += m_closers.back();
        m_closers.chop(1);
    }

    QByteArray finish() { return std::move(m_text.append('\n')); }

    /// A further member of an object that stands on one line.
    static QByteArray member(const char *name, const QByteArray &json)
    {
        return QByteArray(", \"") + name + "\": " + json;
    }

    static QByteArray point(QVector2D point)
    {
        return '[' + numberText(point.x()) + ", " + numberText(point.y()) + ']';
    }

private:
    void begin(const char *name, const char *opener, char closer)
    {
        add(name, opener);
        m_closers += closer;
        m_isEmpty = true;
    }

    QByteArray m_text;
    QByteArray m_closers;
    bool m_isEmpty = true; // of the innermost open object or list
};

} // namespace ClipKit::Internal
