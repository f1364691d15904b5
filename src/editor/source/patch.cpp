#include "editor/source/patch.h"

#include "clip/tracks.h"
#include "clip/validation.h"
#include "editor/source/keypatcher.h"
#include "editor/tangents.h"
#include "formats/text/enumnames.h"

namespace ClipKit::Internal::Editing {

namespace {

qsizetype indexOfTwin(const AnimationClip &clip, const Channel &channel)
{
    const auto found = std::ranges::find(clip.channels(), identityOf(channel), identityOf);
    return found == clip.channels().end() ? -1 : found - clip.channels().begin();
}

Bindings settingsOf(const Channel &channel)
{
    Bindings bindings;
    if (channel.interpolation() != Interpolation::Bezier)
        bindings.append(
            {"interpolation", "KeyFrame." + QString::fromLatin1(nameOf(channel.interpolation()))});
    for (const auto &[name, mode] : {std::pair{"preExtrapolation", channel.preExtrapolation()},
                                     {"postExtrapolation", channel.postExtrapolation()}}) {
        if (mode != Extrapolation::Hold)
            bindings.append({name, "Channel." + QString::fromLatin1(nameOf(mode))});
    }
    return bindings;
}

/// To a microsecond, since it is a sum of pixels.
QString secondsText(double seconds)
{
    return QString::fromLatin1(numberText(std::round(seconds * 1e6) / 1e6 + 0.0));
}

Bindings settingsOf(const AnimationClip &clip)
{
    const auto length = clip.explicitLength();
    return length ? Bindings{{"length", QString::fromLatin1(numberText(float(*length)))}}
                  : Bindings();
}

Bindings settingsOf(const Bar &bar)
{
    Bindings bindings;
    for (const Bar::Number number : {Bar::At, Bar::From, Bar::To}) {
        if (bar.locks[number].isEmpty())
            bindings.append({Bar::Names[number], secondsText(bar.numbers[number])});
    }
    return bindings;
}

QStringList linesOfChannel(const Channel &channel)
{
    QStringList lines =
        QString::fromUtf8(*writeClipData({{AnimationClip{channel}}}, ClipFormat::Qml)).split(u'\n');
    lines.removeIf([](const QString &line) { return !line.startsWith(u' '); });
    for (QString &line : lines)
        line.remove(0, 4);
    return lines;
}

} // namespace

Patch Patch::of(const QmlText &text, const Declaration &declaration, const AnimationClip &edited,
                const QList<Bar> &bars)
{
    const AnimationClip &written = declaration.clip;
    Patch patch;
    if (!declaration.fault.isEmpty()) {
        patch.fault = edited == written && bars == declaration.bars ? QString() : declaration.fault;
        return patch;
    }
    TextEdit edit(text);
    KeyPatcher patcher(text, declaration, edit, patch);
    const QmlObject clip = text.objectAt(declaration.start);
    const auto failOn = [&patch](const QString &what) {
        patch.fault =
            QObject::tr(
                "%1 is worked out by a script or a generator, and is not spelt out in the file")
                .arg(what);
    };

    QList<TextRange> items;
    QSet<qsizetype> removed;
    for (const QmlObject &item : clip.itemsOf(u"channels")) {
        items.append(item);
        if (!Declaration::holdsKeys(item.type))
            continue;
        const Channel before =
            written.channels().value(declaration.channelStarts.indexOf(item.start));
        const qsizetype index = indexOfTwin(edited, before);
        const Channel after = edited.channels().value(index);
        patch.channels.append(
            {before, index < 0 && before != after ? std::nullopt : std::optional(after)});
        if (before == after && (index < 0 || !declaration.bindingIn(item)))
            continue;
        if (index < 0)
            removed.insert(items.size() - 1);
        else if (patcher.patchChannel(item, before, after, index))
            patcher.patchBindings(item, settingsOf(before), settingsOf(after));
        else if (before != after)
            failOn(describe(before));
    }
    for (qsizetype i = 0; i < written.channels().size(); ++i) {
        const Channel &channel = written.channels()[i];
        if (declaration.channelStarts[i] < 0
            && edited.channels().value(indexOfTwin(edited, channel)) != channel)
            failOn(describe(channel));
    }

    const bool isListed = clip.find(u"channels") != nullptr;
    QMap<qsizetype, QStringList> added;
    qsizetype last = items.size() - 1;
    while (removed.contains(last))
        --last;
    for (const Channel &channel : edited.channels()) {
        if (indexOfTwin(written, channel) >= 0)
            continue;
        patch.channels.append({{}, channel});
        if (!isListed)
            edit.appendLines(clip, linesOfChannel(channel));
        else if (items.isEmpty() || text.code()[clip.find(u"channels")->value.start] != u'[')
            failOn(QObject::tr("the list of channels"));
        else
            added[last].append(linesOfChannel(channel).join(edit.lineBreakAt(items.last().start)));
    }
    if (!items.isEmpty())
        edit.changeList(items, isListed, removed, added);

    if (written.markers() != edited.markers()
        && !patcher.patchMarkers(clip, written.markers(), edited.markers()))
        failOn(QObject::tr("a marker"));
    patcher.patchBindings(clip, settingsOf(written), settingsOf(edited));
    for (qsizetype i = 0; i < std::min(bars.size(), declaration.bars.size()); ++i) {
        const Bindings before = settingsOf(declaration.bars[i]);
        if (declaration.barStarts[i] >= 0)
            patcher.patchBindings(text.objectAt(declaration.barStarts[i]), before,
                                  settingsOf(bars[i]));
        else if (before != settingsOf(bars[i]))
            failOn(bars[i].label);
    }

    patch.splices = edit.splices();
    for (const Splice &splice : std::as_const(patch.splices)) {
        if (const Splice *binding = declaration.bindingIn(splice.range)) {
            patch.refusal = QObject::tr("That is locked: it would replace \"%1\" on line %2.")
                                .arg(text.at(binding->range).simplified(),
                                     QString::number(text.lineOf(binding->range.start)));
        }
    }
    return patch;
}

bool hasWholeKeys(const QmlText &text, const Declaration &declaration, const Channel &channel)
{
    const QString type =
        text.objectAt(declaration.channelStarts.value(indexOfTwin(declaration.clip, channel), -1))
            .type;
    return !type.isEmpty() && type != u"Channel";
}

/// What has changed was locked, so the edit still has it as it was.
static void rebaseKeys(QList<KeyFrame> &keys, const QList<KeyFrame> &before,
                       const QList<KeyFrame> &now)
{
    const QList<KeyFrame> edited = keys;
    for (qsizetype i = 0; before.size() == now.size() && i < before.size(); ++i) {
        const bool hasMoved = before[i].time() != now[i].time();
        const bool hasRisen = before[i].value() != now[i].value();
        const auto distance = [&](const KeyFrame &key) {
            return std::pair(hasRisen && key.value() != before[i].value(),
                             std::abs(key.time() - before[i].time()));
        };
        if (!hasMoved && !hasRisen)
            continue;
        KeyFrame &key = keys[std::ranges::min_element(edited, {}, distance) - edited.begin()];
        if (hasMoved)
            shiftTime(key, now[i].time());
        if (hasRisen)
            shiftValue(key, now[i].value());
    }
}

AnimationClip rebased(const AnimationClip &edited, const AnimationClip &before,
                      const AnimationClip &now)
{
    if (before == now)
        return edited;
    QList<Channel> channels;
    for (const Channel &fresh : now.channels()) {
        const Channel old = before.channels().value(indexOfTwin(before, fresh));
        Channel own = edited.channels().value(indexOfTwin(edited, fresh));
        QList<ChannelComponent> components = own.components();
        if (own == old) {
            channels.append(fresh);
        } else if (components.size() == fresh.components().size()
                   && components.size() == old.components().size()) {
            for (qsizetype i = 0; i < components.size(); ++i) {
                QList<KeyFrame> keys = components[i].keyFrames();
                rebaseKeys(keys, old.components()[i].keyFrames(),
                           fresh.components()[i].keyFrames());
                components[i].setKeyFrames(keys);
            }
            own.setComponents(components);
            channels.append(own);
        }
    }
    std::ranges::copy_if(edited.channels(), std::back_inserter(channels), [&](const Channel &own) {
        return indexOfTwin(before, own) < 0 && indexOfTwin(now, own) < 0;
    });
    AnimationClip result = now;
    result.setChannels(channels);
    if (edited.markers() != before.markers())
        result.setMarkers(edited.markers());
    if (edited.explicitLength() != before.explicitLength())
        result.setLength(edited.explicitLength());
    return result;
}

} // namespace ClipKit::Internal::Editing
