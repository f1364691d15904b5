#include "formats/text/text.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QStringDecoder>

#include <array>
#include <charconv>
#include <cmath>

namespace ClipKit::Internal {
namespace {

template<typename Number>
QByteArray shortestText(Number number)
{
    if (std::isinf(number))
        return number > 0 ? "Infinity" : "-Infinity";
    if (number == 0)
        return "0";
    const bool plain = std::abs(number) >= Number(1e-5) && std::abs(number) < Number(1e7);
    std::array<char, 40> text;
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), number,
                      plain ? std::chars_format::fixed : std::chars_format::general);
    return {text.data(), written.ptr - text.data()};
}

/// Windows-1252 is Latin-1 but for these, which stand for the bytes 0x80 to 0x9f.
QString fromWindows1252(const QByteArray &data)
{
    constexpr QStringView High = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    QString text = QString::fromLatin1(data);
    for (QChar &c : text) {
        if (c.unicode() >= 0x80 && c.unicode() < 0xa0)
            c = High[c.unicode() - 0x80];
    }
    return text;
}

std::optional<QStringConverter::Encoding> wideEncodingOf(const QByteArray &data)
{
    const auto marked = QStringConverter::encodingForData(data);
    if (marked)
        return marked == QStringConverter::Utf8 ? std::nullopt : marked;
    // All our formats start in ASCII, so UTF-16 shows even without a mark.
    if (data.size() >= 4 && data[0] && !data[1] && data[2] && !data[3])
        return QStringConverter::Utf16LE;
    if (data.size() >= 4 && !data[0] && data[1] && !data[2] && data[3])
        return QStringConverter::Utf16BE;
    return {};
}

} // namespace

QByteArray asUtf8(const QByteArray &data, Reading &reading)
{
    QByteArray text = data;
    if (const auto encoding = wideEncodingOf(data)) {
        text = QString(QStringDecoder(*encoding)(data)).toUtf8();
    } else if (!data.isValidUtf8()) {
        reading.warn("the text is not UTF-8, so it was read as Windows-1252");
        text = fromWindows1252(data).toUtf8();
    }
    qsizetype start = 0;
    while (QByteArrayView(text).sliced(start).startsWith("\xef\xbb\xbf"))
        start += 3;
    qsizetype end = text.size();
    while (end > start && (text.at(end - 1) == '\0' || text.at(end - 1) == '\x1a'))
        --end;
    if (QByteArrayView(text).sliced(start, end - start).trimmed().isEmpty())
        refuse("the file is empty");
    return text.mid(start, end - start);
}

QByteArray numberText(float number)
{
    // Readers round twice, by way of a double, which the shortest text need not survive.
    QByteArray text = shortestText(number);
    return std::isinf(number) || float(text.toDouble()) == number ? text
                                                                  : shortestText(double(number));
}

QByteArray numberText(double number)
{
    return shortestText(number);
}

QByteArray stringLiteral(const QString &text)
{
    const QByteArray list = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
    // These two end a line in JavaScript, but not in JSON.
    return list.mid(1, list.size() - 2)
        .replace("\xe2\x80\xa8", "\\u2028")
        .replace("\xe2\x80\xa9", "\\u2029");
}

} // namespace ClipKit::Internal
