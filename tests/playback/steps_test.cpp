#include "playback/rig.h"
#include "playback/sampling/cursor.h"
#include "playback/steps/steps.h"
#include "rig/route.h"
#include "support/seed.h"
#include "support/testing.h"

using namespace ClipKit;
using namespace ClipKit::Internal;
using namespace Testing;

/// Each step alone, on frames of a rotation about x, a number and a choice.
class StepsTest : public QObject
{
    Q_OBJECT

    Layout m_layout;
    const uint32_t m_turn = m_layout.addTurn();
    const uint32_t m_number = m_layout.addNumbers(1);
    const uint32_t m_choice = m_layout.addChoice();

    Frame frameOf(double degrees, float number, float choice = 0) const
    {
        Frame frame = m_layout.noDifference();
        storeRotation(Rotation::of(aboutX(degrees)), &frame[m_turn]);
        frame[m_number] = number;
        frame[m_choice] = choice;
        return frame;
    }

    void verify(const Frame &frame, double degrees, double number, float choice = 0) const
    {
        VERIFY_NEAR(rotationAt(&frame[m_turn]).angleTo(Rotation::of(aboutX(degrees))), 0, 1e-5);
        VERIFY_NEAR(frame[m_number], number, 1e-5);
        QCOMPARE(frame[m_choice], choice);
    }

private Q_SLOTS:
    void sampleLaysAClipOverItsStart()
    {
        const auto program = Program::of(compiled(ramp()));
        Cursor cursor(program);
        Route route;
        route.addNumber(0, program->channels[0], m_number);
        const Frame start = frameOf(40, -1, 2);
        Frame frame = frameOf(0, 0);
        Steps::run(Steps::Sample{frame.data(), start.data(), &cursor, 0.25, nullptr, &route},
                   m_layout);
        verify(frame, 40, 2.5, 2);
    }

    void copyTakesAllOrSomeRuns()
    {
        Frame frame = frameOf(10, 1);
        const Frame other = frameOf(20, 2, 1);
        const Runs number{{m_number, 1}};
        Steps::run(Steps::Copy{frame.data(), other.data(), &number}, m_layout);
        verify(frame, 10, 2);
        Steps::run(Steps::Copy{frame.data(), other.data()}, m_layout);
        verify(frame, 20, 2, 1);
    }

    void blendTakesTheShortArcAndTheHeavierChoice()
    {
        const Frame other = frameOf(60 + 360, 8, 1); // with the other sign
        Frame frame = frameOf(20, 4);
        Steps::run(Steps::Blend{frame.data(), other.data(), 0.25F}, m_layout);
        verify(frame, 30, 5, 0);

        Frame mask(m_layout.size());
        mask[m_layout.maskIndex(m_turn)] = 1;
        mask[m_choice] = 1;
        Steps::run(Steps::Blend{frame.data(), other.data(), 0.5F, mask.data()}, m_layout);
        verify(frame, 45, 5, 1);
    }

    void blendAgreesWithSlerpForAnyCountOfRotations()
    {
        QRandomGenerator random(freshSeed());
        const auto anyTurn = [&random] {
            return Rotation::fromTurn(random.bounded(4.0) - 2, random.bounded(4.0) - 2,
                                      random.bounded(4.0) - 2);
        };
        for (uint32_t count = 1; count < 40; ++count) {
            Layout layout;
            layout.addPose(count, 10 * count);
            Frame frame(layout.size());
            Frame other(layout.size());
            std::vector<Rotation> expected;
            for (size_t i = 0; i < count; ++i) {
                storeRotation(anyTurn(), &frame[4 * i]);
                storeRotation(anyTurn(), &other[4 * i]);
                expected.push_back(
                    rotationAt(&frame[4 * i]).slerpTo(rotationAt(&other[4 * i]), 0.375));
            }
            Steps::run(Steps::Blend{frame.data(), other.data(), 0.375F}, layout);
            for (size_t i = 0; i < count; ++i)
                VERIFY_NEAR(rotationAt(&frame[4 * i]).angleTo(expected[i]), 0, 1e-4);
        }
    }

    void averageIsTheSameInAnyOrder()
    {
        const std::array frames{frameOf(0, 0, 1), frameOf(40, 10, 2), frameOf(-80, 20, 3)};
        const std::array weights{0.25F, 0.5F, 0.25F};
        std::array<size_t, 3> order{0, 1, 2};
        do {
            std::vector<Steps::Average::Input> inputs;
            inputs.reserve(order.size());
            for (const size_t i : order)
                inputs.push_back({frames[i].data(), weights[i]});
            Frame frame = frameOf(0, 0);
            Steps::run(Steps::Average{frame.data(), inputs}, m_layout);
            verify(frame, 0, 10, 2);
        } while (std::ranges::next_permutation(order).found);
    }

    void subtractGivesWhatAddApplies()
    {
        Frame change = frameOf(50, 7);
        Steps::run(Steps::Subtract{change.data(), frameOf(10, 3).data()}, m_layout);
        verify(change, 40, 4);
        Frame frame = frameOf(5, 1);
        Steps::run(Steps::Add{frame.data(), change.data(), 0.5F}, m_layout);
        verify(frame, 25, 3);
    }

    void inertialiseBringsAnOffsetToRest()
    {
        Frame offset = frameOf(40, 6);
        Steps::run(Steps::Offset{offset.data(), frameOf(20, 2).data()}, m_layout);
        const Frame still(m_layout.size());
        // From rest, it is a smooth step.
        for (const auto &[time, share] :
             {std::pair(0.0, 1.0), {0.5, 0.84375}, {1.0, 0.5}, {2.0, 0.0}}) {
            Frame frame = frameOf(20, 2);
            Steps::run(Steps::Inertialise{frame.data(), offset.data(), still.data(), still.data(),
                                          time, 2},
                       m_layout);
            verify(frame, 20 + 20 * share, 2 + 4 * share);
        }
    }

    void takeOutRootLeavesTheTilt()
    {
        const RootTrack track = [this] {
            RootTrack made;
            made.translation[0] = m_number;
            made.turn = m_turn;
            return made;
        }();
        Frame frame = frameOf(0, 3);
        storeRotation(Rotation::of(aboutY(70) * aboutX(15)), &frame[m_turn]);
        const Stride place = track.placeIn(frame.data()).onGround;
        VERIFY_NEAR(qRadiansToDegrees(place.angle), 70, 1e-3);
        Steps::run(Steps::TakeOutRoot{frame.data(), &track, place}, m_layout);
        verify(frame, 15, 0);
    }
};

CLIPKIT_TEST(StepsTest)

#include "steps_test.moc"
