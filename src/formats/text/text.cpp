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

} // namespace

QByteArray asUtf8(const QByteArray &data)
{
    QStringDecoder decoder(QStringConverter::encodingForData(data).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(data);
    while (text.endsWith(u'\0') || text.endsWith(u'\x1a')) // padding, and DOS's end of file
        text.chop(1);
    const auto refuseAt = [&text](QChar culprit, const char *cause) {
        const qsizetype at = std::max<qsizetype>(0, text.indexOf(culprit));
        refuse(QStringLiteral("line %1: ").arg(QStringView(text).first(at).count(u'\n') + 1)
               + cause);
    };
    if (text.contains(u'\0'))
        refuseAt(u'\0', "the file is binary, or UTF-16 without a byte-order mark");
    if (decoder.hasError())
        refuseAt(QChar::ReplacementCharacter, "the text is not UTF-8; save it as that");
    if (QStringView(text).trimmed().isEmpty())
        refuse("the file is empty");
    return text.toUtf8();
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
    return literal(text);
}

QByteArray literal(const QJsonValue &value)
{
    const QByteArray list = QJsonDocument(QJsonArray() << value).toJson(QJsonDocument::Compact);
    // These two end a line in JavaScript, but not in JSON.
    return list.mid(1, list.size() - 2)
        .replace("\xe2\x80\xa8", "\\u2028")
        .replace("\xe2\x80\xa9", "\\u2029");
}

} // namespace ClipKit::Internal
