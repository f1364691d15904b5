#include "tools/clipkit/runqml.h"

#include "clip/clipholder.h"
#include "formats/qml/qmloutline.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDir>
#include <QtCore/QPointer>
#include <QtCore/QRegularExpression>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlListReference>

namespace ClipKit::Cli {

namespace {

using Internal::QmlOutline;

/// What an object owns, and an item's children, which a Repeater does not give it to own.
QObjectList treeOf(QObject *root)
{
    QObjectList all{root};
    QSet<QObject *> seen{root};
    for (qsizetype i = 0; i < all.size(); ++i) {
        QObjectList below = all[i]->children();
        const QQmlListReference items(all[i], "children");
        for (qsizetype j = 0; items.canAt() && j < items.count(); ++j)
            below.append(items.at(j));
        for (QObject *each : std::as_const(below)) {
            if (each && !seen.contains(each)) {
                seen.insert(each);
                all.append(each);
            }
        }
    }
    return all;
}

/// Whether two clips look like instances of one declaration.
bool areAlike(const AnimationClip &a, const AnimationClip &b)
{
    return a.name() == b.name()
        && std::ranges::equal(a.channels(), b.channels(), {}, &Channel::name, &Channel::name);
}

class QmlRun
{
public:
    explicit QmlRun(const QString &path)
        : m_url(QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()))
    {
        const QDir programs(QCoreApplication::applicationDirPath());
        // As installed, and in the build tree.
        for (const char *modules : {CLIPKIT_INSTALLED_MODULES, "../qml"})
            m_engine.addImportPath(programs.filePath(QLatin1String(modules)));
        m_engine.setOutputWarningsToStandardError(false);
        QObject::connect(&m_engine, &QQmlEngine::warnings, [this](const QList<QQmlError> &found) {
            for (const QQmlError &error : found)
                warnings.append(error.toString());
        });
    }

    /// Returns why it cannot be run, if it cannot.
    QString runFile()
    {
        QQmlComponent component(&m_engine, m_url);
        if (run(component, 0))
            return {};
        return component.isError() ? component.errorString().trimmed()
                                   : m_url.toLocalFile() + ": it waits for something on a network";
    }

    /// Without the rest of the file, and with none of its imports but Qt's and ours.
    void runAlone(const QmlOutline::Declaration &clip, const QStringList &imports)
    {
        QString header = QStringLiteral("import QtQuick; import ClipKit; ");
        QString text = clip.text;
#ifdef CLIPKIT_HAS_QT3D
        header += QStringLiteral("import ClipKit.Qt3D; ");
#else
        if (text.startsWith(u"AnimationClip"))
            text.remove(0, QStringView(u"Animation").size());
#endif
        for (const QString &line : imports) {
            if (line.contains(u" as ")
                && line.contains(QRegularExpression(R"(^import\s+(Qt|ClipKit))")))
                header += line + "; ";
        }
        // Messages keep their line numbers.
        QQmlComponent component(&m_engine);
        component.setData((header + QString(clip.line - 1, u'\n') + text).toUtf8(), m_url);
        if (!run(component, 0))
            errors.append(component.errorString().trimmed());
    }

    QList<AnimationClip> clips;
    QStringList warnings;
    /// Of the clips that could not be made.
    QStringList errors;

private:
    /// Unlike create(), this gives an object even if it has required properties.
    bool run(QQmlComponent &component, int depth)
    {
        QQmlContext *context = component.creationContext();
        const std::unique_ptr<QObject> root(
            component.isReady() ? component.beginCreate(context ? context : m_engine.rootContext())
                                : nullptr);
        if (!root)
            return false;
        component.completeCreate();
        // For what Component.onCompleted has put off. No window gets an event, so none is drawn.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);

        QList<QPointer<QQmlComponent>> components;
        for (QObject *object : treeOf(root.get())) {
            if (auto *inner = qobject_cast<QQmlComponent *>(object); inner && inner->url() == m_url)
                components.append(inner);
            else
                collect(object, depth > 0);
        }
        constexpr int DeepestComponent = 4;
        for (QQmlComponent *inner : std::as_const(components)) {
            const auto before = std::tuple(clips.size(), warnings, errors);
            if (inner && depth < DeepestComponent)
                run(*inner, depth + 1);
            if (clips.size() == std::get<0>(before)) // then nobody asked for it to be run
                std::tie(std::ignore, warnings, errors) = before;
        }
        return true;
    }

    void collect(QObject *object, bool isSpare)
    {
        auto *holder = dynamic_cast<Internal::ClipHolder *>(object);
        // An AnimationClip has a Clip inside it.
        if (!holder || !qmlContext(object))
            return;
        const Result<AnimationClip> made = holder->latestClip();
        if (!made)
            return errors.append(made.errorString());
        AnimationClip clip = *made;
        if (clip.name().isEmpty())
            clip.setName(qmlContext(object)->nameForObject(object));
        const auto repeats = [&](const AnimationClip &other) {
            return isSpare ? areAlike(clip, other) : clip == other;
        };
        if (std::ranges::none_of(clips, repeats))
            clips.append(clip);
    }

    QUrl m_url;
    QQmlEngine m_engine;
};

} // namespace

ClipFile runQml(const QString &path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        throw Failure{path + ": " + (file.error() ? file.errorString() : "there is no such file")};
    const QmlOutline outline(QString::fromUtf8(file.readAll()));

    QmlRun run(path);
    const QString fault = run.runFile();
    for (const QmlOutline::Declaration &clip : outline.clips) {
        if (!fault.isEmpty() || clip.isUnused)
            run.runAlone(clip, outline.imports);
    }
    // Text without imports is a cutting, which was never meant to run as it is.
    const bool blamesFile =
        !fault.isEmpty() && (!outline.imports.isEmpty() || outline.clips.isEmpty());
    if (run.clips.isEmpty()) {
        throw Failure{blamesFile ? fault
                          : run.errors.isEmpty()
                          ? path + ": it has no Clip or AnimationClip of ClipKit's"
                          : run.errors.join(u'\n')};
    }
    if (blamesFile)
        complain(
            "warning: each clip was read without the rest of the file, which cannot be run here: "
            + fault);
    QStringList warnings = run.warnings + run.errors;
    warnings.removeDuplicates();
    for (const QString &warning : std::as_const(warnings))
        complain("warning: " + warning);
    return {run.clips};
}

} // namespace ClipKit::Cli
