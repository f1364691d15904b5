#pragma once

#include <QtCore/QObject>
#include <QtCore/QStringList>
#include <QtQml/qqmlregistration.h>

#include <functional>

namespace ClipKit::EditorApp {

/// Questions and errors for the user, shown one at a time.
class Prompt : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(bool open READ isOpen NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString text READ text NOTIFY changed)
    Q_PROPERTY(QStringList choices READ choices NOTIFY changed)
    Q_PROPERTY(int usualChoice READ usualChoice NOTIFY changed)

public:
    struct Choice
    {
        QString label;
        std::function<void()> action = {};
        bool destroys = false;
    };

    /// Enter takes the first choice that destroys nothing, and Escape the last.
    void ask(const QString &title, const QString &text, const QList<Choice> &choices);
    void tell(const QString &title, const QString &text) { ask(title, text, {{tr("OK")}}); }

    bool isOpen() const { return !m_waiting.isEmpty(); }
    QString title() const { return m_waiting.value(0).title; }
    QString text() const { return m_waiting.value(0).text; }
    QStringList choices() const;
    int usualChoice() const;
    Q_INVOKABLE void answer(int choice);

Q_SIGNALS:
    void changed();

private:
    struct Question
    {
        QString title;
        QString text;
        QList<Choice> choices;
    };

    QList<Question> m_waiting;
};

} // namespace ClipKit::EditorApp
