#include "support/qmlscene.h"

#include "support/testing.h"

#include <QtCore/QFileInfo>
#include <QtCore/QLibraryInfo>
#include <QtCore/QRegularExpression>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlExpression>

namespace Testing {

QmlScene::QmlScene(const QString &source)
{
    m_engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&m_engine);
    // Qt 6.7 looks for an inline component in its file, so there has to be one.
    if (source.contains(QRegularExpression(R"(\bcomponent \w+:)"))) {
        QFile file(m_folder.emplace().filePath("scene.qml"));
        if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            file.write(source.toUtf8());
        component.loadUrl(QUrl::fromLocalFile(file.fileName()));
    } else {
        component.setData(source.toUtf8(), QUrl::fromLocalFile(fixturePath("scene.qml")));
    }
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

QString timelineImport()
{
    static const bool isThere = QFileInfo::exists(QLibraryInfo::path(QLibraryInfo::QmlImportsPath)
                                                  + "/QtQuick/Timeline/qmldir");
    return isThere ? "import QtQuick.Timeline;" : "";
}

} // namespace Testing
