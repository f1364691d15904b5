#pragma once

#include "clip/channelkey.h"
#include "editor/source/keypairing.h"
#include "editor/source/patch.h"

namespace ClipKit::Internal::Editing {

/// Rewrites the keys of channels, and markers, as little as it can. Each function returns false if
/// the text does not hold what it was told that it does.
class KeyPatcher
{
public:
    KeyPatcher(const QmlText &text, const Declaration &declaration, TextEdit &edit, Patch &patch)
        : m_text(text), m_declaration(declaration), m_edit(edit), m_patch(patch)
    {
    }

    /// `index` is the channel's in the edited clip.
    bool patchChannel(const QmlObject &object, const Channel &before, const Channel &after,
                      qsizetype index);
    bool patchMarkers(const QmlObject &clip, const QList<Marker> &before,
                      const QList<Marker> &after);
    /// Changes the properties that differ, however the text spells them.
    void patchBindings(const QmlObject &object, const Bindings &before, const Bindings &after);

private:
    /// Spells one of `count` keys as an object like the one given would.
    struct Spelling
    {
        qsizetype count;
        std::function<Bindings(qsizetype, const QmlObject &)> of;
    };

    bool patchComponents(const QmlObject &object, const Channel &before, const Channel &after,
                         qsizetype index);
    bool patchObjects(const std::vector<QmlObject> &objects, bool hasCommas, const Spelling &before,
                      const Spelling &after, const QList<CurveId> &curves);
    bool patchArrays(const QmlObject &object, const Channel &channel,
                     const QList<ChannelKey> &before, const QList<ChannelKey> &after,
                     const QList<CurveId> &curves);
    void replaceArrays(const QmlObject &object, const QList<ChannelKey> &keys);
    void patchValue(TextRange range, const QList<TextRange> &parts, const QString &before,
                    const QString &after);
    Bindings spell(const ChannelKey &key, const QmlObject &like) const;
    /// Its text, with each binding's value in the binding's place.
    QString valueAt(TextRange range) const;
    QList<double> numbersOf(const QmlBinding *binding) const;
    void noteLocks(const QList<CurveId> &curves, qsizetype key, TextRange time,
                   const QList<TextRange> &values);

    const QmlText &m_text;
    const Declaration &m_declaration;
    TextEdit &m_edit;
    Patch &m_patch;
};

} // namespace ClipKit::Internal::Editing
