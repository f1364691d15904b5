#pragma once

#include <QtCore/QByteArray>
#include <QtCore/QList>
#include <QtCore/QString>
#include <QtCore/QtEndian>

#include <span>
#include <utility>

namespace ClipKit::Internal {

/// Ends the reading of a pack. Its entry points make it a Diagnostic.
struct PackFault
{
    QString cause;
};

inline void requireOfPack(bool holds, const char *cause)
{
    if (!holds)
        throw PackFault{"it is damaged: " + QLatin1String(cause)};
}

/// The same bytes on every platform. A whole number takes a byte for each seven bits that it needs.
class ByteWriter
{
public:
    void count(quint64 value)
    {
        for (; value >= 0x80; value >>= 7)
            data.append(char(value | 0x80));
        data.append(char(value));
    }
    void whole(qint64 value) { count(quint64(value) << 1 ^ quint64(value >> 63)); }
    template<typename Number>
    void fixed(Number value)
    {
        data.resize(data.size() + qsizetype(sizeof(value)));
        qToLittleEndian(value, data.end() - sizeof(value));
    }
    void bytes(const QByteArray &value)
    {
        count(quint64(value.size()));
        data.append(value);
    }
    void text(const QString &value) { bytes(value.toUtf8()); }

    QByteArray data;
};

/// Reads what ByteWriter writes, and throws a PackFault where that is not there.
class ByteReader
{
public:
    explicit ByteReader(QByteArrayView data) : m_rest(data) { }

    bool atEnd() const { return m_rest.isEmpty(); }
    QByteArrayView take(qsizetype size)
    {
        requireOfPack(size >= 0 && size <= m_rest.size(), "a part of it ends too early");
        const QByteArrayView taken = m_rest.first(size);
        m_rest = m_rest.sliced(size);
        return taken;
    }

    qsizetype below(qsizetype limit)
    {
        const quint64 value = next();
        requireOfPack(limit > 0 && value < quint64(limit), "a number is out of range");
        return qsizetype(value);
    }
    /// Of items that follow, each in at least this many bytes.
    qsizetype count(qsizetype itemSize = 1) { return below(m_rest.size() / itemSize + 1); }
    qint64 whole(qint64 limit)
    {
        const quint64 value = next();
        requireOfPack(value / 2 <= quint64(limit), "a number is out of range");
        return qint64(value >> 1) ^ -qint64(value & 1);
    }
    template<typename Number>
    Number fixed()
    {
        return qFromLittleEndian<Number>(take(sizeof(Number)).data());
    }
    QByteArrayView bytes() { return take(count()); }
    QString text() { return QString::fromUtf8(bytes()); }

private:
    quint64 next()
    {
        quint64 value = 0;
        for (int shift = 0;; shift += 7) {
            requireOfPack(shift < 64, "a number is out of range");
            const auto byte = quint8(take(1).front());
            value |= quint64(byte & 0x7f) << shift;
            if (byte < 0x80)
                return value;
        }
    }

    QByteArrayView m_rest;
};

constexpr qint64 MostIndex = INT32_MAX;

inline void writeFloats(ByteWriter &writer, std::span<const float> numbers)
{
    for (const float number : numbers)
        writer.fixed(number);
}

/// Each as the step from the one before, so that a count from 0 compresses to nothing.
inline void writeIndices(ByteWriter &writer, const QList<int> &indices, int before = 0)
{
    writer.count(quint64(indices.size()));
    for (const int index : indices)
        writer.whole(index - std::exchange(before, index));
}

inline QList<int> readIndices(ByteReader &reader, qint64 before = 0)
{
    QList<int> indices(reader.count());
    for (int &index : indices) {
        before += reader.whole(MostIndex);
        requireOfPack(before >= 0 && before <= MostIndex, "an index is out of range");
        index = int(before);
    }
    return indices;
}

} // namespace ClipKit::Internal
