#pragma once

#include "formats/gltf/gltfdocument.h"

#include <QtCore/QJsonArray>

namespace ClipKit::Internal {

/// Makes one self-contained glTF file, from nothing or from a model without its animations.
///
/// It edits the JSON itself and renumbers nothing, so extensions that we have never heard of stay
/// intact. New data goes at the end of the first buffer.
class GltfBuilder
{
public:
    GltfBuilder();
    /// The model must outlive the builder. `folder` is where the new file will be.
    GltfBuilder(GltfDocument &model, const QDir &folder);

    /// Adds an item to a top-level list such as "nodes", and returns its index.
    int append(const QString &list, const QJsonObject &item);
    void replace(const QString &list, int index, const QJsonObject &item);
    void set(const QString &name, const QJsonValue &value) { m_json.insert(name, value); }

    /// With the bounds that glTF wants for times and positions. Equal data is stored once.
    int addBounded(const QList<float> &numbers, qsizetype width);
    int addAccessor(const QList<float> &numbers, qsizetype width, QJsonObject accessor = {});
    /// The index, in the new file, of one of the model's animation accessors.
    int keepAccessor(int index);

    QByteArray finish(ClipFormat format);

private:
    QJsonArray &editedList(const QString &list);
    void loadBuffers();
    void rebaseImages(const QDir &folder);
    void reclaimAnimationData();

    GltfDocument *m_model = nullptr;
    QJsonObject m_json;
    QHash<QString, QJsonArray> m_lists; // those of m_json that are being edited
    QByteArray m_data;
    qsizetype m_firstReclaimed = 0;
    QHash<int, int> m_moved;
    QHash<std::pair<QList<float>, qsizetype>, int> m_bounded;
};

} // namespace ClipKit::Internal
