// How Files replaces the document. How it writes it is in filewriting.cpp.
#include "tools/editor/session/files.h"

#include "editor/clipdocument.h"

#include <QtCore/QDir>

namespace ClipKit::EditorApp {

Files::Files(PosedModel &rig, Prompt &prompt, Task &task, Preferences &preferences,
             ReadOptions options)
    : m_rig(rig),
      m_document(rig.document()),
      m_prompt(prompt),
      m_task(task),
      m_preferences(preferences),
      m_options(std::move(options))
{
    m_document.setBlankClip(newClip());
    m_document.reset({newClip()});
    connect(&m_document, &ClipDocument::sourceChanged, this, &Files::nameChanged);
    connect(&m_document, &ClipDocument::sourceChanged, this, &Files::rememberOpenClip);
    connect(&m_document, &ClipDocument::clipsChanged, this, &Files::rememberOpenClip);
    connect(&m_recovery, &Recovery::failed, this, [this](const QString &cause) {
        setWarnings(
            {Diagnostic::warning(tr("Unsaved work would not survive a crash: %1").arg(cause))});
    });
}

QString Files::path() const
{
    return m_document.source().toLocalFile();
}

QString Files::name() const
{
    return path().isEmpty() ? tr("Untitled") : QFileInfo(path()).fileName();
}

QString Files::folder() const
{
    const QString known = path().isEmpty() ? m_preferences.recentFiles().value(0) : path();
    return known.isEmpty() ? QDir::currentPath() : QFileInfo(known).absolutePath();
}

void Files::rememberOpenClip()
{
    if (!path().isEmpty())
        m_preferences.setOpenClip(path(), {m_document.clipIndex(), m_document.clip().name()});
}

void Files::setWarnings(const Diagnostics &warnings)
{
    QStringList lines;
    for (const Diagnostic &warning : warnings)
        lines.append(warning.message);
    lines.removeDuplicates();
    m_warnings = lines.join(u'\n');
    Q_EMIT warningsChanged();
}

Diagnostics Files::warningsOfMissingNodes() const
{
    QStringList names;
    for (const AnimationClip &clip : m_document.clips())
        names.append(missingNodesOf(PoseBinding(clip, m_rig.model().rig())));
    names.removeDuplicates();
    if (names.isEmpty())
        return {};
    return {Diagnostic::warning(tr("Some channels move nothing, as the model has no node \"%1\".")
                                    .arg(names.mid(0, 5).join(u"\", \"")))};
}

void Files::start(const QString &path)
{
    const auto offer = [this] { offerRecovery(Recovery::abandonedCopies()); };
    if (path.isEmpty())
        offer();
    else
        openThen(path, offer);
}

void Files::finishEditing()
{
    Q_EMIT aboutToUseDocument();
    m_document.commitEdit();
}

void Files::whenWorkIsSafe(const Action &proceed)
{
    finishEditing();
    if (!m_document.isModified())
        return proceed();
    m_prompt.ask(tr("Save the changes?"), tr("%1 has changes that are not saved.").arg(name()),
                 {{tr("Save"), [this, proceed] { saveThen(proceed); }},
                  {tr("Discard"), proceed},
                  {tr("Cancel")}});
}

void Files::createNew()
{
    whenWorkIsSafe([this] {
        m_document.reset({newClip()});
        m_rig.setModel({});
        setWarnings({});
        Q_EMIT opened({});
    });
}

void Files::requestClose()
{
    m_task.cancel();
    if (m_task.isBusy()) {
        connect(&m_task, &Task::changed, this, &Files::requestClose,
                Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
        return;
    }
    if (m_prompt.isOpen() && m_document.isModified())
        return;
    whenWorkIsSafe([this] {
        m_recovery.discard();
        Q_EMIT closeApproved();
    });
}

void Files::chooseAndOpen()
{
    chooseFileToOpen(tr("Open"), readableFilesFilter(), folder(),
                     [this](const QString &path) { open(path); });
}

void Files::open(const QString &path)
{
    whenWorkIsSafe([this, path] { openThen(path, [] { }); });
}

void Files::openDropped(const QUrl &url)
{
    if (url.isLocalFile())
        open(url.toLocalFile());
    else
        m_prompt.tell(tr("The file cannot be opened"),
                      tr("\"%1\" is not a local file.").arg(url.toDisplayString()));
}

void Files::openThen(const QString &path, const Action &then)
{
    const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    ClipChoice choice = m_preferences.openClipOf(file.filePath());
    choice.isToBeSaved = true;
    load(file.filePath(), QUrl::fromLocalFile(file.filePath()), choice,
         [this, file, then, age = file.lastModified()](bool loaded) {
             if (loaded) {
                 m_knownAge = age;
                 m_preferences.addRecentFile(file.filePath());
             }
             then();
         });
}

void Files::load(const QString &path, const QUrl &source, const ClipChoice &choice,
                 const std::function<void(bool)> &then)
{
    const auto show = [this, source, then](const Result<LoadedFile> &loaded) {
        if (!loaded) {
            m_prompt.tell(tr("The file cannot be opened"), loaded.errorString());
            return then(false);
        }
        m_document.adopt(*loaded, source);
        m_document.setFrameRate(loaded->frameRate.value_or(30));
        m_rig.setModel(loaded->model);
        setWarnings(loaded.diagnostics() + warningsOfMissingNodes());
        Q_EMIT opened(loaded->bindings);
        then(true);
    };
    m_task.run(tr("Opening %1").arg(source.fileName()), Task::Cancelling::Allowed,
               [path, show, choice, base = m_options,
                angles = m_document.showsAngles()](const Task::Progress &progress) {
                   ReadOptions options = base;
                   options.progress = progress;
                   const auto isCancelled = [&progress] { return progress.promise.isCanceled(); };
                   return [show, loaded = loadFile(path, options, angles, isCancelled, choice)] {
                       show(loaded);
                   };
               });
}

void Files::chooseModel()
{
    chooseFileToOpen(tr("Choose Model"), tr("glTF models (*.gltf *.glb)"), folder(),
                     [this](const QString &path) { useModel(path); });
}

void Files::useModel(const QString &path)
{
    const auto show = [this, path](const Result<Model> &model) {
        if (!model)
            return m_prompt.tell(tr("The model cannot be opened"), model.errorString());
        m_document.setModelPath(path);
        m_rig.setModel(*model);
        setWarnings(model.diagnostics() + warningsOfMissingNodes());
    };
    m_task.run(tr("Opening %1").arg(QFileInfo(path).fileName()), Task::Cancelling::Allowed,
               [path, show, options = m_options](const Task::Progress &) {
                   return [show, model = readModelFile(path, options)] { show(model); };
               });
}

void Files::offerRecovery(QList<Recovery::Copy> copies)
{
    if (copies.isEmpty())
        return;
    const Recovery::Copy copy = copies.takeFirst();
    const QString origin = QDir::toNativeSeparators(copy.origin().source.toLocalFile());
    const auto offerNext = [this, copies] { offerRecovery(copies); };
    const auto discard = [copy, offerNext] {
        copy.remove();
        offerNext();
    };
    m_prompt.ask(
        tr("Recover unsaved work?"),
        tr("The editor stopped with unsaved changes to %1, last made on %2.")
            .arg(origin.isEmpty() ? tr("an untitled document") : origin,
                 QLocale().toString(QFileInfo(copy.path()).lastModified(), QLocale::ShortFormat)),
        {{tr("Recover"), [this, copy, more = !copies.isEmpty()] { recover(copy, more); }},
         {tr("Discard"), discard},
         {tr("Ask Next Time"), offerNext}});
}

void Files::recover(const Recovery::Copy &copy, bool moreAreWaiting)
{
    load(copy.path(), copy.origin().source, copy.origin().openClip,
         [this, copy, moreAreWaiting](bool loaded) {
             if (!loaded)
                 return;
             m_knownAge = copy.origin().age;
             m_document.markModified();
             m_recovery.adopt(copy);
             if (moreAreWaiting)
                 m_prompt.tell(tr("There is more unsaved work"),
                               tr("It is kept, and the next editor that you start will offer it."));
         });
}

} // namespace ClipKit::EditorApp
