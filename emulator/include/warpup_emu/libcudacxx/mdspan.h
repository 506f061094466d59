// cuda::std::mdspan, a view of an array with several dimensions, in rows or in columns.
#pragma once

#include "containers.h"

namespace cuda::std {

template <class Index, size_t... kExtents>
class extents {
  static constexpr size_t kRank = sizeof...(kExtents);

 public:
  using index_type = Index;

  constexpr extents() = default;
  // It takes the sizes of all dimensions, or only of those that the type leaves open.
  template <class... Size, class = enable_if_t<(is_convertible_v<Size, Index> && ...)>>
  constexpr explicit extents(Size... given) {
    static_assert(sizeof...(Size) == kRank || sizeof...(Size) == rank_dynamic(),
                  "give a size for each dimension, or for each one that is dynamic");
    const Index sizes[] = {static_cast<Index>(given)...};
    for (size_t i = 0, next = 0; i < kRank; ++i) {
      if (sizeof...(Size) == kRank || static_extent(i) == dynamic_extent) sizes_[i] = sizes[next++];
    }
  }
  template <class Other, size_t... kOthers>
  constexpr extents(const extents<Other, kOthers...>& other) {
    for (size_t i = 0; i < kRank; ++i) sizes_[i] = static_cast<Index>(other.extent(i));
  }

  static constexpr size_t rank() { return kRank; }
  static constexpr size_t rank_dynamic() { return ((kExtents == dynamic_extent ? 1 : 0) + ...); }
  static constexpr size_t static_extent(size_t i) { return array<size_t, kRank>{kExtents...}[i]; }
  constexpr Index extent(size_t i) const { return sizes_[i]; }

 private:
  Index sizes_[kRank] = {static_cast<Index>(kExtents == dynamic_extent ? 0 : kExtents)...};
};

template <class>
inline constexpr size_t kDynamicFor = dynamic_extent;
template <class... Size>
extents(Size...) -> extents<size_t, kDynamicFor<Size>...>;

template <class Index, size_t... kPlace>
extents<Index, (kPlace * 0 + dynamic_extent)...> dynamic_extents(index_sequence<kPlace...>);
template <class Index, size_t kRank>
using dextents = decltype(dynamic_extents<Index>(make_index_sequence<kRank>{}));
template <size_t kRank, class Index = size_t>
using dims = dextents<Index, kRank>;

struct layout_right {};
struct layout_left {};

template <class T, class Extents, class Layout = layout_right>
class mdspan {
 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using extents_type = Extents;
  using layout_type = Layout;
  using index_type = typename Extents::index_type;
  using size_type = make_unsigned_t<index_type>;
  using data_handle_type = T*;
  using reference = T&;

  constexpr mdspan() = default;
  template <class... Size, class = enable_if_t<(is_convertible_v<Size, index_type> && ...)>>
  constexpr explicit mdspan(T* first, Size... sizes) : first_(first), extents_(sizes...) {}
  constexpr mdspan(T* first, const Extents& sizes) : first_(first), extents_(sizes) {}
  template <class U, class Other, class = enable_if_t<is_convertible_v<U*, T*>>>
  constexpr mdspan(const mdspan<U, Other, Layout>& other)
      : first_(other.data_handle()), extents_(other.extents()) {}

  template <class... kPlace>
  constexpr T& operator()(kPlace... indices) const {
    static_assert(sizeof...(kPlace) == rank(), "give one index for each dimension of the mdspan");
    size_t dimension = 0, offset = 0;
    ((offset += checked(dimension, indices) * stride(dimension), ++dimension), ...);
    return first_[offset];
  }
  constexpr T& operator[](index_type i) const { return (*this)(i); }

  static constexpr size_t rank() { return Extents::rank(); }
  static constexpr size_t rank_dynamic() { return Extents::rank_dynamic(); }
  static constexpr size_t static_extent(size_t i) { return Extents::static_extent(i); }
  constexpr index_type extent(size_t i) const { return extents_.extent(i); }
  constexpr const Extents& extents() const { return extents_; }
  constexpr T* data_handle() const { return first_; }
  constexpr size_type size() const { return product(0, rank()); }
  constexpr bool empty() const { return size() == 0; }
  constexpr index_type stride(size_t i) const {
    return is_same_v<Layout, layout_left> ? product(0, i) : product(i + 1, rank());
  }

 private:
  constexpr index_type product(size_t begin, size_t end) const {
    index_type result = 1;
    for (; begin < end; ++begin) result *= extents_.extent(begin);
    return result;
  }
  constexpr size_t checked(size_t dimension, long long index) const {
    const size_t size = extents_.extent(dimension);
    if (static_cast<size_t>(index) >= size)
      ::warpup_emu::cccl::fail_outside_view("an mdspan's dimension", index, size);
    return index;
  }

  T* first_ = nullptr;
  Extents extents_;
};
template <class T, class... Size, class = enable_if_t<(is_convertible_v<Size, size_t> && ...)>>
mdspan(T*, Size...) -> mdspan<T, dextents<size_t, sizeof...(Size)>>;
template <class T, class Index, size_t... kExtents>
mdspan(T*, extents<Index, kExtents...>) -> mdspan<T, extents<Index, kExtents...>>;

}  // namespace cuda::std
