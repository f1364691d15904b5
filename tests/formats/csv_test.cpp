#include "formats/files.h"

using namespace ClipKit;
using namespace Testing;

class CsvTest : public QObject
{
    Q_OBJECT

    static Result<ClipFile> read(const QByteArray &text, Tolerance tolerance = {})
    {
        return readClipData(text, ClipFormat::Csv, {}, {.tolerance = tolerance});
    }

    const QByteArray m_log = readFile(dataPath("log.csv"));

private slots:
    void columnsBecomeChannelsAndEmptyCellsNoKeys()
    {
        const AnimationClip clip = read(m_log)->clips.value(0);
        QCOMPARE(clip.channels().size(), 3);
        VERIFY_VALUE(clip.valueAt("pos", 0.5), QVector3D(1, 2, -1.25));
        VERIFY_VALUE(clip.valueAt("speed (m/s)", 0.5), 625.375);
        VERIFY_VALUE(clip.valueAt("Rotation", 1, "Arm"), QQuaternion(0.6F, 0.8F, 0, 0));
    }

    void headingsGiveTypes()
    {
        const auto file =
            read("t,q_x,q_y,q_z,q_w,c.r,c.g,c.b,#2/W.0,#2/W.1,'=a,translation.y,on,note\n"
                 "0,0,1,0,0,1,0.5,0,3,4,5,6,true,fine\n");
        const AnimationClip clip = file->clips.value(0);
        VERIFY_VALUE(clip.valueAt("q", 0), QQuaternion(0, 0, 1, 0));
        QCOMPARE(clip.valueAt("c", 0), ChannelValue(ChannelType::Color, {1, 0.5, 0, 1}));
        VERIFY_VALUE(clip.valueAt("W", 0), (QList{3.0, 4.0}));
        QCOMPARE(clip.channels()[2].jointIndex(), 2);
        QCOMPARE(clip.valueAt("=a", 0), 5.0);
        QCOMPARE(clip.valueAt("translation.y", 0), 6.0);
        QCOMPARE(clip.valueAt("on", 0), 1.0);
        VERIFY_CONTAINS(messagesOf(file.diagnostics()), "dropped the column \"note\"");
    }

    void aTableReadsTheSameHoweverItWasSaved()
    {
        const qsizetype body = m_log.indexOf('\n') + 1;
        const auto with = [this](char separator) {
            return QByteArray(m_log).replace(',', separator);
        };
        const QByteArrayList forms{
            with(';'),
            with('\t'),
            with('|'),
            with(';').first(body) + with(';').sliced(body).replace('.', ','),
            "sep=;\n" + with(';'),
            "Robot log, second run\n,,,\n\n" + m_log + ",,,\n",
            "Run,2\nDate:,today\nSpeed,3\n" + m_log,
            m_log.first(body) + "-,m,m,m,-,-,-,-,-\n" + m_log.sliced(body),
            "# " + m_log + "# the end\n",
            m_log.first(body) + "s,m,m,m,,,,,\n" + m_log.sliced(body),
            QByteArray(m_log).replace(",", " , ").replace("\n", ",\n\n"),
            '"' + m_log.trimmed().replace(",", "\",\"").replace("\n", "\"\r\n\"") + '"'};
        for (const QByteArray &form : forms) {
            const auto file = read(form);
            QVERIFY2(file && file->clips == read(m_log)->clips, form + file.errorString().toUtf8());
        }
        QCOMPARE(read("time   x\n 0   1.5\n")->clips, read("time,x\n0,1.5\n")->clips);
    }

    void timesAreSecondsFromTheFirstRow()
    {
        for (const char *table :
             {"time,x\n1700000000.25,0\n1700000001.5,1",
              "stamp,x\n1700000000250,0\n1700000001500,1",
              "%time,x\n1700000000250000000,0\n1700000001500000000,1", "Time (ms),x\n0,0\n1250,1",
              "time,x\nms,m\n0,0\n1250,1", "x,time\n0,-1\n1,0.25",
              "at,x\n12:00:59,0\n12:01:00.25,1",
              "at,x\n2024-02-29T23:59:59.5Z,0\n2024-03-01 01:00:00.75+01:00,1"}) {
            const AnimationClip clip = read(table)->clips.value(0);
            QVERIFY2(std::abs(clip.length() - 1.25) < 1e-6, table);
            QCOMPARE(clip.channels()[0].startTime(), 0);
        }
    }

    void whatFloatsCannotHoldIsRefusedWithTheOriginToSubtract()
    {
        VERIFY_CONTAINS(read("time,north\n0,5411234.26\n1,5411299.74").errorString(),
                        "subtract an origin of 5411230 from the column \"north\"");
        const QByteArray longWay = "time,north\n0,5411234.26\n1,5431299.74";
        VERIFY_OK(read(longWay));
        VERIFY_CONTAINS(read(longWay, {1e-6}).errorString(), "an origin of 5410000");
        VERIFY_OK(read("time,hip,g\n0,91.23456,9.80665123\n1,91.23457,9.80665124"));
    }

    void aFaultIsNamedWithItsLine()
    {
        for (const auto &[table, cause] :
             {std::pair{"0,1\n1,2", "it needs a header"},
              {"time,x\n0,1\n1,2,5", "line 3: it has 3 cells, but the header has 2"},
              {"time,x\n1,1\n0,2", "line 3: \"0\" is earlier"},
              {"time,x\n0,1\n1,5%", "line 3: \"5%\" in the column \"x\" is no number"},
              {"time,x\n0,1\nTotal,1", "line 3: \"Total\" is no time"},
              {"time,x\n#N/A,1\n1,2", "line 2: \"#N/A\" is no time"},
              {"time,x,y\nNaN,1,1\n1,2,2", "line 2: \"NaN\" is no time"},
              {"time,x\n01/02/2024 10:00:00,1", "line 2: \"01/02/2024 10:00:00\" is no time"},
              {"time,x\n0,\"1,234\"", "line 2: \"1,234\" may have a decimal comma or a thousands"},
              {"time;x\n0,5;1.234", "may have a decimal comma"},
              {"frame,x\n0,1", "\"frame\" is no time"},
              {"time,x\n0,1\n1,\"2\n2,3", "line 2: the row after it has a quote"},
              {"time,q.w,q.x,q.y,q.z\n0,1,0,0,0\n1,1,,0,0",
               "line 3: the rotation \"q\" needs all"}})
            VERIFY_CONTAINS(read(table).errorString(), cause);
    }
};

CLIPKIT_TEST(CsvTest)
#include "csv_test.moc"
