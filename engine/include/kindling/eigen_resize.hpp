#pragma once

// Eigen 5.0.1 resizes a matrix by freeing its block and then allocating. If that throws, the matrix still points to
// the old block, and its destructor frees it again. Every such resize passes its pointer and an `Index` to the function
// below, where Eigen's own takes a `size_t`. So this overload is the better match, and it clears the pointer.
// It must be declared before Eigen, which is why the build includes this file ahead of every source.

#include <cstddef>

namespace Eigen::internal {

template <class Scalar, bool Align>
inline void conditional_aligned_delete_auto(Scalar* block, std::size_t size);

template <class Scalar, bool Align>
void conditional_aligned_delete_auto(Scalar*& block, std::ptrdiff_t size) {
  conditional_aligned_delete_auto<Scalar, Align>(block, static_cast<std::size_t>(size));
  block = nullptr;
}

}  // namespace Eigen::internal
