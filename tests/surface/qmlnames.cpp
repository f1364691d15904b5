#include "surface/qmlnames.h"

#include "install/user.h"

#include <QtCore/QDir>

namespace Testing {
namespace {

/// The text of each Component of a .qmltypes file, by its C++ name.
using Components = QMap<QString, QString>;

QString field(const QString &component, const QString &name)
{
    return captures(component, "^        " + name + R"re(: "([^"]+)")re").value(0);
}

QStringList membersOf(const QString &name, const Components &components)
{
    if (!name.startsWith("ClipKit::"))
        return {};
    const QString text = components.value(name);
    QStringList members = captures(text, R"re(^        Property \{\s+name: "(\w+)")re");
    for (const QString &values : captures(text, R"(values: \[([^\]]*)\])"))
        members += captures(values, R"re("(\w+)")re");
    for (const QString &call :
         captures(text, R"re(^        (?:Method|Signal) \{\s+name: "(\w+)")re")) {
        if (!call.endsWith("Changed") && !call.startsWith("_q_"))
            members.append(call + "()");
    }
    return members + membersOf(field(text, "prototype"), components)
        + membersOf(field(text, "extension"), components);
}

/// Of a type that is written in QML: what its root object declares.
QStringList membersOfFile(const QString &path)
{
    const QString source = readFile(path);
    QStringList members =
        captures(source, R"(^    (?:(?:default|readonly|required) )*property \S+ (\w+))");
    for (const QString &call : captures(source, R"(^    (?:function|signal) (\w+))"))
        members.append(call + "()");
    return members;
}

} // namespace

QStringList qmlNames(const QString &importPath)
{
    Components components;
    for (const QString &path : filesBelow(importPath, {"*.qmltypes"})) {
        for (const QString &text :
             captures(readFile(path), R"((?s)^    Component \{\n(.*?)^    \})"))
            components.insert(field(text, "name"), text);
    }

    QStringList names;
    for (const QString module : {"ClipKit", "ClipKit.Editor", "ClipKit.Qt3D"}) {
        const auto add = [&](const QString &type, const QStringList &members) {
            if (type.endsWith("Impl"))
                return;
            names.append(module + ' ' + type);
            for (const QString &member : members) {
                if (!member.startsWith('_'))
                    names.append(module + ' ' + type + '.' + member);
            }
        };
        for (const auto &[name, text] : components.asKeyValueRange()) {
            for (const QString &type : captures(text, '"' + module + R"(/(\w+) \d)"))
                add(type, membersOf(name, components));
        }
        const QDir folder(importPath + '/' + QString(module).replace('.', '/'));
        for (const QString &line : captures(readFile(folder.filePath("qmldir")),
                                            R"(^(?:singleton )?([A-Z]\w* \S+ \S+)$)"))
            add(line.section(' ', 0, 0), membersOfFile(folder.filePath(line.section(' ', 2))));
    }
    return names;
}

} // namespace Testing
