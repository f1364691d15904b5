#pragma once

#include "tools/clipkit/arguments.h"

namespace ClipKit::Cli {

// Each throws a Failure unless it is done.
void info(const Arguments &arguments);
void sample(const Arguments &arguments);
void convert(const Arguments &arguments);
void plot(const Arguments &arguments);
void check(const Arguments &arguments);

} // namespace ClipKit::Cli
