#include "ClipKit/player/mixelements.h"

#include <QtQml/QJSEngine>

namespace ClipKit::Qml {

void FootPlacementElement::setFunction(const QJSValue &function)
{
    if (function.strictlyEquals(m_function))
        return;
    m_function = function;
    if (!function.isCallable()) {
        if (!function.isUndefined() && !function.isNull())
            warn("ground must be a function from a point to a height, but is "
                 + function.toString());
        return setGround({});
    }
    setGround([this](QVector3D point) {
        QJSEngine *engine = qjsEngine(this);
        const QJSValue height =
            engine ? m_function.call({engine->toScriptValue(point)}) : QJSValue();
        if (height.isError())
            warnOfGround("ground has failed: " + height.toString());
        return height.isNumber() ? height.toNumber() : qQNaN();
    });
}

} // namespace ClipKit::Qml
