#include "tools/editor/rig/posefields.h"

#include "editor/clipdocument.h"
#include "editor/numbertext.h"

namespace ClipKit::EditorApp {

PoseFields::PoseFields(PosedModel &rig) : m_rig(rig)
{
    connect(&rig, &PosedModel::poseChanged, this, &PoseFields::textsChanged);
    connect(&rig.document(), &ClipDocument::eulerAnglesChanged, this, &PoseFields::textsChanged);
    connect(&rig.document(), &ClipDocument::historyChanged, this, &PoseFields::textsChanged);
    connect(&rig, &PosedModel::selectedChanged, this, &PoseFields::textsChanged);
    connect(&rig, &PosedModel::selectedChanged, this, &PoseFields::weightNamesChanged);
}

QList<double> PoseFields::numbersOf(int node) const
{
    if (node < 0)
        return {};
    const NodePose pose = m_rig.poseOf(node);
    const Editing::Angles angles = m_rig.anglesOf(node);
    const auto &[place, rotation, scale] = pose.local;
    return QList<double>{place.x(), place.y(), place.z(), angles[0], angles[1],
                         angles[2], scale.x(), scale.y(), scale.z()}
    + pose.weights;
}

QStringList PoseFields::texts() const
{
    QStringList list;
    for (const double number : numbersOf(m_rig.selected())) {
        // What rounding leaves of a zero would show as -1.2e-07.
        list.append(Editing::displayText(std::round(number * 1e4) / 1e4));
    }
    return list;
}

QStringList PoseFields::weightNames() const
{
    QStringList names;
    const Rig::Node node = m_rig.model().rig().nodes().value(m_rig.selected());
    for (const Rig::MorphTarget &target : node.morphTargets)
        names.append(target.name.isEmpty() ? tr("Weight %1").arg(names.size()) : target.name);
    return names;
}

void PoseFields::enter(int field, const QString &text)
{
    const std::optional<double> typed = Editing::typedNumber(text);
    if (!typed) {
        m_rig.document().fail(tr("\"%1\" is not a number.").arg(text));
        return;
    }
    const auto part = Part(std::min(field / 3, int(Part::Weights)));
    QList<PoseChange> changes;
    // Other nodes' weights are those of other morphs.
    for (const int node : part == Part::Weights ? QList{m_rig.selected()} : m_rig.selection()) {
        QList<double> list = numbersOf(node);
        if (field < 0 || field >= list.size())
            continue;
        list[field] = *typed;
        const auto vectorAt = [&list](int first) {
            return QVector3D(float(list[first]), float(list[first + 1]), float(list[first + 2]));
        };
        const Editing::Angles angles{list[3], list[4], list[5]};
        const QQuaternion rotation = Editing::rotationOf(angles).toQuaternion();
        changes.append({node,
                        part,
                        {{vectorAt(0), rotation, vectorAt(6)},
                         list.sliced(9),
                         angles,
                         field - 3 * int(part)}});
    }
    if (!changes.isEmpty())
        m_rig.key(tr("Set Key"), changes);
}

} // namespace ClipKit::EditorApp
