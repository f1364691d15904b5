#pragma once

#include <QtCore/QVarLengthArray>

namespace ClipKit::Internal {

/// A QVarLengthArray that is safe to move into. Qt 6.4's leaks the heap storage that it had.
template<typename T, qsizetype InlineSize>
class SmallList : public QVarLengthArray<T, InlineSize>
{
    using Base = QVarLengthArray<T, InlineSize>;

public:
    using Base::Base;
    SmallList() = default;
    SmallList(const Base &other) : Base(other) { }
    SmallList(const SmallList &) = default;
    SmallList(SmallList &&) noexcept = default;
    ~SmallList() = default;

    SmallList &operator=(const SmallList &) = default;
    SmallList &operator=(SmallList &&other) noexcept
    {
        if (this != &other) {
            const Base freed(std::move(*this));
            Base::operator=(std::move(other));
        }
        return *this;
    }
};

} // namespace ClipKit::Internal
