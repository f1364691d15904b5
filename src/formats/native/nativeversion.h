#pragma once

namespace ClipKit::Internal {

/// Goes up only for a change that an older reader would get wrong. Each version keeps a fixture.
constexpr int NativeVersion = 3;

} // namespace ClipKit::Internal
