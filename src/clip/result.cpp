#include "clip/result.h"

#include <QtCore/QDebug>
#include <QtCore/QStringList>

#include <algorithm>

namespace ClipKit {

bool hasErrors(const Diagnostics &diagnostics)
{
    return std::any_of(diagnostics.begin(), diagnostics.end(), std::mem_fn(&Diagnostic::isError));
}

QString errorString(const Diagnostics &diagnostics)
{
    QStringList lines;
    for (const Diagnostic &diagnostic : diagnostics) {
        if (diagnostic.isError())
            lines.append(diagnostic.message);
    }
    return lines.join(u'\n');
}

QDebug operator<<(QDebug debug, const Diagnostic &diagnostic)
{
    const QDebugStateSaver saver(debug);
    return debug.noquote() << (diagnostic.isError() ? "error:" : "warning:") << diagnostic.message;
}

} // namespace ClipKit
