#include "rig/retarget/linearmap.h"

#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/typedkeys.h"

#include <numeric>

namespace ClipKit::Internal {
namespace {

using KeyLists = QList<QList<KeyFrame>>;

KeyFrame mappedKey(KeyFrame key, double factor, double offset)
{
    const auto moved = [=](QVector2D point) {
        return QVector2D(point.x(), float(point.y() * factor + offset));
    };
    key.setValue(key.value() * factor + offset);
    if (const auto handle = key.leftHandle())
        key.setLeftHandle(moved(*handle));
    if (const auto handle = key.rightHandle())
        key.setRightHandle(moved(*handle));
    if (const auto slope = key.inTangent(); slope && std::isfinite(*slope))
        key.setInTangent(*slope * factor);
    if (const auto slope = key.outTangent(); slope && std::isfinite(*slope))
        key.setOutTangent(*slope * factor);
    return key;
}

/// Where each component comes from one other, as between most twins, even handles stay automatic.
std::optional<KeyLists> reorderedKeys(const Channel &channel, const LinearMap &map)
{
    constexpr double Rounding = 3e-6;
    KeyLists lists;
    for (size_t row = 0; row < size_t(channel.components().size()); ++row) {
        const auto &factors = map.rows[row];
        const auto size = [](double factor) { return std::abs(factor); };
        const auto largest = std::ranges::max_element(factors, {}, size);
        if (std::ranges::count_if(factors,
                                  [=](double f) { return size(f) > Rounding * size(*largest); })
            != 1)
            return {};
        const double factor =
            size(size(*largest) - 1) < Rounding ? std::copysign(1, *largest) : *largest;
        QList<KeyFrame> &keys =
            lists.emplace_back(channel.components()[largest - factors.begin()].keyFrames());
        for (KeyFrame &key : keys)
            key = mappedKey(key, factor, map.offset[row]);
    }
    return lists;
}

/// With explicit tangents wherever there is a Bezier.
KeyLists explicitKeysOf(const Channel &shared, double tolerance)
{
    KeyLists lists;
    QList<double> times;
    bool isCurved = false;
    for (const ChannelComponent &component : shared.components())
        lists.append(component.keyFrames());
    for (const KeyFrame &key : std::as_const(lists.first())) {
        times.append(key.time());
        isCurved |= key.interpolation().value_or(shared.interpolation()) == Interpolation::Bezier;
    }
    return isCurved ? alignedKeys(tracksOf(shared), times.first(), times.last(), times, tolerance)
                    : lists;
}

} // namespace

Numbers LinearMap::turned(const Numbers &numbers) const
{
    Numbers result;
    for (size_t row = 0; row < size_t(numbers.size()); ++row)
        result.append(std::inner_product(numbers.begin(), numbers.end(), rows[row].begin(), 0.0));
    return result;
}

Numbers LinearMap::operator()(const Numbers &numbers) const
{
    Numbers result = turned(numbers);
    std::transform(result.begin(), result.end(), offset.begin(), result.begin(), std::plus());
    return result;
}

std::optional<Channel> mappedChannel(const Channel &channel, const LinearMap &map,
                                     Tolerance tolerance, double length)
{
    if (const auto keys = reorderedKeys(channel, map))
        return withKeys(channel, *keys);
    const Result<Channel> shared = withSharedKeyTimes(channel, tolerance, length);
    KeyLists lists =
        shared ? explicitKeysOf(*shared, absoluteTolerance(channel, tolerance) / 2) : KeyLists();
    if (lists.isEmpty())
        return {};
    for (qsizetype i = 0; i < lists.first().size(); ++i) {
        const KeyFrame lead = lists.first()[i];
        Numbers values;
        Numbers ins;
        Numbers outs;
        for (const QList<KeyFrame> &keys : std::as_const(lists)) {
            if (keys[i].inWeight() != lead.inWeight() || keys[i].outWeight() != lead.outWeight())
                return {};
            values.append(keys[i].value());
            ins.append(keys[i].inTangent().value_or(0));
            outs.append(keys[i].outTangent().value_or(0));
        }
        values = map(values);
        ins = map.turned(ins);
        outs = map.turned(outs);
        for (qsizetype c = 0; c < lists.size(); ++c) {
            KeyFrame &key = lists[c][i];
            key.setValue(values[c]);
            if (key.inTangent() && std::isfinite(ins[c]))
                key.setInTangent(ins[c]);
            if (key.outTangent() && std::isfinite(outs[c]))
                key.setOutTangent(outs[c]);
        }
    }
    return withKeys(*shared, lists);
}

} // namespace ClipKit::Internal
