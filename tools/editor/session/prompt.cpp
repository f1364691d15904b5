#include "tools/editor/session/prompt.h"

namespace ClipKit::EditorApp {

void Prompt::ask(const QString &title, const QString &text, const QList<Choice> &choices)
{
    m_waiting.append({title, text, choices});
    Q_EMIT changed();
}

QStringList Prompt::choices() const
{
    QStringList labels;
    for (const Choice &choice : m_waiting.value(0).choices)
        labels.append(choice.label);
    return labels;
}

int Prompt::usualChoice() const
{
    const QList<Choice> all = m_waiting.value(0).choices;
    return int(std::ranges::find(all, false, &Choice::destroys) - all.begin());
}

void Prompt::answer(int choice)
{
    if (choice < 0 || choice >= choices().size())
        return;
    const std::function<void()> action = m_waiting.takeFirst().choices[choice].action;
    Q_EMIT changed();
    if (action)
        action();
}

} // namespace ClipKit::EditorApp
