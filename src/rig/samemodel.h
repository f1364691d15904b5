#pragma once

#include "rig/model.h"

namespace ClipKit::Internal {

/// A model among the inputs of sharedWork(), where only its copies count as equal.
struct SameModel
{
    Model model;

    bool operator==(const SameModel &other) const { return model.isSharedWith(other.model); }
};

} // namespace ClipKit::Internal
