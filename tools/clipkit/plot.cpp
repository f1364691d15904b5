#include "formats/saving.h"
#include "formats/writing.h"
#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/plotpanel.h"
#include "tools/clipkit/progress.h"

#include <QtCore/QBuffer>
#include <QtCore/QFileInfo>
#include <QtGui/QImage>
#include <QtGui/QImageReader>
#include <QtGui/QPainter>
#include <QtSvg/QSvgGenerator>

namespace ClipKit::Cli {
namespace {

constexpr qsizetype MostPanels = 60;

QList<Channel> channelsToPlot(const AnimationClip &clip, const Arguments &arguments)
{
    QList<Channel> channels = clip.channels();
    channels.removeIf([&arguments](const Channel &channel) {
        return (arguments.has("channel") && channel.name() != arguments.text("channel"))
            || (arguments.has("node") && channel.node() != arguments.text("node"));
    });
    if (channels.isEmpty())
        throw Failure{arguments.file(0)
                      + ": there is no such channel; \"clipkit info\" lists them"};
    if (channels.size() > MostPanels) {
        complain(QStringLiteral("warning: these are the first %1 of %2 channels; choose with "
                                "--node or --channel")
                     .arg(MostPanels)
                     .arg(channels.size()));
    }
    return channels.mid(0, MostPanels);
}

/// A grid of panels below a title.
class Sheet
{
public:
    Sheet(AnimationClip clip, QList<Channel> channels)
        : m_clip(std::move(clip)),
          m_channels(std::move(channels)),
          m_columns(m_channels.size() > 8       ? 3
                        : m_channels.size() > 3 ? 2
                                                : 1),
          m_panel(m_columns == 1 ? 900 : 600, m_channels.size() == 1 ? 420 : 280),
          m_top(m_clip.name().isEmpty() ? 0 : 32)
    {
    }

    QSize size() const
    {
        const auto rows = int((m_channels.size() + m_columns - 1) / m_columns);
        return {m_columns * m_panel.width(), m_top + rows * m_panel.height()};
    }

    void draw(QPaintDevice &device) const
    {
        Progress progress(QStringLiteral("Plotting"));
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRect({}, size()), Qt::white);
        QFont font(QStringLiteral("sans-serif"));
        font.setStyleHint(QFont::SansSerif);
        font.setPixelSize(17);
        painter.setFont(font);
        if (m_top > 0)
            painter.drawText(QPointF(12, 26), printable(m_clip.name()));
        font.setPixelSize(12);
        painter.setFont(font);
        for (int i = 0; i < m_channels.size(); ++i) {
            const QPoint corner(i % m_columns * m_panel.width(),
                                m_top + i / m_columns * m_panel.height());
            drawPanel(painter, QRect(corner, m_panel), m_clip, m_channels[i]);
            progress.set(double(i + 1) / double(m_channels.size()));
        }
    }

private:
    AnimationClip m_clip;
    QList<Channel> m_channels;
    int m_columns;
    QSize m_panel;
    int m_top;
};

// A plot carries a checksum of itself, by which it is known as ours and unchanged.

constexpr const char *SealKey = "clipkit";

QByteArray sealOf(const QByteArray &svg)
{
    return "<!-- " + QByteArray(SealKey) + ' ' + Internal::checksumOf(svg) + " -->\n";
}

QString sealOf(const QImage &image)
{
    return QString::fromLatin1(Internal::checksumOf({image.constBits(), image.sizeInBytes()}));
}

bool isUntouchedPlot(const QString &path, bool isSvg)
{
    if (!isSvg) {
        QImageReader reader(path, "png");
        const QString seal = reader.text(SealKey);
        return !seal.isEmpty()
            && seal == sealOf(reader.read().convertToFormat(QImage::Format_RGB32));
    }
    QFile file(path);
    const QByteArray text =
        file.open(QIODevice::ReadOnly | QIODevice::Text) ? file.readAll() : QByteArray();
    const QByteArray body = text.left(text.lastIndexOf("<!-- "));
    return text == QByteArray(body + sealOf(body));
}

} // namespace

void plot(const Arguments &arguments)
{
    const QString out = arguments.file(1);
    const bool isSvg = out.endsWith(u".svg", Qt::CaseInsensitive);
    if (!isSvg && !out.endsWith(u".png", Qt::CaseInsensitive))
        Arguments::refuse(out + ": OUT must end in .png or .svg");
    if (const QFileInfo old(out);
        old.isFile() && old.size() > 0 && !arguments.has("force") && !isUntouchedPlot(out, isSvg)) {
        throw Failure{out
                      + ": it is no plot of clipkit's, or has been changed, so it has not been "
                        "replaced; choose another name, or replace it with --force"};
    }
    const AnimationClip clip = firstClipOf(readInput(arguments), arguments);
    const Sheet sheet(clip, channelsToPlot(clip, arguments));

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (isSvg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(sheet.size());
        svg.setViewBox(QRect({}, sheet.size()));
        // Not the clip's name: QSvgGenerator does not escape its title.
        svg.setTitle(QStringLiteral("Animation curves"));
        svg.setDescription(QStringLiteral("Plotted by clipkit"));
        sheet.draw(svg);
        buffer.write(sealOf(buffer.data()));
    } else {
        QImage image(sheet.size(), QImage::Format_RGB32);
        if (image.isNull())
            throw std::bad_alloc();
        sheet.draw(image);
        image.setText(SealKey, sealOf(image));
        if (!image.save(&buffer, "PNG"))
            throw Failure{out + ": the picture cannot be encoded"};
    }
    if (const QString fault = Internal::writeAtomically(out, buffer.data()); !fault.isNull())
        throw Failure{out + ": " + fault};
}

} // namespace ClipKit::Cli
