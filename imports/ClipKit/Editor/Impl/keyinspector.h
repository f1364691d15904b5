#pragma once

#include "ClipKit/Editor/Impl/implglobal.h"

#include <QtCore/QPointer>

namespace ClipKit::Qml {

/// What the selected keys have in common, as text to show and to type over.
class KeyInspector : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(ClipKit::Internal::Editing::ClipDocument *document READ document WRITE setDocument
                   NOTIFY changed)
    Q_PROPERTY(bool showFrames MEMBER m_showFrames NOTIFY showFramesChanged)
    Q_PROPERTY(bool snapToFrames MEMBER m_snapToFrames NOTIFY snapToFramesChanged)
    /// By Field: a number, "" where the keys differ, or undefined where none of them has one.
    Q_PROPERTY(QVariantList texts READ texts NOTIFY changed)
    Q_PROPERTY(QString playheadText READ playheadText NOTIFY playheadChanged)
    // Each is -1 unless the keys agree on one.
    Q_PROPERTY(int interpolation READ interpolation NOTIFY changed)
    Q_PROPERTY(int easing READ easing NOTIFY changed)
    Q_PROPERTY(int handleKind READ handleKind NOTIFY changed)
    Q_PROPERTY(QString easingName READ easingName NOTIFY changed)

public:
    enum Field {
        Time,
        Value,
        InSlope,
        InWeight,
        OutSlope,
        OutWeight,
        Amplitude,
        Period,
        Overshoot,
        Playhead,
        Length,
        Falloff,
        FrameRate
    };
    Q_ENUM(Field)

    explicit KeyInspector(QObject *parent = nullptr);

    Editing::ClipDocument *document() const { return m_document; }
    void setDocument(Editing::ClipDocument *document);

    QVariantList texts() const { return summary().texts; }
    QString playheadText() const;
    int interpolation() const { return summary().interpolation; }
    int easing() const { return summary().easing; }
    int handleKind() const { return summary().handleKind; }
    QString easingName() const;

    /// Text that is no number becomes the document's error.
    Q_INVOKABLE void enter(int field, const QString &text);
    Q_INVOKABLE void setInterpolation(int interpolation);
    Q_INVOKABLE void setEasing(int type);
    Q_INVOKABLE void setHandleKind(int kind);

Q_SIGNALS:
    void showFramesChanged();
    void snapToFramesChanged();
    void changed();
    void playheadChanged();

private:
    using Reader = std::function<std::optional<double>(const Editing::Curve &, qsizetype)>;

    struct Summary
    {
        QVariantList texts;
        int interpolation;
        int easing;
        int handleKind;
    };

    /// Made once for each change, since QML reads it dozens of times and it visits every key.
    const Summary &summary() const;
    QVariantList commonTexts() const;
    /// NaN if the keys differ, and nothing if `read` gives nothing for any of them.
    std::optional<double> common(const Reader &read) const;
    int commonChoice(const Reader &read) const;
    double timeUnits() const;
    /// Working out a handle is slow, and those of very many keys are never all the same.
    bool hasManyKeys() const { return m_document && m_document->selectedKeyCount() > 2000; }
    void enterTime(Field field, double seconds);
    void enterForKeys(Field field, double number);

    QPointer<Editing::ClipDocument> m_document;
    bool m_showFrames = false;
    bool m_snapToFrames = true;
    mutable std::optional<Summary> m_summary;
};

} // namespace ClipKit::Qml
