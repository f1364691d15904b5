#include "model/expressions.h"

#include <cmath>

namespace ClipKit::Internal {

QStringList Expressions::namesOf(const Model &model)
{
    QStringList names;
    for (const Model::Expression &expression : model.parts().expressions)
        names.append(expression.name);
    for (const Rig::Node &node : model.rig().nodes()) {
        for (const Rig::MorphTarget &target : node.morphTargets)
            names.append(target.name);
    }
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

const float *Expressions::find(const Model &model, const QString &name)
{
    if (const auto known = m_entries.find(name); known != m_entries.end())
        return &known->second.weight;
    const QList<Model::Expression> &all = model.parts().expressions;
    const auto own = std::ranges::find(all, name, &Model::Expression::name);
    Entry entry{own == all.end() ? Model::Expression() : *own, own == all.end()};
    for (int node = 0; entry.isPlain && node < model.rig().nodeCount(); ++node) {
        const QList<Rig::MorphTarget> &targets = model.rig().nodes()[node].morphTargets;
        for (int target = 0; target < targets.size(); ++target) {
            if (targets[target].name == name)
                entry.expression.morphs.append({node, target});
        }
    }
    if (name.isEmpty() || (entry.isPlain && entry.expression.morphs.isEmpty()))
        return nullptr;
    m_hasLooks = m_hasLooks || !entry.expression.looks.isEmpty();
    return &m_entries.emplace(name, entry).first->second.weight;
}

void Expressions::set(const Model &model, const QString &name, float weight)
{
    if (!find(model, name))
        return;
    m_entries[name].weight = std::isfinite(weight) ? weight : 0;
    applyRules();
}

bool Expressions::setGazed(const Model &model, const QString &name, float weight)
{
    if ((weight == 0 && !m_entries.contains(name)) || !std::isfinite(weight) || !find(model, name)
        || std::exchange(m_entries[name].gazed, weight) == weight)
        return false;
    applyRules();
    return true;
}

void Expressions::applyRules()
{
    using enum Model::Expression::Override;
    std::array<float, 4> suppressed{};
    for (auto &[key, entry] : m_entries) {
        const float weight = entry.weight + entry.gazed;
        entry.shown = entry.isPlain     ? weight
            : entry.expression.isBinary ? float(weight > 0.5F)
                                        : std::clamp(weight, 0.0F, 1.0F);
        for (size_t group = 0; group < entry.expression.overrides.size(); ++group) {
            const auto how = entry.expression.overrides[group];
            if (how != None && group != entry.expression.group)
                suppressed[group] += how == Block ? std::ceil(entry.shown) : entry.shown;
        }
    }
    for (auto &[key, entry] : m_entries) {
        const float share = std::min(suppressed[entry.expression.group], 1.0F);
        entry.shown *= 1 - (entry.expression.isBinary ? std::ceil(share) : share);
    }
}

void Expressions::applyTo(Pose &pose) const
{
    for (const auto &[name, entry] : m_entries) {
        for (const auto &[node, target, weight] : entry.expression.morphs) {
            // A plain one leads from what is animated to the full weight; VRM's add up.
            float &shown = pose.weights(node)[size_t(target)];
            shown += entry.shown * (entry.isPlain ? 1 - shown : weight);
        }
    }
}

void Expressions::applyTo(Model::Material &material, int index, const Model &model) const
{
    for (const auto &[name, entry] : m_entries) {
        const auto shift = [share = entry.shown](auto &value, const auto &goal, const auto &rest) {
            value += share * (goal.value_or(rest) - rest);
        };
        for (const Model::Expression::Look &look : entry.expression.looks) {
            if (look.material != index)
                continue;
            const Model::Material &rest = model.parts().materials[index];
            shift(material.baseColor, look.baseColor, rest.baseColor);
            shift(material.emissive, look.emissive, rest.emissive);
            for (size_t map = 0; map < rest.textures.size(); ++map) {
                shift(material.textures[map].offset, look.offset, rest.textures[map].offset);
                shift(material.textures[map].scale, look.scale, rest.textures[map].scale);
            }
        }
    }
}

} // namespace ClipKit::Internal
