#include "editor/source/qmlfile.h"

#include "clip/clipholder.h"
#include "clip/tracks.h"
#include "editor/source/qmlrun.h"
#include "formats/writing.h"

#include <QtCore/QFile>
#include <QtCore/QFileInfo>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlListReference>

#include <set>

namespace ClipKit::Internal::Editing {

namespace {

bool playAlike(const Channel &a, const Channel &b, Tolerance tolerance)
{
    if (a.type() != b.type() || a.components().size() != b.components().size())
        return false;
    // A QColor has 16 bits a number.
    const double allowed =
        std::max(2 * absoluteTolerance(a, tolerance), a.type() == ChannelType::Color ? 1e-4 : 0);
    std::set<double> times{0, 1.37 * a.endTime() + 1};
    for (const Channel *channel : {&a, &b}) {
        for (const ChannelComponent &component : channel->components())
            std::ranges::transform(component.keyFrames(), std::inserter(times, times.end()),
                                   &KeyFrame::time);
    }
    for (auto time = times.begin(); std::next(time) != times.end(); ++time) {
        for (const double share : {0.0, 0.13, 0.37, 0.5, 0.71, 0.93}) {
            const double at = std::lerp(*time, *std::next(time), share);
            if (a.isDiscrete() ? a.choiceAt(at) != b.choiceAt(at)
                               : !(distanceBetween(a.valueAt(at).numbers(), b.valueAt(at).numbers(),
                                                   a.type() == ChannelType::Quaternion)
                                   <= allowed))
                return false;
        }
    }
    return true;
}

/// What cannot be run without the rest of the file, and has no say in the curves.
void findTrimmings(const QmlObject &object, QList<Splice> &found)
{
    for (const QmlBinding &binding : object.bindings) {
        if (!Declaration::shapes(binding.name)) {
            // Another binding keeps the semicolons round it in order.
            found.append({binding, QStringLiteral("property int trimmed%1").arg(binding.start)});
            continue;
        }
        for (const QmlObject &inner : binding.objects)
            findTrimmings(inner, found);
    }
    for (const QmlObject &child : object.children)
        findTrimmings(child, found);
}

/// Runs a declaration's parts by themselves, each binding giving the value that it had.
class PartLoader
{
public:
    PartLoader(QQmlEngine &engine, const QmlText &text, const Declaration &declaration,
               const QList<Splice> &splices)
        : m_engine(engine),
          m_text(spliced(text.source(), splices + declaration.bindings)),
          m_clip(m_text.objectAt(declaration.start))
    {
        for (const QmlObject &item : m_clip.itemsOf(u"channels")) {
            if (Declaration::holdsKeys(item.type))
                m_channels.append(&item);
        }
    }

    qsizetype channelCount() const { return m_channels.size(); }
    bool hasChannel(qsizetype index, const Channel &wanted, Tolerance tolerance) const
    {
        const AnimationClip clip = index < m_channels.size()
            ? load(*m_channels[index], {*m_channels[index]})
            : AnimationClip();
        return clip.channels().size() == 1 && playAlike(wanted, clip.channels().first(), tolerance);
    }
    bool hasMarkers(const QList<Marker> &wanted) const
    {
        const QmlBinding *list = m_clip.find(u"markers");
        const auto said = [](const Marker &marker) {
            return std::tuple(marker.name, marker.time, literalOf(marker.value));
        };
        return std::ranges::equal(list ? load(*list, list->objects).markers() : QList<Marker>(),
                                  wanted, {}, said, said);
    }
    bool hasLength(std::optional<double> wanted) const
    {
        const QmlBinding *length = m_clip.find(u"length");
        return length ? wanted && float(load(*length, {}).length()) == float(*wanted) : !wanted;
    }

private:
    AnimationClip load(TextRange part, const std::vector<QmlObject> &objects) const
    {
        QList<Splice> cuts{{{0, part.start}, headerForParts(m_text.imports()) + "Clip { "},
                           {{part.end, m_text.source().size()}, " }"}};
        for (const QmlObject &object : objects)
            findTrimmings(object, cuts);
        QQmlComponent component(&m_engine);
        component.setData(spliced(m_text.source(), cuts).toUtf8(), {});
        const std::unique_ptr<QObject> clip(component.isReady() ? component.create() : nullptr);
        auto *holder = dynamic_cast<ClipHolder *>(clip.get());
        return holder ? *holder->latestClip() : AnimationClip();
    }

    QQmlEngine &m_engine;
    QmlText m_text;
    QmlObject m_clip;
    QList<const QmlObject *> m_channels;
};

QString hintOfColours(const Channel &channel)
{
    for (const ChannelComponent &component : channel.components()) {
        for (const KeyFrame &key : component.keyFrames()) {
            if (channel.type() == ChannelType::Color && (key.value() < 0 || key.value() > 1))
                return QObject::tr(", since a QML colour is from 0 to 1; move its key at %1 s "
                                   "into that range")
                    .arg(key.time());
        }
    }
    return {};
}

/// Loads what the edit touches, before and after. Returns what is wrong, if anything is.
QString faultOfResult(QQmlEngine &engine, const QmlText &text, const QmlFile::Edit &edit,
                      const Patch &patch)
{
    const AnimationClip &written = edit.declaration->clip;
    const PartLoader old(engine, text, *edit.declaration, {});
    const PartLoader fresh(engine, text, *edit.declaration, patch.splices);
    const QString notAsWritten = QObject::tr("%1 is not what the file says: a script has changed "
                                             "it, or the file has changed since it was loaded");
    const QString notAsEdited = QObject::tr("%1 would not play from the file as it does here");
    qsizetype oldIndex = 0;
    qsizetype index = 0;
    for (const auto &[before, after] : patch.channels) {
        if (before != after && before && !old.hasChannel(oldIndex, *before, written.tolerance()))
            return notAsWritten.arg(describe(*before));
        if (before != after && after && !fresh.hasChannel(index, *after, written.tolerance()))
            return notAsEdited.arg(describe(*after)) + hintOfColours(*after);
        oldIndex += before ? 1 : 0;
        index += after ? 1 : 0;
    }
    const auto faultOfPart = [&](const QString &what, const auto &before, const auto &after,
                                 auto has) {
        return before == after     ? QString()
            : !(old.*has)(before)  ? notAsWritten.arg(what)
            : !(fresh.*has)(after) ? notAsEdited.arg(what)
                                   : QString();
    };
    const QString fault = faultOfPart(QObject::tr("a marker"), written.markers(),
                                      edit.clip.markers(), &PartLoader::hasMarkers);
    return index != fresh.channelCount() ? notAsEdited.arg(QObject::tr("the clip"))
        : !fault.isEmpty()               ? fault
                           : faultOfPart(QObject::tr("the length"), written.explicitLength(),
                                         edit.clip.explicitLength(), &PartLoader::hasLength);
}

/// Without running any of it, and without the places, which edits move.
QStringList compileErrorsOf(QQmlEngine &engine, const QString &source, const QString &path)
{
    QQmlComponent component(&engine);
    component.setData(source.toUtf8(), QUrl::fromLocalFile(path));
    QStringList errors;
    for (const QQmlError &error : component.errors())
        errors.append(error.description());
    return errors;
}

} // namespace

QmlFile::QmlFile(QString path, const QByteArray &content)
    : m_path(std::move(path)),
      m_onDisk(content),
      m_text(QString::fromUtf8(content)),
      m_byteOrderMark(content.startsWith("\xEF\xBB\xBF") ? content.first(3) : QByteArray()),
      m_isUtf8(m_byteOrderMark + m_text.source().toUtf8() == content)
{
}

QString QmlFile::save(const QList<Edit> &edits, const QStringList &importPaths)
{
    QuietEngine engine(importPaths);
    QMap<qsizetype, QList<Splice>> changes;
    for (const Edit &edit : edits) {
        const Patch patch = Patch::of(m_text, *edit.declaration, edit.clip, edit.bars);
        QString fault = patch.fault.isEmpty() ? patch.refusal : patch.fault;
        if (fault.isEmpty() && edit.clip != edit.declaration->clip)
            fault = faultOfResult(engine, m_text, edit, patch);
        QList<Splice> &own = changes[edit.declaration->start];
        if (!own.isEmpty() && !patch.splices.isEmpty() && own != patch.splices)
            fault = QObject::tr(
                "it is an instance of the same QML as another clip, which was edited differently");
        if (!fault.isEmpty())
            return edit.clip.name().isEmpty()
                ? fault
                : QStringLiteral("\"%1\": %2").arg(edit.clip.name(), fault);
        if (own.isEmpty())
            own = patch.splices;
    }
    QMap<qsizetype, QList<Splice>> all = m_saved;
    all.insert(changes);
    QList<Splice> splices;
    for (const QList<Splice> &each : std::as_const(all))
        splices += each;
    const QString result = spliced(m_text.source(), splices);

    QFile file(m_path);
    const QString name = QFileInfo(m_path).fileName();
    if (m_path.isEmpty())
        return QObject::tr("the QML is not in a file that can be written; for a resource, set the "
                           "inspector's sourceFolder");
    if (!m_isUtf8)
        return QObject::tr("%1 is not UTF-8").arg(name);
    if (const QStringList errors = compileErrorsOf(engine, result, m_path);
        errors != compileErrorsOf(engine, m_text.source(), m_path))
        return QObject::tr("%1 would no longer load: %2").arg(name, errors.value(0));
    if (!file.open(QIODevice::ReadOnly))
        return name + ": " + file.errorString();
    if (file.readAll() != m_onDisk)
        return QObject::tr("%1 has changed since it was loaded").arg(name);
    file.close();
    const QByteArray content = m_byteOrderMark + result.toUtf8();
    if (QString fault = content == m_onDisk ? QString() : writeAtomically(m_path, content);
        !fault.isNull())
        return fault;
    m_onDisk = content;
    m_saved = all;
    return {};
}

} // namespace ClipKit::Internal::Editing
