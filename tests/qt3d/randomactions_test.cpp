#include "qt3d/blendtree.h"
#include "qt3d/clipcontents.h"
#include "support/randomclips.h"
#include "support/seed.h"
#include "support/stage.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipAnimator>
#include <ClipKit/ClipBlendValue>
#include <ClipKit/ClipNode>

#include <Qt3DAnimation/QChannelMapping>
#include <Qt3DAnimation/QLerpClipBlend>
#include <Qt3DCore/QTransform>
#include <QtCore/QThreadPool>

using namespace ClipKit;
using namespace Qt3DAnimation;
using namespace Testing;
using Qt3DCore::QEntity;
using Qt3DCore::QNode;

/// Clips move a body and its limb. The body's x is positive and all else negative, so another
/// channel's numbers show at once.
class Troupe
{
public:
    Troupe(QEntity *root, quint32 seed) : m_root(root), m_random(seed)
    {
        for (int i = 0; i < 48; ++i)
            m_actors.append(createActor(i % 2));
    }

    void act()
    {
        for (Actor &actor : m_actors) {
            while (m_random.chance(0.3))
                withAnimator(actor, [&](auto *animator) { act(actor, animator); });
        }
        // Many at once is what races inside Qt 3D.
        if (m_random.chance(0.1)) {
            forAll([this](Actor &, auto *animator) {
                animator->stop();
                animator->setNormalizedTime(anyTime());
            });
        }
    }

    bool signsAreRight() const
    {
        return std::ranges::all_of(m_actors, [](const Actor &actor) {
            return actor.body->translation().x() >= 0 && actor.body->rotationX() <= 0
                && actor.limb->translation().x() <= 0;
        });
    }

    /// Changes as little as it can for each animator to have something to show.
    void tidy()
    {
        m_isTidying = true;
        forAll([this](Actor &actor, auto *animator) {
            actor.entity->setParent(m_root);
            animator->setEnabled(true);
            animator->setClock(nullptr);
            if (Internal::clipsOf(Internal::sourceOf(animator)).isEmpty())
                giveSource(animator);
        });
        for (QAnimationClip *clip : std::as_const(m_clips)) {
            if (clip)
                updateClip(*clip, anyClip());
        }
    }

    template<typename Function>
    void forAll(Function function)
    {
        for (Actor &actor : m_actors)
            withAnimator(actor, [&](auto *animator) { function(actor, animator); });
    }

    struct Actor
    {
        QEntity *entity;
        Qt3DCore::QTransform *body;
        Qt3DCore::QTransform *limb;
        QPointer<QAbstractClipAnimator> animator = {};
        bool isBlended = false;
    };

    /// By the definition of a clip and of a lerp.
    static std::optional<double> expectedX(QNode *node, double phase)
    {
        if (auto *source = qobject_cast<QAbstractAnimationClip *>(node)) {
            const AnimationClip &clip = Internal::ClipNotes::of(source).contents()->clip;
            return clip.channels()[clip.indexOf("Location")].valueAt(phase * clip.length())[0];
        }
        const QList<QNode *> inputs = Internal::inputsOf(node);
        const auto input = [&](int i) {
            return inputs.value(i) ? expectedX(inputs[i], phase) : std::nullopt;
        };
        if (!input(0) || !input(1))
            return input(0) ? input(0) : input(1);
        return std::lerp(*input(0), *input(1), node->property("blendFactor").toDouble());
    }

    float anyTime()
    {
        return m_random.chance(0.3) ? float(m_random.below(2)) : float(m_random.between(0, 1));
    }

private:
    Actor createActor(bool isBlended)
    {
        Actor actor{new QEntity(m_root), new Qt3DCore::QTransform, new Qt3DCore::QTransform};
        actor.isBlended = isBlended;
        actor.entity->addComponent(actor.body);
        auto *limb = new QEntity(actor.entity);
        limb->setObjectName("limb");
        limb->addComponent(actor.limb);
        return actor;
    }

    template<typename Function>
    void withAnimator(Actor &actor, Function function)
    {
        if (!actor.animator) {
            actor.animator = actor.isBlended
                ? static_cast<QAbstractClipAnimator *>(new BlendedClipAnimator)
                : new ClipAnimator;
            actor.entity->addComponent(actor.animator);
        }
        if (actor.isBlended)
            function(qobject_cast<BlendedClipAnimator *>(actor.animator));
        else
            function(qobject_cast<ClipAnimator *>(actor.animator));
    }

    AnimationClip anyClip()
    {
        const double length = m_random.between(0.03, 0.15);
        const auto size = [this] { return float(m_random.between(1, 50)); };
        QList<Channel> channels;
        const auto maybe = [&](const Channel &channel, double chance) {
            if (m_random.chance(chance))
                channels.insert(m_random.below(int(channels.size()) + 1), channel);
        };
        maybe(Vector3DChannel("Location").key(0, {size(), 0, 0}).key(length, {size(), 0, 0}),
              m_isTidying ? 1 : 0.7);
        maybe(Vector3DChannel("Location").node("limb").key(0, {-size(), 0, 0}), 0.5);
        maybe(NumberChannel("rotationX").key(0, -size()).key(length, -size()), 0.5);
        maybe(NumberChannel("Scale").key(0, 2), 0.3); // too narrow for a hand-written mapping
        AnimationClip clip;
        clip.setChannels(channels);
        return clip;
    }

    template<typename Node>
    Node *anyOf(QList<QPointer<Node>> &nodes)
    {
        nodes.removeAll(nullptr);
        return nodes.isEmpty() ? nullptr : nodes[m_random.below(int(nodes.size()))].data();
    }

    /// In the scene, in another actor, outside the nodes, or nowhere.
    template<typename Node>
    Node *placed(Node *node)
    {
        switch (m_random.below(4)) {
        case 0:
            node->setParent(m_root);
            break;
        case 1:
            node->setParent(m_actors[m_random.below(int(m_actors.size()))].entity);
            break;
        case 2:
            node->QObject::setParent(&m_outside);
            break;
        default:
            break;
        }
        return node;
    }

    QAnimationClip *anyClipNode()
    {
        if (QAnimationClip *old = anyOf(m_clips); old && m_random.chance(0.6))
            return old;
        return m_clips.emplace_back(placed(*createClip(anyClip())));
    }

    QAbstractClipBlendNode *anyTree(int depth = 0)
    {
        if (QLerpClipBlend *old = anyOf(m_lerps);
            old && depth == 0 && !m_isTidying && m_random.chance(0.3))
            return old;
        if (depth == 2 || m_random.chance(0.3 + 0.4 * depth)) {
            return m_leaves.emplace_back(placed(m_random.chance(0.5)
                                                    ? new QClipBlendValue(anyClipNode())
                                                    : new ClipBlendValue(anyClipNode())));
        }
        auto *lerp = placed(new QLerpClipBlend);
        lerp->setBlendFactor(anyTime());
        lerp->setStartClip(anyTree(depth + 1));
        lerp->setEndClip(anyTree(depth + 1));
        return m_lerps.emplace_back(lerp);
    }

    void giveSource(ClipAnimator *animator) { animator->setClip(anyClipNode()); }
    void giveSource(BlendedClipAnimator *animator) { animator->setBlendTree(anyTree()); }
    static void takeSource(ClipAnimator *animator) { animator->setClip(nullptr); }
    static void takeSource(BlendedClipAnimator *animator) { animator->setBlendTree(nullptr); }

    QChannelMapper *handWrittenMapper(const Actor &actor)
    {
        // Not Location, which is the limb's name too when it is alone in a clip.
        auto *mapper = placed(new QChannelMapper);
        for (const auto &[channel, property] :
             {std::pair("rotationX", "rotationX"), {"Scale", "scale3D"}}) {
            auto *mapping = new QChannelMapping;
            mapping->setChannelName(channel);
            mapping->setTarget(actor.body);
            mapping->setProperty(property);
            mapper->addMapping(placed(mapping));
        }
        return mapper;
    }

    template<typename Animator>
    void act(Actor &actor, Animator *animator)
    {
        const auto ifAny = [](auto *node, const auto &action) {
            if (node)
                action(node);
        };
        const auto destroy = [](QObject *object) { delete object; };
        switch (m_random.below(24)) {
        case 0:
        case 1:
        case 2:
            animator->start();
            break;
        case 3:
            animator->stop();
            break;
        case 4:
        case 5:
            animator->setNormalizedTime(anyTime());
            break;
        case 6:
            animator->setLoopCount(m_random.below(5) - 1);
            break;
        case 7:
            animator->setEnabled(m_random.chance(0.7));
            break;
        case 8:
            delete animator->clock();
            animator->setClock(placed(new QClock));
            animator->clock()->setPlaybackRate(m_random.below(5) - 2);
            break;
        case 9:
        case 10:
        case 11:
            giveSource(animator);
            break;
        case 12:
            takeSource(animator);
            break;
        case 13:
            ifAny(anyOf(m_clips), [this](auto *clip) { updateClip(*clip, anyClip()); });
            break;
        case 14:
            ifAny(anyOf(m_clips), destroy);
            break;
        case 15:
            ifAny(anyOf(m_leaves), [this](QClipBlendValue *leaf) {
                leaf->setProperty("clip",
                                  QVariant::fromValue<QAbstractAnimationClip *>(
                                      m_random.chance(0.7) ? anyClipNode() : nullptr));
            });
            break;
        case 16:
            ifAny(m_random.chance(0.5) ? static_cast<QObject *>(anyOf(m_lerps)) : anyOf(m_leaves),
                  destroy);
            break;
        case 17:
            ifAny(anyOf(m_lerps), [this](auto *lerp) { lerp->setEndClip(anyTree(2)); });
            break;
        case 18:
            ifAny(anyOf(m_lerps), [this](auto *lerp) { lerp->setBlendFactor(anyTime()); });
            break;
        case 19:
            animator->setChannelMapper(handWrittenMapper(actor));
            break;
        case 20:
            delete animator->channelMapper();
            break;
        case 21:
            ifAny(animator->channelMapper(),
                  [](auto *mapper) { delete mapper->mappings().value(0); });
            break;
        case 22:
            if (m_random.chance(0.3))
                actor.entity->setParent(m_offstage.get());
            else
                actor.entity->setParent(m_root);
            break;
        default:
            delete animator;
            break;
        }
    }

    QEntity *m_root;
    RandomClips m_random;
    QObject m_outside;
    std::unique_ptr<QEntity> m_offstage = std::make_unique<QEntity>();
    QList<Actor> m_actors;
    QList<QPointer<QAnimationClip>> m_clips;
    QList<QPointer<QClipBlendValue>> m_leaves;
    QList<QPointer<QLerpClipBlend>> m_lerps;
    bool m_isTidying = false;
};

/// Random runs of all that can be done to an animator.
class RandomActionsTest : public QObject
{
    Q_OBJECT

    static void verifyPoses(Troupe &troupe, std::optional<double> phase)
    {
        int index = -1;
        troupe.forAll([&](const Troupe::Actor &actor, const auto *animator) {
            ++index;
            const double time = phase.value_or(animator->normalizedTime());
            const double expected = *Troupe::expectedX(Internal::sourceOf(animator), time);
            QVERIFY2(std::abs(actor.body->translation().x() - expected) < 0.01,
                     qPrintable(QString::asprintf("actor %d at %g: %g, expected %g", index, time,
                                                  actor.body->translation().x(), expected)));
        });
    }

private slots:
    void theyStillPlayTheRightValues_data()
    {
        QTest::addColumn<int>("threads");
        QTest::newRow("the usual threads") << QThread::idealThreadCount();
        QTest::newRow("8 threads") << 8;
    }
    void theyStillPlayTheRightValues()
    {
        QFETCH(int, threads);
        WarningLog log;
        Stage stage;
        auto *jobThreads = stage.root()->parent()->findChild<QThreadPool *>();
        QVERIFY(jobThreads);
        jobThreads->setMaxThreadCount(threads);
        Troupe troupe(stage.root(), freshSeed() * 100 + quint32(threads));
        for (int frame = 0; frame < 240; ++frame) {
            if (frame % 20 < 15)
                troupe.act();
            // A frame may come before the event loop has had its turn.
            if (frame % 7 == 0)
                stage.frame();
            else
                stage.step(1);
            QVERIFY2(troupe.signsAreRight(), qPrintable(QString::number(frame)));
        }

        troupe.tidy();
        troupe.forAll([&](Troupe::Actor &, auto *animator) {
            animator->setChannelMapper(nullptr);
            animator->stop();
        });
        stage.step(8);
        verifyPoses(troupe, {});
        troupe.forAll([&](Troupe::Actor &, auto *animator) {
            animator->setNormalizedTime(troupe.anyTime());
        });
        stage.step(4);
        verifyPoses(troupe, {});

        int running = 0;
        troupe.forAll([&](Troupe::Actor &, auto *animator) {
            animator->setLoopCount(2);
            animator->start();
            ++running;
            connect(animator, &std::remove_pointer_t<decltype(animator)>::runningChanged,
                    [&running] { --running; });
        });
        for (int frame = 0; frame < 60 && running > 0; ++frame)
            stage.step(1);
        QCOMPARE(running, 0);
        verifyPoses(troupe, 1);
        troupe.forAll([](Troupe::Actor &actor, auto *) { delete actor.animator; });
        QCOMPARE(log.take().filter(QRegularExpression("^(?!.*needs 3 numbers|started, but)")),
                 QStringList());
    }
};

CLIPKIT_TEST(RandomActionsTest)
#include "randomactions_test.moc"
