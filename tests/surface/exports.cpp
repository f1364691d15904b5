#include "surface/exports.h"

#include "install/user.h"

namespace Testing {

QString Export::name() const
{
    return captures(symbol, R"(^(?:[a-z -]+ (?:for|to) |void )?([^(]+))").value(0);
}

QList<Export> exportsOf(const QString &library)
{
    // Not the compiler's own: LLVM's nm leaves a name with a version tag mangled.
    const Outcome listed = runAsUser({"nm", "--dynamic", "--demangle", "--defined-only", library});
    if (!listed.succeeded)
        QTest::qFail(qPrintable(listed.output), __FILE__, __LINE__);
    QList<Export> exports;
    // The tags themselves are listed too, as absolute symbols.
    for (const QString &line : captures(listed.output, "^[0-9a-f]+ ([^A] .*)"))
        exports.append({line.section("@@", 0, 0).mid(2), line.section("@@", 1), line[0] == 'T'});
    return exports;
}

} // namespace Testing
