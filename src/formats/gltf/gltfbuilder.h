#pragma once

#include "formats/gltf/gltfdocument.h"

#include <QtCore/QJsonArray>

#include <map>

namespace ClipKit::Internal {

/// Makes one self-contained glTF file, from nothing or from a model without its animations.
///
/// It edits the JSON itself and renumbers only animation data, so extensions that we have never
/// heard of stay intact. What the model's animations no longer use is taken out at the end.
class GltfBuilder
{
public:
    GltfBuilder();
    /// The model must outlive the builder. `folder` is where the new file will be.
    GltfBuilder(GltfDocument &model, const QDir &folder);

    /// A top-level list such as "nodes".
    QJsonArray &list(const QString &name);
    /// Returns the item's index.
    int append(const QString &list, const QJsonObject &item);
    void set(const QString &name, const QJsonValue &value) { m_json.insert(name, value); }
    void useExtension(const QString &name);

    // These return an accessor. Equal data is stored once.
    int addTimes(const QList<float> &times);
    int addValues(const QList<float> &numbers, qsizetype width);
    int addBooleans(const QList<float> &numbers);
    int addMatrices(const QList<QMatrix4x4> &matrices);
    /// The position of one vertex.
    int addOrigin();

    /// `origin` is that of the Writing.
    QByteArray finish(ClipFormat format, const QString &origin);

private:
    void joinBuffers();
    void rebaseImages(const QDir &folder);
    void embedImages();
    void setOrigin(const QString &origin);
    /// Appends them to the buffer, and tells the view where.
    QJsonObject withBytes(QJsonObject view, const QByteArray &bytes);
    int addView(const QByteArray &bytes);
    int addAnimationData(QJsonObject accessor, const QByteArray &bytes);

    // In gltfpacking.cpp.
    void packAnimationData();
    void shrinkView(int index, const QList<int> &accessors);
    void dropUnusedBytes();

    GltfDocument *m_model = nullptr;
    QJsonObject m_json;
    std::map<QString, QJsonArray> m_lists; // taken out of m_json
    QByteArray m_data;
    /// All new animation data is in one view, which costs least JSON.
    QByteArray m_animationData;
    int m_animationView = -1;
    QHash<QByteArray, int> m_accessorsByContent;
    int m_origin = -1;
};

/// Lets `edit` change each object that names a range of a buffer: a view, or one of its extensions.
void forEachRange(QJsonArray &views, const std::function<void(QJsonObject &range)> &edit);

} // namespace ClipKit::Internal
