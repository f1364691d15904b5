#include "support/qmlscene.h"

#include "support/testing.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlExpression>

namespace Testing {

QmlScene::QmlScene(const QString &source)
{
    m_engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&m_engine);
    component.setData(source.toUtf8(), QUrl::fromLocalFile(fixturePath("scene.qml")));
    m_root = component.create();
    m_errors = component.errorString();
}

QVariant QmlScene::run(const QString &script)
{
    if (!m_root) {
        QTest::qFail(qPrintable(m_errors), __FILE__, __LINE__);
        return {};
    }
    QQmlExpression expression(qmlContext(root()), root(), script);
    QVariant result = expression.evaluate();
    if (expression.hasError())
        QTest::qFail(qPrintable(expression.error().toString()), __FILE__, __LINE__);
    return result;
}

} // namespace Testing
