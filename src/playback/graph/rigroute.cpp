#include "playback/graph/rigroute.h"

#include "playback/targets/channelbinding.h"
#include "rig/posebinding.h"
#include "rig/rigdata.h"

#include <QtCore/QMutex>

#include <map>

namespace ClipKit::Internal {

std::shared_ptr<const RigRoute> RigRoute::of(const std::shared_ptr<const Program> &program,
                                             const QList<ChannelTarget> &ownTargets, const Rig &rig)
{
    const auto make = [&] {
        auto made = std::make_shared<RigRoute>();
        made->m_program = program;
        made->m_rig = rig;
        const AnimationClip &clip = program->outline;
        const PoseBinding binding(clip, rig);
        made->takes.resize(clip.channels().size());
        for (const PoseBinding::Drive &drive : binding.drives()) {
            made->takes[drive.channel] = ownTargets.value(drive.channel) == ChannelTarget()
                && !isAboutTheTarget(clip.channels()[drive.channel], clip.rig());
        }
        binding.addTo(made->route, program->channels, made->takes);
        made->start.assign(RigData::of(rig).rest.begin(), RigData::of(rig).rest.end());
        made->route.settleConstants(program->constants, made->start.data());
        return made;
    };
    if (ownTargets.count(ChannelTarget()) < ownTargets.size())
        return make();

    static QBasicMutex mutex;
    static std::map<std::pair<const void *, const void *>, std::weak_ptr<const RigRoute>> known;
    const std::pair<const void *, const void *> key{program.get(), &RigData::of(rig)};
    const QMutexLocker lock(&mutex);
    std::shared_ptr<const RigRoute> route = known[key].lock();
    if (!route) {
        std::erase_if(known, [](const auto &entry) { return entry.second.expired(); });
        known[key] = route = make();
    }
    return route;
}

} // namespace ClipKit::Internal
