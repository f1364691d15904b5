#pragma once

#include <ClipKit/AnimationClip>

#include <QtCore/QByteArray>

#include <functional>

namespace ClipKit {

enum class ClipFormat : quint8 {
    Native,   ///< .clipkit
    Qt3DJson, ///< .json
    Gltf,     ///< .gltf
    Glb,      ///< .glb and .vrm
    Unity,    ///< .anim, which is only read
    Qml,      ///< .qml, which is only written: reading one means running it
    Bvh,      ///< .bvh
    Csv,      ///< .csv and .tsv, which are only read
    Vrma,     ///< .vrma, which is a humanoid's motion and never has the model
    Packed,   ///< .clippack, which holds clips within their tolerance
};

/// A node of a glTF model.
struct ModelNode
{
    /// As in the file, where it may be missing or repeated.
    QString name;
    /// What Channel::node() is for this node. No two nodes of a model have the same.
    QString channelNode;

    bool operator==(const ModelNode &) const = default;
};

/// What a file holds.
struct CLIPKIT_FORMATS_EXPORT ClipFile
{
    QList<AnimationClip> clips;
    /// The glTF model that the clips are for, or empty. Absolute after reading; a glTF file is its
    /// own model.
    QString modelPath = {};
    /// By glTF node index. Only reading a glTF file fills it in, and writing ignores it.
    QList<ModelNode> nodes = {};
    /// Why an animation of a glTF file could not be read, by its index. Its clip has only its name,
    /// so that the others keep their indices. Asking for it below is an error.
    QMap<qsizetype, QString> unreadable = {};

    /// The first clip of this name. The error lists the names that there are.
    Result<AnimationClip> clipNamed(const QString &name) const;
    Result<AnimationClip> clipAt(qsizetype index) const;

    bool operator==(const ClipFile &) const = default;
};

/// Told from time to time how much of the work is done, from 0 to 1.
using ProgressFunction = std::function<void(double fraction)>;

struct ReadOptions
{
    /// Lets glTF buffers be files outside the model's folder. No network is ever used.
    bool allowOutsideBuffers = false;
    /// In bytes, for a file and its buffers together.
    qint64 maximumFileSize = qint64(1) << 30;
    /// Summed over all components of all clips.
    qsizetype maximumKeyCount = 50'000'000;
    ProgressFunction progress = {};
    /// For the clip of a table, whose values a key must be able to hold within it.
    Tolerance tolerance = {};
    /// The heading of a table's time, or its column's number from 1. Empty, the headings say.
    QString timeColumn = {};
    /// "s", "ms", "us", "ns", "min", "h", "d", or a rate such as "30fps". Empty, the heading says.
    QString timeUnit = {};
};

/// When a file that is there already is written over.
enum class Replacing : quint8 { IfNothingIsLost, Always };

struct WriteOptions
{
    /// glTF: if there is a modelPath, write that model with the clips as its animations.
    /// .clippack: keep an absolute tolerance for that model's vertices too.
    bool includeModel = true;
    /// glTF: no CUBICSPLINE at all, even in the model's unchanged animations.
    bool linearOnly = false;
    /// QML: make the root ClipKit.Qt3D's AnimationClip, not a Clip.
    bool qt3dRoot = false;
    /// For reading the model.
    ReadOptions model = {};
    ProgressFunction progress = {};
    /// glTF: write new and changed curves as CUBICSPLINE, whose tangents many importers ignore.
    bool cubic = false;
    Replacing replacing = Replacing::IfNothingIsLost;
};

/// By the extension, in either case.
CLIPKIT_FORMATS_EXPORT std::optional<ClipFormat> clipFormatOf(const QString &path);

/// Reads a file or a resource. The clips are valid, and every message starts with the path.
CLIPKIT_FORMATS_EXPORT Result<ClipFile> readClipFile(const QString &path,
                                                     const ReadOptions &options = {});

/// Replaces the file in one step, or with errors leaves it as it was. By default it is an error
/// that something of the old file would be lost. The warnings say what was approximated or dropped.
[[nodiscard]] CLIPKIT_FORMATS_EXPORT Diagnostics writeClipFile(const QString &path,
                                                               const ClipFile &file,
                                                               const WriteOptions &options = {});

/// The same in memory. `path` is where the data counts as being, for messages and for relative
/// references. Without one, no other file is read for a glTF buffer.
CLIPKIT_FORMATS_EXPORT Result<ClipFile> readClipData(const QByteArray &data, ClipFormat format,
                                                     const QString &path = {},
                                                     const ReadOptions &options = {});
CLIPKIT_FORMATS_EXPORT Result<QByteArray> writeClipData(const ClipFile &file, ClipFormat format,
                                                        const QString &path = {},
                                                        const WriteOptions &options = {});

} // namespace ClipKit
