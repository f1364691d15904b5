// Records a simulated sensor, shows it on a dial a moment later, and exports it.
// Usage: clipkit-sensor [OUT.glb [SECONDS]]

#include <ClipKit/ClipFile>
#include <ClipKit/ClipPlayer>
#include <ClipKit/ClipRecorder>

#include <QtCore/QCoreApplication>
#include <QtCore/QDateTime>
#include <QtCore/QRandomGenerator>
#include <QtCore/QTimer>

#include <cmath>

/// Stands for whatever shows the motion: any QObject with such a property will do.
class Dial : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QVector3D translation MEMBER position)

public:
    QVector3D position;
};

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QString path = QCoreApplication::arguments().value(1, "sensor.glb");
    const double seconds = QCoreApplication::arguments().value(2, "3").toDouble();

    ClipKit::ClipRecorder recorder;
    recorder.setAbsoluteTolerance(0.002); // 2 mm, which is more than the sensor's noise
    recorder.setWindow(600);

    // The sensor stamps its readings with the time of day.
    int readings = 0;
    QTimer sensor;
    QObject::connect(&sensor, &QTimer::timeout, [&] {
        const double time = double(QDateTime::currentMSecsSinceEpoch()) / 1000;
        const auto noise = float(QRandomGenerator::global()->bounded(0.0005));
        const QVector3D position(float(std::cos(time)), noise, float(std::sin(time)));
        readings += int(recorder.append("translation", time, position));
    });
    sensor.start(5);

    // The player starts a little behind, and waits whenever it catches up.
    Dial dial;
    ClipKit::ClipPlayer player;
    player.setTarget(&dial);
    player.setClip(recorder);
    QTimer::singleShot(100, &player, &ClipKit::ClipPlayer::start);

    QTimer display;
    QObject::connect(&display, &QTimer::timeout, [&] {
        std::printf("%.2f of %.2f s: x %+.3f, z %+.3f\n", player.time(), player.length(),
                    double(dial.position.x()), double(dial.position.z()));
    });
    display.start(250);

    QTimer::singleShot(int(1000 * std::max(seconds, 0.2)), [&] {
        sensor.stop();
        recorder.stop(); // so that the player finishes at the end
    });
    QObject::connect(&player, &ClipKit::ClipPlayer::finished, [&] {
        const ClipKit::AnimationClip clip = recorder.clip();
        const ClipKit::Diagnostics faults = ClipKit::writeClipFile(path, {{clip}});
        if (ClipKit::hasErrors(faults))
            qCritical().noquote() << ClipKit::errorString(faults);
        else
            std::printf("%d readings as %d keys in %s\n", readings,
                        int(clip.channels().value(0).components().value(0).keyFrames().size()),
                        qPrintable(path));
        QCoreApplication::exit(int(ClipKit::hasErrors(faults)));
    });
    return QCoreApplication::exec();
}

#include "main.moc"
