#include "qt3d/model/textures.h"

#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>
#include <QtCore/QFloat16>

#include <mutex>

namespace ClipKit::Internal {
namespace {

using namespace Qt3DRender;

/// Qt 3D calls it on the render thread, and again whenever it makes its resources anew.
class GeneratedImage : public QAbstractTextureImage
{
public:
    using Make = std::function<QTextureImageDataPtr()>;

    explicit GeneratedImage(Make make) : m_generator(new Generator(std::move(make))) { }

protected:
    QTextureImageDataGeneratorPtr dataGenerator() const override { return m_generator; }

private:
    struct Generator : QTextureImageDataGenerator
    {
        explicit Generator(Make make) : make(std::move(make)) { }
        QTextureImageDataPtr operator()() override { return make(); }
        bool operator==(const QTextureImageDataGenerator &other) const override
        {
            return this == &other;
        }
        qintptr id() const override { return Qt3DCore::functorTypeId<Generator>(); }

        Make make;
    };

    QTextureImageDataGeneratorPtr m_generator;
};

/// From bytes of sRGB to half floats of light.
void decode(QTextureImageData &image)
{
    std::array<std::array<qfloat16, 256>, 2> tables{};
    for (int level = 0; level < 256; ++level) {
        tables[0][size_t(level)] = qfloat16(linearOf(QColor(level, 0, 0)).x());
        tables[1][size_t(level)] = qfloat16(float(level) / 255);
    }
    const QByteArray bytes = image.data();
    QByteArray light(2 * bytes.size(), Qt::Uninitialized);
    auto *parts = reinterpret_cast<qfloat16 *>(light.data());
    for (qsizetype i = 0; i < bytes.size(); ++i)
        parts[i] = tables[i % 4 == 3 ? 1 : 0][quint8(bytes[i])];
    image.setFormat(QOpenGLTexture::RGBA16F);
    image.setPixelType(QOpenGLTexture::Float16);
    image.setData(light, 4 * sizeof(qfloat16));
}

} // namespace

QAbstractTexture *createMapTexture(const Model::Texture &texture, bool isColor,
                                   Qt3DCore::QNode *owner)
{
    constexpr std::array Modes{QTextureWrapMode::Repeat, QTextureWrapMode::ClampToEdge,
                               QTextureWrapMode::MirroredRepeat};
    auto *map = new QTexture2D;
    // A sampler must average light. The RHI renderer's cannot decode sRGB, and on OpenGL ES Qt
    // makes no mipmaps of it.
    map->setFormat(isColor ? QAbstractTexture::RGBA16F : QAbstractTexture::RGBA8_UNorm);
    map->setSize(texture.image.width(), texture.image.height());
    map->addTextureImage(new GeneratedImage([image = texture.image, isColor] {
        auto data = QTextureImageDataPtr::create();
        data->setImage(image);
        if (isColor)
            decode(*data);
        return data;
    }));
    map->wrapMode()->setX(Modes[size_t(texture.wrap[0])]);
    map->wrapMode()->setY(Modes[size_t(texture.wrap[1])]);
    map->setGenerateMipMaps(true);
    map->setMinificationFilter(QAbstractTexture::LinearMipMapLinear);
    map->setMagnificationFilter(texture.smooth ? QAbstractTexture::Linear
                                               : QAbstractTexture::Nearest);
    // The RHI renderer uses mipmaps only if this filter names them, which OpenGL would refuse.
    QObject::connect(
        map, &QAbstractTexture::handleTypeChanged, map,
        [map, smooth = texture.smooth](QAbstractTexture::HandleType type) {
            if (type == QAbstractTexture::RHITextureId) {
                map->setMagnificationFilter(smooth ? QAbstractTexture::LinearMipMapLinear
                                                   : QAbstractTexture::NearestMipMapLinear);
            }
        },
        Qt::QueuedConnection);
    map->setParent(owner);
    return map;
}

QAbstractTexture *createBlankCube(Qt3DCore::QNode *owner)
{
    auto *cube = new QTextureCubeMap;
    cube->setFormat(QAbstractTexture::RGBA8_UNorm);
    cube->setParent(owner);
    return cube;
}

/// What was last sent.
class DataTexture::Content
{
public:
    explicit Content(QSize size) : m_size(size) { }

    void set(const QByteArray &bytes)
    {
        const std::scoped_lock lock(m_mutex);
        m_bytes = bytes;
    }

    QTextureImageDataPtr image(const std::function<void()> &taken = {})
    {
        QTextureImageDataPtr data(new QTextureImageData, [taken](QTextureImageData *unused) {
            delete unused;
            if (taken)
                taken();
        });
        data->setTarget(QOpenGLTexture::Target2D);
        data->setFormat(QOpenGLTexture::RGBA32F);
        data->setPixelFormat(QOpenGLTexture::RGBA);
        data->setPixelType(QOpenGLTexture::Float32);
        data->setWidth(m_size.width());
        data->setHeight(m_size.height());
        data->setDepth(1);
        data->setLayers(1);
        data->setFaces(1);
        data->setMipLevels(1);
        const std::scoped_lock lock(m_mutex);
        data->setData(m_bytes, sizeof(QVector4D));
        return data;
    }

private:
    QSize m_size;
    std::mutex m_mutex;
    QByteArray m_bytes;
};

DataTexture::DataTexture(qsizetype texelCount, Qt3DCore::QNode *owner)
    : DataTexture(QByteArray(), texelCount, owner)
{
}

DataTexture::DataTexture(QByteArray texels, qsizetype texelCount, Qt3DCore::QNode *owner)
    : m_bytes(std::move(texels))
{
    const QSize size = dataTextureSize(texelCount);
    m_bytes.append(qsizetype(sizeof(QVector4D)) * size.width() * size.height() - m_bytes.size(), 0);
    m_content = std::make_shared<Content>(size);
    m_content->set(m_bytes);
    setFormat(RGBA32F);
    setSize(size.width(), size.height());
    addTextureImage(new GeneratedImage([content = m_content] { return content->image(); }));
    setParent(owner);
}

void DataTexture::send(const std::function<void()> &taken)
{
    // Always the whole, since the RHI renderer misplaces a part.
    m_content->set(m_bytes);
    QTextureDataUpdate update;
    update.setData(m_content->image(taken));
    updateData(update);
}

} // namespace ClipKit::Internal
