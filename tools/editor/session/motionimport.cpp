#include "tools/editor/session/motionimport.h"

#include "editor/clipdocument.h"
#include "motion/shaping/loop/loop.h"

#include <QtCore/QFileInfo>

namespace ClipKit::EditorApp {

namespace {

QStringList bonesOf(const Rig &rig)
{
    QStringList names;
    for (const int node : rig.order()) {
        if (rig.skins().isEmpty() || rig.isJoint(node))
            names.append(rig.channelNode(node));
    }
    return names;
}

} // namespace

QStringList MotionImport::animationNames() const
{
    QStringList names;
    for (const AnimationClip &clip : m_clips)
        names.append(clip.name().isEmpty() ? tr("Unnamed (%1)").arg(names.size()) : clip.name());
    return names;
}

QStringList MotionImport::sourceBones() const
{
    return bonesOf(m_clips.value(0).rig());
}

QStringList MotionImport::targetBones() const
{
    return bonesOf(m_rig.model().rig());
}

void MotionImport::choose()
{
    if (m_rig.isStandIn() && m_rig.document().clip().rig().isNull())
        return m_prompt.tell(tr("There is no model"),
                             tr("Open the model that is to get the motion first."));
    m_files.finishEditing();
    chooseFileToOpen(
        tr("Import Motion"), readableFilesFilter(), m_files.folder(), [this](const QString &path) {
            m_task.run(
                tr("Opening %1").arg(QFileInfo(path).fileName()), Task::Cancelling::Allowed,
                [this, path, options = m_files.readOptions()](const Task::Progress &progress) {
                    const auto isCancelled = [&progress] { return progress.promise.isCanceled(); };
                    return [this, path, loaded = loadFile(path, options, false, isCancelled)] {
                        show(path, loaded);
                    };
                });
        });
}

void MotionImport::show(const QString &path, const Result<LoadedFile> &loaded)
{
    if (!loaded)
        return m_prompt.tell(tr("The file cannot be opened"), loaded.errorString());
    m_fileName = QFileInfo(path).fileName();
    m_clips = loaded->file.clips;
    for (AnimationClip &clip : m_clips) {
        if (clip.rig().isNull())
            clip.setRig(loaded->model.rig());
    }
    m_clips.removeIf(
        [](const AnimationClip &clip) { return clip.channels().isEmpty() || clip.rig().isNull(); });
    if (m_clips.isEmpty())
        return m_prompt.tell(
            tr("There is no motion to import"),
            tr("%1 has no animation with a skeleton, as glTF and BVH files have.").arg(m_fileName));
    m_corrections.clear();
    m_index = 0;
    m_mirrors = false;
    match();
    Q_EMIT settingsChanged();
    Q_EMIT sourceChanged();
}

void MotionImport::match()
{
    const Result<BoneNames> found =
        matchBones(m_clips.first().rig(), m_rig.model().rig(), m_corrections);
    m_matches.clear();
    for (const QString &bone : sourceBones())
        m_matches.append((found ? *found : m_corrections).value(bone));
    QStringList remarks;
    for (const Diagnostic &diagnostic : found.diagnostics())
        remarks.append(diagnostic.message);
    m_remarks = remarks.join(u'\n');
    m_isReady = found.isOk();
    Q_EMIT matchChanged();
}

void MotionImport::correct(const QString &source, const QString &target)
{
    // A bone follows one other.
    for (QString &earlier : m_corrections) {
        if (earlier == target)
            earlier.clear();
    }
    m_corrections.insert(source, target);
    match();
}

void MotionImport::cancel()
{
    m_clips.clear();
    Q_EMIT sourceChanged();
}

void MotionImport::accept()
{
    if (!isOpen() || !m_isReady)
        return;
    const auto work = [clip = m_clips.value(m_index), rig = m_rig.model().rig(),
                       corrections = m_corrections, mirrors = m_mirrors] {
        Result<AnimationClip> moved = retargeted(clip, rig, corrections);
        if (!moved || !mirrors)
            return moved;
        const Result<AnimationClip> turned = mirrored(*moved);
        return turned ? Result(*turned, moved.diagnostics()) : turned;
    };
    cancel();
    make(tr("Retargeting %1").arg(m_fileName), work, [this](const AnimationClip &clip) {
        m_rig.document().addClips(tr("Import Motion"), {clip});
        Q_EMIT imported();
    });
}

void MotionImport::mirrorAnimation()
{
    m_files.finishEditing();
    AnimationClip clip = m_rig.document().clip();
    clip.setRig(m_rig.model().rig());
    make(
        tr("Mirroring"), [clip] { return mirrored(clip); },
        [this](const AnimationClip &turned) {
            m_rig.document().replaceClip(tr("Mirror Animation"), turned);
        });
}

void MotionImport::makeLoop(bool inPlace)
{
    m_files.finishEditing();
    const ClipDocument &document = m_rig.document();
    AnimationClip clip = document.clip();
    if (!m_rig.isStandIn())
        clip.setRig(m_rig.model().rig());
    LoopOptions options{.inPlace = inPlace};
    if (const Editing::Interval times = document.curves().timesOf(document.selection());
        times.size() > 0)
        options = {times.low, times.high, inPlace};
    make(
        tr("Making a loop"), [clip, options] { return looped(clip, options); },
        [this](const AnimationClip &loop) { m_rig.document().replaceClip(tr("Make Loop"), loop); });
}

void MotionImport::make(const QString &label, const std::function<Result<AnimationClip>()> &work,
                        const std::function<void(const AnimationClip &)> &use)
{
    m_task.run(label, Task::Cancelling::Allowed, [this, work, use](const Task::Progress &) {
        return [this, use, made = work()] {
            if (!made)
                return m_prompt.tell(tr("The animation cannot be made"), made.errorString());
            use(*made);
            m_files.setWarnings(made.diagnostics());
        };
    });
}

} // namespace ClipKit::EditorApp
