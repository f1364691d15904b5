#pragma once

#include "formats/reading.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonObject>
#include <QtCore/QMetaEnum>

#include <memory>
#include <span>

namespace ClipKit::Internal {

/// Refuses bad syntax with its line and column.
QJsonObject parseJson(const QByteArray &data);

/// A JSON value that knows where it stands, such as `clips[0].length`. Asking it for what it is
/// not refuses the file, with that place.
class JsonNode
{
public:
    explicit JsonNode(const QJsonObject &root) : m_value(root) { }

    const QJsonValue &value() const { return m_value; }
    /// False for a member that is missing or null.
    bool exists() const { return !m_value.isUndefined() && !m_value.isNull(); }

    /// `name` must outlive the node.
    JsonNode operator[](const char *name) const;
    JsonNode at(qsizetype index) const;
    /// Of an array.
    qsizetype size() const;
    /// The same, but 0 if it does not exist.
    qsizetype optionalSize() const { return exists() ? size() : 0; }

    double number() const;
    /// Refuses what is too large for one.
    float single() const;
    /// From `lowest` to the largest int.
    int integer(int lowest = 0) const;
    int optionalInteger(int fallback = 0) const { return exists() ? integer() : fallback; }
    /// The number of one of the list's items.
    int index(const JsonNode &list) const;
    QString text() const;
    QString optionalText() const { return exists() ? text() : QString(); }
    QVector2D point() const;
    /// The index of its text among `names`.
    qsizetype choice(std::span<const char *const> names) const;
    /// By its name, for an enum that counts from 0.
    template<typename Enum>
    Enum as() const
    {
        const QMetaEnum meta = QMetaEnum::fromType<Enum>();
        QVarLengthArray<const char *, 8> names;
        for (int i = 0; i < meta.keyCount(); ++i)
            names.append(meta.key(i));
        return Enum(choice({names.constData(), size_t(names.size())}));
    }

    /// A misspelt member would otherwise be lost in silence.
    void warnOfOthers(std::initializer_list<const char *> known, Reading &reading) const;

    QString place() const;
    [[noreturn]] void refuse(const QString &cause) const;
    [[noreturn]] void refuseAsNot(const QString &expected) const;

private:
    struct Step
    {
        const char *name = nullptr;
        qsizetype index = -1;
        std::shared_ptr<const Step> parent;
    };

    JsonNode child(const QJsonValue &value, const char *name, qsizetype index) const;

    JsonNode() = default;

    QJsonValue m_value;
    Step m_step;
    mutable std::shared_ptr<const Step> m_sharedStep; // made for the first child
};

/// As many numbers as `fallback` has, which stands in if the list is missing.
QList<float> numbersOf(const JsonNode &list, QList<float> fallback);
/// The numbers of some of a list's items; none if `indices` is missing.
QList<int> indicesOf(const JsonNode &indices, const JsonNode &list);

} // namespace ClipKit::Internal
