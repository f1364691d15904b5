#include "ClipKit/clip/clip.h"

#include "ClipKit/nesting/composition.h"
#include "ClipKit/nesting/innerclips.h"
#include "clip/nearestname.h"

#include <QtQml/QQmlContext>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// One attempt at making the value, which reports each fault at the element that caused it.
class Clip::Build
{
public:
    /// With `written`, it only fills that in.
    explicit Build(Clip &clip, Internal::WrittenClip *written = nullptr)
        : m_clip(clip), m_written(written)
    {
        const AnimationClip loaded = load();
        if (isLoading)
            return;
        value.setName(clip.m_name.value_or(loaded.name()));
        value.setLength(clip.m_length ? clip.m_length : loaded.explicitLength());
        value.setTolerance({clip.m_tolerance.value_or(loaded.tolerance().value),
                            clip.m_angleTolerance.value_or(loaded.tolerance().angle),
                            clip.m_absoluteTolerance.value_or(loaded.tolerance().absolute)});
        reportAll(value.validate());
        value.setChannels(loaded.channels());
        value.setMarkers(loaded.markers());
        value.setRig(loaded.rig());
        if (errors.isEmpty())
            gather();
        if (isLoading || written)
            return;
        if (errors.isEmpty() && (clip.m_source.isEmpty() || value != loaded)) // a file's are valid
            reportAll(value.validate());
        if (errors.isEmpty())
            finish();
        targets.resize(value.channels().size());
    }

    AnimationClip value;
    QList<ChannelTarget> targets;
    std::optional<CompiledClip> compiled;
    std::optional<Internal::LoweredClip> lowered;
    QStringList errors;
    bool isLoading = false;

private:
    void report(const QObject *culprit, const Diagnostic &diagnostic)
    {
        const QString located = m_clip.m_reporter.report(culprit, diagnostic.message);
        if (diagnostic.isError())
            errors.append(located);
    }

    void reportAll(const Diagnostics &diagnostics)
    {
        for (const Diagnostic &diagnostic : diagnostics) {
            const ChannelSource *source = m_sourceOfChannel.value(diagnostic.channel);
            report(source ? source->culprit(diagnostic) : m_clip.m_face, diagnostic);
        }
    }

    template<typename T>
    T *itemAt(const ElementList<T> &list, qsizetype index, const char *what)
    {
        T *item = list.items().value(index);
        if (!item)
            report(m_clip.m_face, Diagnostic::error(deletedItem(QLatin1String(what), index)));
        return item;
    }

    AnimationClip load()
    {
        if (m_clip.m_status != Loading) // so that a fault that outlasts a loading is no news
            m_clip.m_reporter.startRound();
        const QVariant &given = m_clip.m_given;
        const bool hasSource = !m_clip.m_source.isEmpty();
        const bool hasChannels = !m_clip.m_sources.items().isEmpty();
        if (!hasSource)
            m_clip.m_file.clear();
        if (hasSource + !given.isNull() + hasChannels > 1) {
            reportAll({Diagnostic::error(QStringLiteral("the clip has both %1 and %2; use one")
                                             .arg(hasSource ? "a source" : "a value",
                                                  hasChannels ? "channels" : "a value"))});
            return {};
        }
        if (!hasSource) {
            if (!given.isNull() && !given.canConvert<AnimationClip>())
                reportAll({Diagnostic::error(
                    "value must be an AnimationClip from C++, or another clip's value")});
            return given.value<AnimationClip>();
        }
        const ClipSource::Loaded *loaded =
            m_clip.m_file.get({absoluteUrl(m_clip.m_source, m_clip.m_face), m_clip.m_animationName,
                               m_clip.m_animationIndex},
                              m_clip.m_isAsynchronous);
        isLoading = !loaded;
        if (loaded)
            reportAll(loaded->clip.diagnostics());
        return loaded ? *loaded->clip : AnimationClip();
    }

    void gather()
    {
        const ClipSettings settings{value.explicitLength(), value.tolerance()};
        ClipParts parts;
        for (qsizetype i = 0; i < m_clip.m_sources.items().size(); ++i) {
            ChannelSource *source = itemAt(m_clip.m_sources, i, "channel");
            if (!source)
                continue;
            const auto content = source->produce(settings);
            for (const Diagnostic &diagnostic : content.diagnostics())
                report(source->culprit(diagnostic), diagnostic);
            parts.append({source, *content});
        }
        QList<Marker> ownMarkers;

        for (qsizetype i = 0; i < m_clip.m_markers.items().size(); ++i) {
            const ClipMarker *element = itemAt(m_clip.m_markers, i, "marker");
            if (!element)
                continue;
            AnimationClip alone;
            alone.setMarkers({element->marker()});
            for (const Diagnostic &diagnostic : alone.validate())
                report(element, diagnostic);
            ownMarkers.append(element->marker());
        }
        if (m_written) {
            *m_written = writtenOf(value, parts, ownMarkers);
            return;
        }
        if (m_clip.m_tuning && errors.isEmpty())
            tune(m_clip.m_tuning, value, parts, ownMarkers);
        compose(parts, ownMarkers);
    }

    void compose(const ClipParts &parts, const QList<Marker> &ownMarkers)
    {
        QList<Marker> markers = value.markers();
        double lasts = 0;
        Composition composition;
        for (const auto &[source, content] : parts) {
            for (qsizetype channel = 0; channel < content.channels.size(); ++channel) {
                value.appendChannel(content.channels[channel]);
                targets.append(content.targets.value(channel));
                m_sourceOfChannel.append(source);
            }
            composition.note(content);
            markers.append(content.markers);
            lasts = std::max(lasts, content.length);
        }
        if (!value.explicitLength() && float(lasts) > value.length())
            value.setLength(lasts);
        reportAll(composition.apply(value, targets, m_sourceOfChannel));
        isLoading = composition.isLoading() && errors.isEmpty();
        value.setMarkers(markers + ownMarkers);
    }

    /// Modifies, compiles and lowers.
    void finish()
    {
        QList<const QObject *> modifiers;
        QList<ClipModifier::Work> works;
        for (qsizetype i = 0; i < m_clip.m_modifiers.items().size(); ++i) {
            if (const ClipModifier *modifier = itemAt(m_clip.m_modifiers, i, "modifier")) {
                modifiers.append(modifier);
                works.append(modifier->work());
            }
        }
        if (!errors.isEmpty())
            return;
        const bool isInBackground =
            m_clip.m_isAsynchronous && (!m_clip.m_source.isEmpty() || !works.isEmpty());
        const auto work = [given = value, works, file = m_clip.m_file.latest(),
                           lowers = m_clip.m_lowers,
                           compiles = isInBackground || m_clip.m_face != &m_clip] {
            return produce(given, works, compiles ? &file : nullptr, lowers);
        };

        Internal::BackgroundJob<Product> &job = m_clip.m_background;
        std::optional<Product> product = isInBackground ? job.take() : work();
        isLoading = isInBackground && (!product || m_clip.m_backgroundIsStale);
        if (isLoading && !job.isRunning()) {
            m_clip.m_backgroundIsStale = false;
            job.start(work);
        }
        if (isLoading)
            return;
        for (qsizetype i = 0; i < product->diagnostics.size(); ++i) {
            if (i == modifiers.size())
                reportAll(product->diagnostics[i]);
            for (const Diagnostic &diagnostic :
                 i < modifiers.size() ? product->diagnostics[i] : Diagnostics())
                report(modifiers[i], diagnostic);
        }
        value = product->value;
        compiled = product->compiled;
        lowered = product->lowered;
    }

    static Product produce(const AnimationClip &given, const QList<ClipModifier::Work> &works,
                           const ClipSource::Loaded *compiler, bool lowers)
    {
        Product product{given};
        for (const ClipModifier::Work &work : works) {
            const Result<AnimationClip> modified = work(product.value);
            product.value = *modified;
            product.diagnostics.append(modified ? modified.diagnostics() + modified->validate()
                                                : modified.diagnostics());
            if (hasErrors(product.diagnostics.last()))
                return product;
        }
        Diagnostics &own = product.diagnostics.emplace_back();
        if (compiler) {
            const Result<CompiledClip> result = compiler->compile(product.value);
            product.compiled = *result;
            own += result ? Diagnostics() : result.diagnostics();
        }
        if (lowers && !hasErrors(own)) {
            const Result<Internal::LoweredClip> result = Internal::lowerClip(product.value);
            product.lowered = *result;
            own += result.diagnostics();
        }
        return product;
    }

    Clip &m_clip;
    Internal::WrittenClip *m_written;
    QList<const ChannelSource *> m_sourceOfChannel;
};

static const std::shared_ptr<QSet<Clip *>> &clipsOfThread()
{
    thread_local const auto clips = std::make_shared<QSet<Clip *>>();
    return clips;
}

Clip::Clip(QObject *parent) : Element(parent), m_register(clipsOfThread())
{
    m_register->insert(this);
}

Clip::~Clip()
{
    m_register->remove(this);
}

const QSet<Clip *> &Clip::all()
{
    return *clipsOfThread();
}

Internal::WrittenClip Clip::writtenClip()
{
    std::ignore = latestClip();
    Internal::WrittenClip written;
    const Build build(*this, &written);
    return written;
}

void Clip::setTuning(const Tuning &tuning)
{
    m_tuning = tuning;
    edited();
}

Clip *Clip::createFor(QObject *face)
{
    auto *clip = new Clip(face);
    clip->m_face = face;
    return clip;
}

Result<CompiledClip> Clip::compile() const
{
    if (m_compiled)
        return *m_compiled;
    Result<CompiledClip> compiled = m_file.latest().compile(m_value);
    if (compiled)
        m_compiled = *compiled;
    return compiled;
}

void Clip::startLowering()
{
    if (std::exchange(m_lowers, true) || (m_status == Null && !m_outdated))
        return;
    edited();
    flush();
}

Clip *Clip::of(QObject *object)
{
    if (auto *clip = qobject_cast<Clip *>(object); clip || !object)
        return clip;
    auto *inner = object->findChild<Clip *>(QString(), Qt::FindDirectChildrenOnly);
    return inner && inner->m_face == object ? inner : nullptr;
}

void Clip::setSource(const QUrl &url)
{
    if (url != m_source)
        m_file.forget();
    assign(m_source, url, &Clip::sourceChanged);
}

void Clip::setWatch(bool on)
{
    m_file.setWatching(on);
    if (std::exchange(m_watches, on) != on)
        Q_EMIT watchChanged();
}

void Clip::setValue(const QVariant &value)
{
    m_given = value;
    m_backgroundIsStale = true;
    m_outdated = m_complete;
    flush();
}

void Clip::componentComplete()
{
    m_wasDeclared = qmlContext(m_face) != nullptr;
    m_complete = true;
    m_outdated = true;
    flush();
}

void Clip::edited()
{
    m_backgroundIsStale = true;
    if (!m_complete || std::exchange(m_outdated, true))
        return;
    Element::edited(); // the clips that this one is nested in
    const auto flushUnlessUnloaded = [this] {
        // A Scene3D's nodes outlive their unloaded page, whose deleted parts are nobody's fault.
        const QQmlContext *context = qmlContext(m_face);
        if (!m_wasDeclared || (context && context->isValid()))
            flush();
    };
    QMetaObject::invokeMethod(this, flushUnlessUnloaded, Qt::QueuedConnection);
}

void Clip::flush()
{
    if (const auto fetch = std::exchange(m_fetchValue, {}))
        m_given = QVariant::fromValue(fetch());
    if (m_outdated)
        InnerClips::flushIn(*this);
    if (std::exchange(m_outdated, false))
        finishBuild(Build(*this));
}

Result<AnimationClip> Clip::latestClip()
{
    flush();
    while (m_status == Loading) {
        m_file.waitForLoading();
        InnerClips::waitIn(*this);
        m_background.wait();
        finishBuild(Build(*this));
    }
    if (m_status == Error)
        return Diagnostic::error(m_errorString);
    return m_value;
}

void Clip::finishBuild(const Build &build)
{
    const QString oldName = name();
    const double oldLength = length();
    const Tolerance oldTolerance{tolerance(), angleTolerance(), absoluteTolerance()};
    const bool good = build.errors.isEmpty() && !build.isLoading;
    const std::pair origin(m_file.latest().path, m_file.latest().index);
    const bool isReplaced = good && std::exchange(m_origin, origin) != origin;
    m_replacements += isReplaced;
    const bool differs = good
        && (m_revision == 0 || isReplaced || build.value != m_value || build.targets != m_targets);
    if (good)
        m_lowered = build.lowered;
    if (differs) {
        m_value = build.value;
        m_compiled = build.compiled;
        m_targets = build.targets;
        ++m_revision;
    }
    const Status oldStatus = std::exchange(m_status,
                                           good                  ? Ready
                                               : build.isLoading ? Loading
                                                                 : Error);
    const QStringList oldNames = std::exchange(m_animationNames, m_file.animationNames());
    const QString oldError = std::exchange(m_errorString, build.errors.join(u'\n'));

    // Everything is in place before any handler runs.
    if (differs) {
        Q_EMIT revisionChanged();
        Q_EMIT valueChanged();
    }
    if (m_animationNames != oldNames)
        Q_EMIT animationNamesChanged();
    if (name() != oldName && !m_name)
        Q_EMIT nameChanged();
    if (length() != oldLength && !m_length)
        Q_EMIT lengthChanged();
    if (tolerance() != oldTolerance.value && !m_tolerance)
        Q_EMIT toleranceChanged();
    if (angleTolerance() != oldTolerance.angle && !m_angleTolerance)
        Q_EMIT angleToleranceChanged();
    if (absoluteTolerance() != oldTolerance.absolute && !m_absoluteTolerance)
        Q_EMIT absoluteToleranceChanged();
    if (m_errorString != oldError)
        Q_EMIT errorStringChanged();
    if (m_status != oldStatus)
        Q_EMIT statusChanged();
}

QVariant Clip::valueAt(const QString &name, double time, const QString &node)
{
    flush();
    const qsizetype index = m_value.indexOf(name, node);
    if (index >= 0) {
        const Channel &channel = m_value.channels()[index];
        return channel.isDiscrete() ? channel.choiceAt(time) : channel.valueAt(time).toVariant();
    }
    if (m_status == Ready) {
        QStringList names;
        for (const Channel &channel : m_value.channels())
            names.append(channel.name());
        const QString hint = names.contains(name) ? QStringLiteral(" of node \"%1\"").arg(node)
                                                  : Internal::suggestion(name, names);
        m_reporter.report(m_face,
                          QStringLiteral("valueAt: there is no channel \"%1\"").arg(name) + hint);
    }
    return {};
}

} // namespace ClipKit::Qml
