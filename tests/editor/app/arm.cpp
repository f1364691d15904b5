#include "editor/app/arm.h"

#include "formats/files.h"

#include <QtCore/QBuffer>
#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QtEndian>
#include <QtGui/QImage>

namespace Testing {
namespace {

class GlbParts
{
public:
    int addView(const QByteArray &bytes)
    {
        m_views.append(QJsonObject{
            {"buffer", 0}, {"byteOffset", m_binary.size()}, {"byteLength", bytes.size()}});
        m_binary = padded(m_binary + bytes, '\0');
        return int(m_views.size()) - 1;
    }

    template<typename Number>
    int addAccessor(const QList<Number> &numbers, int width)
    {
        const QByteArray bytes(reinterpret_cast<const char *>(numbers.constData()),
                               numbers.size() * qsizetype(sizeof(Number)));
        const QString type = width == 1 ? "SCALAR"
            : width == 16               ? "MAT4"
                                        : QString("VEC%1").arg(width);
        m_accessors.append(QJsonObject{{"bufferView", addView(bytes)},
                                       {"componentType", std::is_integral_v<Number> ? 5123 : 5126},
                                       {"count", numbers.size() / width},
                                       {"type", type}});
        return int(m_accessors.size()) - 1;
    }

    QByteArray finish(QJsonObject json) const
    {
        json["asset"] = QJsonObject{{"version", "2.0"}};
        json["accessors"] = m_accessors;
        json["bufferViews"] = m_views;
        json["buffers"] = QJsonArray{QJsonObject{{"byteLength", m_binary.size()}}};
        const QByteArray text = padded(QJsonDocument(json).toJson(QJsonDocument::Compact), ' ');
        const QByteArray chunks = word(text.size()) + "JSON" + text + word(m_binary.size())
            + QByteArray("BIN\0", 4) + m_binary;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    static QByteArray padded(const QByteArray &bytes, char filler)
    {
        return bytes.leftJustified((bytes.size() + 3) / 4 * 4, filler);
    }

    static QByteArray word(qsizetype number)
    {
        QByteArray bytes(4, '\0');
        qToLittleEndian(quint32(number), bytes.data());
        return bytes;
    }

    QByteArray m_binary;
    QJsonArray m_views;
    QJsonArray m_accessors;
};

QJsonArray jsonOf(const QQuaternion &turn)
{
    return {turn.x(), turn.y(), turn.z(), turn.scalar()};
}

QByteArray redAndBluePicture()
{
    QImage image(1, 2, QImage::Format_RGB32);
    image.setPixelColor(0, 0, Qt::red);
    image.setPixelColor(0, 1, Qt::blue);
    QBuffer png;
    image.scaled(8, 64).save(&png, "PNG");
    return png.data();
}

/// A ring of four vertices at each joint, which follows that joint alone.
QJsonObject tubeOf(const Arm &arm, GlbParts &parts)
{
    QList<float> positions;
    QList<float> swelling;
    QList<float> texturePoints;
    QList<float> weights;
    QList<quint16> joints;
    QList<quint16> indices;
    for (quint16 vertex = 0; vertex < 12; ++vertex) {
        const auto joint = Arm::Node(vertex / 4);
        const int corner = vertex % 4;
        const QVector3D outward =
            Arm::HalfWidth * QVector3D(corner < 2 ? 1 : -1, 0, corner % 3 == 0 ? 1 : -1);
        const QVector3D point = arm.worldOf(joint).map(outward);
        const QVector3D swell =
            joint == Arm::Elbow ? arm.worldOf(joint).mapVector(outward) : QVector3D();
        positions << point.x() << point.y() << point.z();
        swelling << swell.x() << swell.y() << swell.z();
        texturePoints << 0.5F << 0.1F + 0.4F * float(joint);
        joints << joint << 0 << 0 << 0;
        weights << 1 << 0 << 0 << 0;
        const auto next = quint16(vertex - corner + (corner + 1) % 4);
        if (joint != Arm::Wrist)
            indices << vertex << next << next + 4 << vertex << next + 4 << vertex + 4;
    }
    return {{"attributes",
             QJsonObject{{"POSITION", parts.addAccessor(positions, 3)},
                         {"TEXCOORD_0", parts.addAccessor(texturePoints, 2)},
                         {"JOINTS_0", parts.addAccessor(joints, 4)},
                         {"WEIGHTS_0", parts.addAccessor(weights, 4)}}},
            {"targets", QJsonArray{QJsonObject{{"POSITION", parts.addAccessor(swelling, 3)}}}},
            {"indices", parts.addAccessor(indices, 1)},
            {"material", 0}};
}

} // namespace

QMatrix4x4 Arm::worldOf(Node joint, float lift) const
{
    QMatrix4x4 world;
    world.translate(0, lift, 0);
    world.rotate(shoulderRotation);
    world.scale(shoulderScale);
    if (joint >= Elbow) {
        world.translate(0, 1, 0);
        world.rotate(elbowRotation);
    }
    if (joint >= Wrist)
        world.translate(0, 1, 0);
    return world;
}

QString Arm::write(const QString &path) const
{
    QJsonObject json = QJsonDocument::fromJson(R"({
        "scene": 0, "scenes": [{"nodes": [0, 3]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}]})")
                           .object();
    const QJsonArray up{0, 1, 0};
    json["nodes"] = QJsonArray{
        QJsonObject{{"name", "Shoulder"},
                    {"children", QJsonArray{Elbow}},
                    {"rotation", jsonOf(shoulderRotation)},
                    {"scale", QJsonArray{shoulderScale.x(), shoulderScale.y(), shoulderScale.z()}}},
        QJsonObject{{"name", "Elbow"},
                    {"children", QJsonArray{Wrist}},
                    {"rotation", jsonOf(elbowRotation)},
                    {"translation", up}},
        QJsonObject{{"name", "Wrist"}, {"translation", up}},
        QJsonObject{{"name", "Sleeve"}, {"mesh", 0}, {"skin", 0}}};

    GlbParts parts;
    json["meshes"] = QJsonArray{QJsonObject{{"primitives", QJsonArray{tubeOf(*this, parts)}}}};
    json["images"] = QJsonArray{
        QJsonObject{{"bufferView", parts.addView(redAndBluePicture())}, {"mimeType", "image/png"}}};
    QList<float> inverses;
    for (const Node joint : {Shoulder, Elbow, Wrist}) {
        const QMatrix4x4 inverse = worldOf(joint).inverted();
        std::copy_n(inverse.constData(), 16, std::back_inserter(inverses));
    }
    json["skins"] =
        QJsonArray{QJsonObject{{"joints", QJsonArray{Shoulder, Elbow, Wrist}},
                               {"inverseBindMatrices", parts.addAccessor(inverses, 16)}}};

    const int times = parts.addAccessor<float>({0, 1}, 1);
    const auto animation = [times](const char *name, Node node, const char *what, int values) {
        const QJsonObject target{{"node", node}, {"path", what}};
        return QJsonObject{
            {"name", name},
            {"samplers", QJsonArray{QJsonObject{{"input", times}, {"output", values}}}},
            {"channels", QJsonArray{QJsonObject{{"sampler", 0}, {"target", target}}}}};
    };
    json["animations"] = QJsonArray{
        animation("Lift", Shoulder, "translation", parts.addAccessor<float>({0, 0, 0, 0, 1, 0}, 3)),
        animation("Swell", Sleeve, "weights", parts.addAccessor<float>({0, 1}, 1))};
    return writeFile(path, parts.finish(json));
}

QMap<QString, QByteArray> meshBytesOf(const QString &glbPath)
{
    const QByteArray glb = readFile(glbPath);
    const QJsonObject json = gltfJsonOf(glb);
    const QByteArray binary = glb.mid(28 + qFromLittleEndian<quint32>(glb.constData() + 12));
    const auto viewOf = [&](const QJsonValue &user) {
        const QJsonValue view = json["bufferViews"][user["bufferView"].toInt(-1)];
        return binary.mid(view["byteOffset"].toInt(), view["byteLength"].toInt())
            .mid(user["byteOffset"].toInt());
    };
    const QJsonValue primitive = json["meshes"][0]["primitives"][0];
    QJsonObject accessors = primitive["attributes"].toObject();
    accessors["indices"] = primitive["indices"];
    accessors["target"] = primitive["targets"][0]["POSITION"];
    accessors["inverses"] = json["skins"][0]["inverseBindMatrices"];

    QMap<QString, QByteArray> bytes{{"image", viewOf(json["images"][0])}};
    for (const QString &name : accessors.keys())
        bytes[name] = viewOf(json["accessors"][accessors[name].toInt(-1)]);
    return bytes;
}

} // namespace Testing
