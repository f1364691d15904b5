#pragma once

#include <ClipKit/Global>

#include <QtCore/QList>
#include <QtCore/QString>

#include <optional>

namespace ClipKit {

/// Something wrong with the input. The message stands alone; the indices are for tools.
struct Diagnostic
{
    enum class Severity : quint8 { Warning, Error };

    Severity severity = Severity::Error;
    QString message;
    qsizetype channel = -1; ///< Index in the clip, or -1.
    qsizetype component = -1;
    qsizetype key = -1;
    std::optional<double> time = {}; ///< That key's, if it is known.

    static Diagnostic error(const QString &message) { return {Severity::Error, message}; }
    static Diagnostic warning(const QString &message) { return {Severity::Warning, message}; }
    bool isError() const { return severity == Severity::Error; }
    bool operator==(const Diagnostic &) const = default;
};

using Diagnostics = QList<Diagnostic>;

CLIPKIT_CORE_EXPORT bool hasErrors(const Diagnostics &diagnostics);
/// The messages of the errors, one a line.
CLIPKIT_CORE_EXPORT QString errorString(const Diagnostics &diagnostics);
CLIPKIT_CORE_EXPORT QDebug operator<<(QDebug debug, const Diagnostic &diagnostic);

/// A value with any warnings about it, or the errors that kept it from being made.
template<typename T>
class [[nodiscard]] Result
{
public:
    Result(const T &value, Diagnostics warnings = {})
        : m_value(value), m_diagnostics(std::move(warnings)), m_ok(true)
    {
    }
    Result(T &&value, Diagnostics warnings = {})
        : m_value(std::move(value)), m_diagnostics(std::move(warnings)), m_ok(true)
    {
    }
    Result(Diagnostics errors) : m_diagnostics(std::move(errors)) { }
    Result(const Diagnostic &error) : m_diagnostics{error} { }

    bool isOk() const { return m_ok; }
    explicit operator bool() const { return m_ok; }

    /// After a failure this is a default-constructed T.
    const T &value() const & { return m_value; }
    T value() && { return std::move(m_value); }
    const T &operator*() const & { return m_value; }
    T operator*() && { return std::move(m_value); }
    const T *operator->() const { return &m_value; }

    const Diagnostics &diagnostics() const { return m_diagnostics; }
    QString errorString() const { return ClipKit::errorString(m_diagnostics); }

private:
    T m_value = T();
    Diagnostics m_diagnostics;
    bool m_ok = false;
};

} // namespace ClipKit
