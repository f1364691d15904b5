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

    static Result<ClipFile> readWith(const QByteArray &text, const QString &column,
                                     const QString &unit = {})
    {
        return readClipData(text, ClipFormat::Csv, {}, {.timeColumn = column, .timeUnit = unit});
    }

    /// Each channel's node, name and a letter for its type.
    static QString channelsOf(const Result<ClipFile> &file)
    {
        QStringList names;
        const AnimationClip clip = file->clips.value(0);
        for (const Channel &channel : clip.channels()) {
            names.append((channel.node().isEmpty() ? "" : channel.node() + '>') + channel.name()
                         + ':' + "n234qcl"[int(channel.type())]);
        }
        return names.join(' ') + file.errorString();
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

    void theTimeIsTheColumnThatSaysSoInItsUnit_data()
    {
        QTest::addColumn<QByteArray>("table");
        for (const char *table :
             {"id,time_s,v\n1,0,0\n2,90,1",
              "Frame#,Seconds,v\n0,0,0\n1,90,1",
              "frame_id,timestamp_ms,v\n0,0,0\n1,90000,1",
              "v,TimeUS\n0,0\n1,90000000",
              "label,time (s),v\nstart,0,0\nstop,90,1",
              "timeMs,v\n0,0\n90000,1",
              "timems,v\n0,0\n90000,1",
              "millis,v\n0,0\n90000,1",
              "Time [h],v\n0,0\n0.025,1",
              "elapsed_min,v\n0,0\n1.5,1",
              "Zeit/s;v\n0;0\n90,0;1",
              "T,time (s),v\n20,0,0\n21,90,1",
              "n,exposure_time,t (s),v\n0,5,0,0\n1,4,90,1",
              ",time_s,v\n0,0,0\n1,90,1",
              "n,v,time\n-,m,ms\n0,0,0\n1,1,90000",
              "time (ms) v\n0 0\n90000 1",
              "# a path\n# file: 'a.bag'\n# timestamp v\n1305031102.5 0\n1305031192.5 1",
              "#timestamp [ns],v\n1403636579758555392,0\n1403636669758555392,1",
              "#\ttime_s\tv\n0\t0\n90\t1",
              "#\ttime_s\tv\n1\t0\t0\n2\t90\t1",
              "time_s,v\n# armed, at last\n0,0\n# half, 45\n90,1",
              "timestamp,timestamp_sample,v\n41200000,41199500,0\n131200000,131199500,1",
              ("header.stamp.sec,header.stamp.nanosec,v\n1650000000,900000000,0\n"
               "1650000090,900000000,1"),
              "Date,Time,v\n2025-06-30,23:59:00,0\n2025-07-01,00:00:30,1",
              "Time,Date,v\n11:59:00 PM,6/30/2025,0\n12:00:30 AM,7/1/2025,1",
              "Date;Time;v\n01.02.2025;23:59:00;0\n02.02.2025;00:00:30;1",
              "Date,Time,Name\n2025-01-01,10:00:00,Ann\n\ntime_s,v\n0,0\n90,1",
              "time,v\n23:59:00,0\n00:00:30,1",
              "time,v\n00:10.5,0\n01:40.5,1",
              "Timecode,v\n10:20:30:00,0\n10:22:00:00,1",
              "time_s,v\n90,1\n45,0.5\n0,0"})
            QTest::newRow(QByteArray(table).replace('\n', '|').constData()) << QByteArray(table);
    }
    void theTimeIsTheColumnThatSaysSoInItsUnit()
    {
        QFETCH(QByteArray, table);
        const auto file = read(table);
        VERIFY_OK(file);
        VERIFY_NEAR(file->clips[0].length(), 90, 1e-5);
        VERIFY_VALUE(file->clips[0].valueAt("v", 22.5), 0.25);
    }

    void anAmbiguousTimeIsAskedFor()
    {
        struct Case
        {
            const char *table, *question, *column, *unit;
        };
        for (const auto &[table, question, column, unit] :
             {Case{"a,v\n0,0\n2,1", "--time-column", "a", "s"},
              Case{"v,frame\n0,0\n1,60", "--time-column", "2", "30fps"},
              Case{"label,at,v\nx,0,0\ny,2,1", "--time-column", "AT", "s"},
              Case{"sim_time,wall_time,v\n0,0,0\n9,2,1", "--time-column", "wall_time", ""},
              Case{"n,delta_time,v\n0,0.1,0\n2,0.1,1", "does not rise", "n", "s"},
              Case{"timestamp,v\n41200000,0\n43200000,1", "--time-unit", "", "us"},
              Case{"time (ticks),v\n0,0\n2000,1", "--time-unit", "", "1000Hz"},
              Case{"Timecode,v\n01:00:00:20,0\n01:00:02:20,1", "--time-unit", "", "25fps"}}) {
            VERIFY_CONTAINS(read(table).errorString(), question);
            const auto file = readWith(table, column, unit);
            VERIFY_OK(file);
            VERIFY_NEAR(file->clips[0].length(), 2, 1e-6);
        }
        VERIFY_CONTAINS(messagesOf(read("time,v\n0,0\n33,1").diagnostics()), "33 s apart");
        VERIFY_CONTAINS(readWith(m_log, "when").errorString(), "no column \"when\" among \"time\"");
        VERIFY_CONTAINS(readWith(m_log, {}, "weeks").errorString(), "\"weeks\" is none of s, ms");
    }

    void aTimecodeShowsItsRateByItsPace()
    {
        const auto file = read("Timecode,v\n00:00:07:23,0\n00:00:07:24,1\n00:00:08:00,2");
        VERIFY_NEAR(file->clips.value(0).length(), 0.08, 1e-6);
        VERIFY_CONTAINS(messagesOf(file.diagnostics()), "25 frames a second");
    }

    void componentsAreGroupedAsLoggersSpellThem()
    {
        for (const auto &[headings, channels] :
             {std::pair{"qx,qy,qz,qw", "q:q"},
              {"x,y,z,w", "Rotation:q"},
              {"q[0],q[1],q[2],q[3]", "q:q"},
              {"q0,q1,q2,q3", "q:q"},
              {"a0,a1,a2,a3", "a0:n a1:n a2:n a3:n"},
              {"u[0],u[1],u[2],u[3]", "u:l"},
              {"tx,ty,tz,max", "t:3 max:n"},
              {"posX,posY,posZ,n", "pos:3 n:n"},
              {"x_acc,y_acc,z_acc,n", "acc:3 n:n"},
              {"/p/x,/p/y,/p/z,n", "/p:3 n:n"},
              {"p_x [m],p_y [m],p_z [m],n", "p:3 n:n"},
              {"red,green,blue,n", "color:c n:n"},
              {"x,y,z,n", "x:n y:n z:n n:n"},
              {"contentX,contentY,a,b", "contentX:n contentY:n a:n b:n"},
              {"rotationX,rotationY,rotationZ,n", "rotationX:n rotationY:n rotationZ:n n:n"},
              {"v,vx,vy,vz", "v:n vx:n vy:n vz:n"}})
            QCOMPARE(channelsOf(read("time," + QByteArray(headings) + "\n0,0,0,0.6,0.8")),
                     channels);

        const auto turn = read("time,qx,qy,qz,qw\n0,0,0,0,1\n1,0,0,0,0\n2,0,0,-0.7071,-0.7071");
        VERIFY_NEAR(distance(turn->clips.value(0).valueAt("q", 1),
                             QQuaternion::fromAxisAndAngle(0, 0, 1, 45)),
                    0, 1e-3);
        VERIFY_CONTAINS(messagesOf(turn.diagnostics()), "all its numbers are 0");
    }

    void coloursMayBeBytes()
    {
        VERIFY_VALUE(read("time,c.r,c.g,c.b,c.a\n0,255,51,0,0.5")->clips.value(0).valueAt("c", 0),
                     ChannelValue(ChannelType::Color, {1, 0.2, 0, 0.5}));
        const auto counts = read("time,c.r,c.g,c.b\n0,4000,51,0");
        QCOMPARE(counts->clips.value(0).valueAt("c.r", 0), 4000.0);
        VERIFY_CONTAINS(messagesOf(counts.diagnostics()), "separate numbers");
    }

    void stackedHeadingsNameTheNodeAndTheChannel()
    {
        QCOMPARE(channelsOf(read("Version,1.23,Capture Start Time,today\n\n"
                                 ",Type,Body,Body,Body,Body,Marker,Marker,Marker\n"
                                 ",Name,wand,wand,wand,wand,wand,wand,wand\n,ID,1,1,1,1,2,2,2\n"
                                 ",,Position,Position,Position,Error,Position,Position,Position\n"
                                 "Frame,Time (Seconds),X,Y,Z,,X,Y,Z\n0,0,1,2,3,0,4,5,6\n")),
                 "Frame:n wand>Position:3 wand>Error:n Marker wand>Position:3");
        QCOMPARE(channelsOf(read("time,Position,,,Speed,,\n,x,y,z,x,y,z\n0,1,2,3,4,5,6\n")),
                 "Position:3 Speed:3");
        QCOMPARE(channelsOf(readWith("Trajectories\n100\n,,LASI,,,RASI,,\nFrame,Sub,X,Y,Z,X,Y,Z\n"
                                     ",,mm,mm,mm,mm,mm,mm\n1,0,1,2,3,4,5,6\n",
                                     "Frame", "100Hz")),
                 "Sub:n LASI:3 RASI:3");
    }

    void aRealCaptureHasItsRigidBody()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const auto file = readClipFile(sharedPath("data/tables/optitrack.csv"));
        VERIFY_OK(file);
        VERIFY_NEAR(file->clips[0].length(), 249.0 / 120, 1e-6);
        VERIFY_VALUE(file->clips[0].valueAt("Position", 1.0 / 120, "Rigid Body 1"),
                     QVector3D(0.060004F, 0.019161F, 0.076594F));
        QCOMPARE(file->clips[0].valueAt("Rotation", 0, "Rigid Body 1").type(),
                 ChannelType::Quaternion);
    }

    void whatWasChangedOnTheWayIsSaid()
    {
        for (const auto &[table, warning] :
             {std::pair{"time,x\n0,0\n2,2\n1,1\n", "line 4 is earlier than the one before"},
              {"%time,stamp_in,x\n0,1650000000099000000,1\n", "second clock"},
              {"time,id,x\n0,1,1\n0,2,1\n0,3,1\n", "three rows have one time"},
              {"time,x\n0,0\n80000.001,1\n80000.002,2\n", "held only to within"},
              {"time,x,y\n0,1,2\n1,3", "ends too early; dropped line 3"},
              {"time,x,range\n0,1,2\n1,1,inf\n", "dropped \"range\": line 3"},
              {"time,x,north\n0,1,5411234.26\n1,2,5411299.74", "dropped \"north\": line 2"}}) {
            const auto file = read(table);
            VERIFY_OK(file);
            QVERIFY(file->clips[0].indexOf("x") >= 0);
            VERIFY_CONTAINS(messagesOf(file.diagnostics()), warning);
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
              {"time,x\n0,1\n1,1\n2,1\n0,2\n1,2\n2,2", "line 5: the time starts again"},
              {"time x y\n0 1 2\n1 2\n", "line 3: it has 2 cells"},
              {"time,x\n0,1\n1,5%", "line 3: \"5%\" in the column \"x\" is no number"},
              {"time,x\n0,1\nTotal,1", "line 3: \"Total\" is no time"},
              {"time,x\n#N/A,1\n1,2", "line 2: \"#N/A\" is no time"},
              {"time,x,y\nNaN,1,1\n1,2,2", "line 2: \"NaN\" is no time"},
              {"time,x\n01/02/2024 10:00:00,1\n02/02/2024 10:00:00,1", "day first or the month"},
              {"time,x\n0,\"1,234\"", "line 2: \"1,234\" may have a decimal comma or a thousands"},
              {"time;x\n0,5;1.234", "may have a decimal comma"},
              {"frame,x\n0,1", "no heading among \"frame\", \"x\" says that it is the time"},
              {"time,x\n0,1\n1,\"2\n2,3", "line 2: the row after it has a quote"},
              {"time,q.w,q.x,q.y,q.z\n0,1,0,0,0\n1,1,,0,0",
               "line 3: the rotation \"q\" needs all"}})
            VERIFY_CONTAINS(read(table).errorString(), cause);
    }
};

CLIPKIT_TEST(CsvTest)
#include "csv_test.moc"
