#pragma once

#include "ClipKit/channels/channelsource.h"
#include "editor/clipdocument.h"

#include <QtCore/QPointer>
#include <QtQml/QQmlParserStatus>

#ifdef CLIPKIT_BUILDING_EDITORQML
#define CLIPKIT_EDITORQML_EXPORT CLIPKIT_EXPORTED
#else
#define CLIPKIT_EDITORQML_EXPORT CLIPKIT_IMPORTED
#endif

namespace ClipKit::Qml {

/// Hands a document's current clip to the clip that it stands in, edit by edit.
class DocumentChannels : public ClipKit::Qml::ChannelSource
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    explicit DocumentChannels(Internal::Editing::ClipDocument *document);

    Result<ClipContent> produce(const ClipSettings &settings) override;

private:
    Internal::Editing::ClipDocument *m_document;
};

class CLIPKIT_EDITORQML_EXPORT DocumentElement : public ClipKit::Internal::Editing::ClipDocument,
                                                 public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipDocument)
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(int clipIndex READ clipIndex WRITE requestClip NOTIFY clipsChanged)
    Q_PROPERTY(QObject *initialClip READ initialClip WRITE setInitialClip NOTIFY initialClipChanged)
    Q_PROPERTY(ClipKit::Qml::ChannelSource *channels READ channels CONSTANT)

public:
    explicit DocumentElement(QObject *parent = nullptr);

    void setSource(const QUrl &url);
    void requestClip(int index);
    QObject *initialClip() const { return m_initialClip; }
    void setInitialClip(QObject *clip);
    ChannelSource *channels() const { return m_channels; }

    void classBegin() override { m_complete = false; }
    void componentComplete() override;

Q_SIGNALS:
    void initialClipChanged();

protected:
    QUrl resolved(const QUrl &url) const override;

private:
    void loadInitialClip();
    void warn();

    DocumentChannels *m_channels = new DocumentChannels(this);
    QPointer<QObject> m_initialClip;
    // Held back until completion, so that the order of the bindings does not matter.
    QUrl m_wantedSource;
    int m_wantedClip = 0;
    bool m_complete = true;
};

} // namespace ClipKit::Qml
