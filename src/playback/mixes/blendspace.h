#pragma once

#include <ClipKit/Mix>

namespace ClipKit {

/// A clip or a mix at a place in a BlendSpace.
class CLIPKIT_CORE_EXPORT BlendPoint : public ClipKit::MixInput
{
    Q_OBJECT
    Q_PROPERTY(double x READ x WRITE setX NOTIFY xChanged)
    Q_PROPERTY(double y READ y WRITE setY NOTIFY yChanged)
    Q_PROPERTY(
        bool synchronized READ isSynchronized WRITE setSynchronized NOTIFY synchronizedChanged)

public:
    explicit BlendPoint(QObject *parent = nullptr) : MixInput(parent) { }

    double x() const { return m_x; }
    void setX(double x);
    double y() const { return m_y; }
    void setY(double y);
    /// Whether it keeps step with the other points that do.
    bool isSynchronized() const { return m_synchronized; }
    void setSynchronized(bool synchronized);

Q_SIGNALS:
    void xChanged();
    void yChanged();
    void synchronizedChanged();

private:
    double m_x = 0;
    double m_y = 0;
    bool m_synchronized = true;
};

/// Blends the points around a position, on a line or in a plane.
class CLIPKIT_CORE_EXPORT BlendSpace : public ClipKit::Mix
{
    Q_OBJECT
    Q_PROPERTY(double x READ x WRITE setX NOTIFY xChanged)
    Q_PROPERTY(double y READ y WRITE setY NOTIFY yChanged)

public:
    explicit BlendSpace(QObject *parent = nullptr) : Mix(parent) { }

    QList<BlendPoint *> points() const { return living(m_points); }
    /// It does not take ownership.
    void setPoints(const QList<BlendPoint *> &points);
    /// Appends a point that it owns.
    BlendPoint *addPoint(const CompiledClip &clip, double x, double y = 0);

    double x() const { return m_x; }
    void setX(double x);
    double y() const { return m_y; }
    void setY(double y);

Q_SIGNALS:
    void pointsChanged();
    void xChanged();
    void yChanged();

protected:
    void appendPoint(BlendPoint *point);

private:
    std::unique_ptr<Internal::Node> createNode() override;

    QList<QPointer<BlendPoint>> m_points;
    double m_x = 0;
    double m_y = 0;
};

} // namespace ClipKit
