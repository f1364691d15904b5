#include "editor/source/qmlrun.h"

#include "clip/clipholder.h"
#include "editor/clipdocument.h"
#include "formats/qml/qmloutline.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDir>
#include <QtCore/QPointer>
#include <QtCore/QRegularExpression>
#include <QtCore/QScopedValueRollback>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlListReference>

namespace ClipKit::Internal::Editing {

namespace {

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
    QmlRun(const QString &path, const QmlText &text, const QStringList &importPaths)
        : engine(importPaths),
          m_url(QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath())),
          m_text(text)
    {
    }

    /// Returns why it cannot be run, if it cannot.
    QString runFile()
    {
        QQmlComponent component(&engine, m_url);
        if (run(component, 0))
            return {};
        return component.isError() ? component.errorString().trimmed()
                                   : m_url.toLocalFile() + ": it waits for something on a network";
    }

    /// Without the rest of the file, and with none of its imports but Qt's and ours.
    void runAlone(const QmlOutline::Declaration &clip, const QStringList &imports)
    {
        QString header = headerForParts(imports);
        QString text = clip.text;
#ifdef CLIPKIT_HAS_QT3D
        header += QStringLiteral("import ClipKit.Qt3D; ");
#else
        if (text.startsWith(u"AnimationClip"))
            text.replace(0, QStringView(u"Animation").size(), QStringLiteral("         "));
#endif
        // Everything keeps its line and its column.
        header += QString(clip.line - 1, u'\n') + QString(clip.column - 1, u' ');
        QQmlComponent component(&engine);
        component.setData((header + text).toUtf8(), m_url);
        if (!run(component, 0))
            errors.append(component.errorString().trimmed());
    }

    struct Found
    {
        AnimationClip played;
        Declaration declaration;
        int line;
    };

    QuietEngine engine;
    QList<Found> clips;
    /// Of the clips that could not be made.
    QStringList errors;

private:
    /// Unlike create(), this gives an object even if it has required properties.
    bool run(QQmlComponent &component, int depth)
    {
        QQmlContext *context = component.creationContext();
        const std::unique_ptr<QObject> root(
            component.isReady() ? component.beginCreate(context ? context : engine.rootContext())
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
            const auto before = std::tuple(clips.size(), engine.said, errors);
            if (inner && depth < DeepestComponent)
                run(*inner, depth + 1);
            if (clips.size() == std::get<0>(before)) // then nobody asked for it to be run
                std::tie(std::ignore, engine.said, errors) = before;
        }
        return true;
    }

    void collect(QObject *object, bool isSpare)
    {
        auto *holder = dynamic_cast<ClipHolder *>(object);
        // An AnimationClip has a Clip inside it.
        if (!holder || !qmlContext(object))
            return;
        const Result<AnimationClip> made = holder->latestClip();
        if (!made)
            return errors.append(made.errorString());
        AnimationClip clip = *made;
        if (clip.name().isEmpty())
            clip.setName(qmlContext(object)->nameForObject(object));
        const auto repeats = [&](const Found &other) {
            return isSpare ? areAlike(clip, other.played) : clip == other.played;
        };
        if (std::ranges::any_of(clips, repeats))
            return;
        const SourcePlace place = placeOf(object);
        clips.append({clip, Declaration::of(object, m_text, m_url),
                      place.url == m_url ? place.line : INT_MAX});
    }

    QUrl m_url;
    const QmlText &m_text;
};

} // namespace

QuietEngine::QuietEngine(const QStringList &importPaths)
{
    setImportPathList(importPaths + importPathList());
    setOutputWarningsToStandardError(false);
    connect(this, &QQmlEngine::warnings, [this](const QList<QQmlError> &found) {
        for (const QQmlError &error : found) {
            if (error.messageType() != QtDebugMsg)
                said.append(error.toString());
        }
    });
}

QString headerForParts(const QStringList &imports)
{
    QString header = QStringLiteral("import QtQuick; import ClipKit; ");
    for (const QString &line : imports) {
        if (line.contains(u" as ")
            && line.contains(QRegularExpression(R"(^import\s+(Qt|ClipKit))")))
            header += line + "; ";
    }
    return header;
}

Result<QmlClips> QmlClips::of(const QString &path, const QStringList &importPaths)
{
    thread_local bool isRunning = false; // a document in the file may be opening that very file
    if (isRunning)
        return Diagnostic::error(path + ": QML that is being read cannot open more of it");
    const QScopedValueRollback running(isRunning, true);
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return Diagnostic::error(path + ": "
                                 + (file.error() ? file.errorString() : "there is no such file"));
    QmlClips found{.content = file.readAll()};
    const QmlText text(QString::fromUtf8(found.content));
    const QmlOutline outline(text.source());

    QmlRun run(path, text, importPaths);
    const QString fault = run.runFile();
    for (const QmlOutline::Declaration &clip : outline.clips) {
        if (!fault.isEmpty() || clip.isUnused)
            run.runAlone(clip, outline.imports);
    }

    // Text without imports is a cutting, which was never meant to run as it is.
    const bool blamesFile =
        !fault.isEmpty() && (!outline.imports.isEmpty() || outline.clips.isEmpty());
    if (run.clips.isEmpty()) {
        return Diagnostic::error(blamesFile ? fault
                                     : run.errors.isEmpty()
                                     ? path + ": it has no Clip or AnimationClip of ClipKit's"
                                     : run.errors.join(u'\n'));
    }
    QStringList remarks = run.engine.said + run.errors;
    if (blamesFile)
        remarks.prepend(
            "each clip was read without the rest of the file, which cannot be run here: " + fault);
    remarks.removeDuplicates();
    Diagnostics warnings;
    for (const QString &remark : std::as_const(remarks))
        warnings.append(Diagnostic::warning(remark));

    std::ranges::stable_sort(run.clips, {}, &QmlRun::Found::line);
    QStringList names;
    const auto add = [&](Declaration declaration, const QString &name) {
        names.append(unusedName(name, names));
        declaration.clip.setName(names.last());
        found.declarations.append(declaration);
    };
    for (const auto &[played, declaration, line] : std::as_const(run.clips)) {
        found.played.append(played);
        add(declaration, played.name());
        if (played.channels() != declaration.clip.channels()
            || played.markers() != declaration.clip.markers()) {
            add({.clip = played,
                 .fault = QObject::tr("it is what nested clips or modifiers have made, and is not "
                                      "spelt out in the file")},
                QObject::tr("%1 (as played)").arg(names.last()).trimmed());
        }
    }
    return {found, warnings};
}

QList<AnimationClip> QmlClips::editable() const
{
    QList<AnimationClip> clips;
    for (const Declaration &declaration : declarations)
        clips.append(declaration.clip);
    return clips;
}

QmlOrigin QmlClips::originOf(const QList<AnimationClip> &clips, const QString &path) const
{
    QmlOrigin origin{std::make_shared<QmlFile>(path, content), {}};
    for (qsizetype i = 0; i < std::min(clips.size(), declarations.size()); ++i)
        origin.declarations.insert(clips[i].name(), declarations[i])->clip = clips[i];
    return origin;
}

} // namespace ClipKit::Internal::Editing
