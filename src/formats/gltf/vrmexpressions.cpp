#include "formats/gltf/vrmexpressions.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonObject>

namespace ClipKit::Internal {
namespace {

using Expression = Model::Expression;

QVector4D vrmNumbers(const QJsonValue &list, QVector4D numbers)
{
    for (int i = 0; i < 4; ++i)
        numbers[i] = float(list[i].toDouble(numbers[i]));
    return numbers;
}

Expression ofVrm1(const QString &name, const QJsonValue &json)
{
    Expression expression{.name = name, .isBinary = json[u"isBinary"].toBool()};
    for (const QJsonValue bind : json[u"morphTargetBinds"].toArray()) {
        expression.morphs.append(
            {bind[u"node"].toInt(-1), bind[u"index"].toInt(-1), float(bind[u"weight"].toDouble())});
    }
    for (const QJsonValue bind : json[u"materialColorBinds"].toArray()) {
        const int material = bind[u"material"].toInt(-1);
        const QVector4D color = vrmNumbers(bind[u"targetValue"], {0, 0, 0, 1});
        if (bind[u"type"] == "color")
            expression.looks.append({.material = material, .baseColor = color});
        else if (bind[u"type"] == "emissionColor")
            expression.looks.append({.material = material, .emissive = color.toVector3D()});
    }
    for (const QJsonValue bind : json[u"textureTransformBinds"].toArray()) {
        expression.looks.append({.material = bind[u"material"].toInt(-1),
                                 .offset = vrmNumbers(bind[u"offset"], {}).toVector2D(),
                                 .scale = vrmNumbers(bind[u"scale"], {1, 1, 0, 0}).toVector2D()});
    }
    const std::array overrides{json[u"overrideBlink"], json[u"overrideMouth"],
                               json[u"overrideLookAt"]};
    std::ranges::transform(overrides, expression.overrides.begin(), [](const QJsonValue &how) {
        using enum Expression::Override;
        return how == "block" ? Block : how == "blend" ? Blend : None;
    });
    return expression;
}

Expression ofVrm0(const QJsonValue &json, const Model::Parts &parts)
{
    // In pairs, each with VRM 1's name after it.
    static const QStringList presets =
        QStringLiteral("a aa i ih u ou e ee o oh joy happy sorrow sad fun relaxed angry angry "
                       "blink blink blink_l blinkLeft blink_r blinkRight lookup lookUp "
                       "lookdown lookDown lookleft lookLeft lookright lookRight neutral neutral")
            .split(u' ');
    const qsizetype preset = presets.indexOf(json[u"presetName"].toString());
    Expression expression{.name = preset < 0 ? json[u"name"].toString() : presets[preset | 1],
                          .isBinary = json[u"isBinary"].toBool()};
    for (const QJsonValue bind : json[u"binds"].toArray()) {
        for (const Model::Attachment &attachment : parts.attachments) {
            if (attachment.mesh == bind[u"mesh"].toInt(-1)) {
                expression.morphs.append({attachment.node, bind[u"index"].toInt(-1),
                                          float(bind[u"weight"].toDouble() / 100)});
            }
        }
    }
    for (const QJsonValue bind : json[u"materialValues"].toArray()) {
        const int material =
            int(std::ranges::find(parts.materials, bind[u"materialName"].toString(),
                                  &Model::Material::name)
                - parts.materials.begin());
        const QVector4D value = vrmNumbers(bind[u"targetValue"], {0, 0, 0, 1});
        if (bind[u"propertyName"] == "_Color") {
            expression.looks.append({.material = material, .baseColor = value});
        } else if (bind[u"propertyName"] == "_EmissionColor") {
            expression.looks.append({.material = material, .emissive = value.toVector3D()});
        } else if (bind[u"propertyName"] == "_MainTex_ST") { // Unity's v runs upwards
            expression.looks.append({.material = material,
                                     .offset = QVector2D(value.z(), 1 - value.w() - value.y()),
                                     .scale = value.toVector2D()});
        }
    }
    return expression;
}

} // namespace

QList<Expression> vrmExpressionsOf(const QJsonValue &root, const Model::Parts &parts)
{
    QList<Expression> expressions;
    const QJsonValue extensions = root[u"extensions"];
    for (const QStringView kind : {u"preset", u"custom"}) {
        const QJsonObject table = extensions[u"VRMC_vrm"][u"expressions"][kind].toObject();
        for (auto entry = table.begin(); entry != table.end(); ++entry)
            expressions.append(ofVrm1(entry.key(), entry.value()));
    }
    for (const QJsonValue group :
         extensions[u"VRM"][u"blendShapeMaster"][u"blendShapeGroups"].toArray())
        expressions.append(ofVrm0(group, parts));

    static const std::array groups{QStringList{"blink", "blinkLeft", "blinkRight"},
                                   QStringList{"aa", "ih", "ou", "ee", "oh"},
                                   QStringList{"lookUp", "lookDown", "lookLeft", "lookRight"}};
    for (Expression &expression : expressions) {
        const auto has = [&](const QStringList &names) { return names.contains(expression.name); };
        expression.group = Expression::Group(std::ranges::find_if(groups, has) - groups.begin());
        expression.morphs.removeIf([&parts](const Expression::Morph &morph) {
            return morph.target < 0
                || morph.target >= parts.rig.nodes().value(morph.node).morphTargets.size();
        });
        expression.looks.removeIf([&parts](const Expression::Look &look) {
            return look.material < 0 || look.material >= parts.materials.size();
        });
    }
    return expressions;
}

} // namespace ClipKit::Internal
