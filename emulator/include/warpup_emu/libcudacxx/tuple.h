// cuda::std::pair and cuda::std::tuple, which are also Thrust's.
#pragma once

#include "basics.h"

namespace cuda::std {

template <class A, class B>
struct pair;
template <class... T>
class tuple;

template <class T>
struct tuple_size;
template <class T>
struct tuple_size<const T> : tuple_size<T> {};
template <class... T>
struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class A, class B>
struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <class T>
inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t kPlace, class T>
struct tuple_element;
template <size_t kPlace, class T>
using tuple_element_t = typename tuple_element<kPlace, T>::type;
template <size_t kPlace, class T>
struct tuple_element<kPlace, const T> : add_const<tuple_element_t<kPlace, T>> {};
template <size_t kPlace, class First, class... Rest>
struct tuple_element<kPlace, tuple<First, Rest...>> : tuple_element<kPlace - 1, tuple<Rest...>> {};
template <class First, class... Rest>
struct tuple_element<0, tuple<First, Rest...>> : type_identity<First> {};
template <size_t kPlace, class A, class B>
struct tuple_element<kPlace, pair<A, B>> : conditional<kPlace == 0, A, B> {};

template <class A, class B>
struct pair {
  using first_type = A;
  using second_type = B;

  constexpr pair() : first(), second() {}
  constexpr pair(const A& a, const B& b) : first(a), second(b) {}
  template <class C, class D,
            class = enable_if_t<is_constructible_v<A, C> && is_constructible_v<B, D>>>
  constexpr pair(C&& c, D&& d) : first(static_cast<C&&>(c)), second(static_cast<D&&>(d)) {}
  template <class C, class D>
  constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
  template <class C, class D>
  constexpr pair(const ::std::pair<C, D>& other) : first(other.first), second(other.second) {}

  A first;
  B second;
};

// A zip_iterator makes a tuple for every element, so the smallest functions here are inlined.
namespace tuples {

template <size_t kPlace, class T>
struct Member {
  constexpr Member() : value() {}
  template <class U>
  [[gnu::always_inline]] constexpr Member(int, U&& given) : value(static_cast<U&&>(given)) {}
  T value;
};

// Assigning to a tuple of references assigns to what they refer to.
template <size_t kPlace, class T>
struct Member<kPlace, T&> {
  [[gnu::always_inline]] constexpr Member(int, T& given) : value(given) {}
  Member(const Member&) = default;
  constexpr Member& operator=(const Member& other) {
    value = other.value;
    return *this;
  }
  T& value;
};

template <class Indices, class... T>
struct Members;
template <size_t... kPlace, class... T>
struct Members<index_sequence<kPlace...>, T...> : Member<kPlace, T>... {
  Members() = default;
  template <class... U>
  [[gnu::always_inline]] constexpr Members(int, U&&... given)
      : Member<kPlace, T>(0, static_cast<U&&>(given))... {}
  template <class... U>
  [[gnu::always_inline]] constexpr Members(const Members<index_sequence<kPlace...>, U...>& other)
      : Member<kPlace, T>(0, static_cast<const Member<kPlace, U>&>(other).value)... {}

  template <class... U>
  constexpr void assign(const Members<index_sequence<kPlace...>, U...>& other) {
    ((void)(Member<kPlace, T>::value = static_cast<const Member<kPlace, U>&>(other).value), ...);
  }
};

}  // namespace tuples

template <class... T>
class tuple : public tuples::Members<index_sequence_for<T...>, T...> {
  using Members = tuples::Members<index_sequence_for<T...>, T...>;

  template <class... U>
  static constexpr bool can_be_made_of() {
    if constexpr (sizeof...(U) != sizeof...(T) || (is_same_v<decay_t<U>, tuple> && ...))
      return false;
    else
      return (is_constructible_v<T, U> && ...);
  }

 public:
  tuple() = default;
  template <class... U, class = enable_if_t<can_be_made_of<U&&...>()>>
  constexpr tuple(U&&... values) : Members(0, static_cast<U&&>(values)...) {}
  template <class... U, class = enable_if_t<can_be_made_of<const U&...>()>>
  constexpr tuple(const tuple<U...>& other) : Members(other) {}
  template <class A, class B, class = enable_if_t<can_be_made_of<const A&, const B&>()>>
  constexpr tuple(const pair<A, B>& other) : Members(0, other.first, other.second) {}

  template <class... U>
  constexpr tuple& operator=(const tuple<U...>& other) {
    this->assign(other);
    return *this;
  }
  template <class A, class B>
  constexpr tuple& operator=(const pair<A, B>& other) {
    return *this = tuple<const A&, const B&>(other);
  }
};
template <class... T>
tuple(T...) -> tuple<T...>;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of types.
#define WARPUP_GET(constness, reference)                                                          \
  template <size_t kPlace, class... T, class Element = tuple_element_t<kPlace, tuple<T...>>>      \
  [[gnu::always_inline]] constexpr constness Element reference get(                               \
      constness tuple<T...> reference whole) {                                                    \
    return static_cast<constness Element reference>(                                              \
        static_cast<constness tuples::Member<kPlace, Element>&>(whole).value);                    \
  }                                                                                               \
  template <size_t kPlace, class A, class B, class Element = tuple_element_t<kPlace, pair<A, B>>> \
  constexpr constness Element reference get(constness pair<A, B> reference whole) {               \
    if constexpr (kPlace == 0)                                                                    \
      return static_cast<constness Element reference>(whole.first);                               \
    else                                                                                          \
      return static_cast<constness Element reference>(whole.second);                              \
  }
WARPUP_GET(, &)
WARPUP_GET(const, &)
WARPUP_GET(, &&)
#undef WARPUP_GET
// NOLINTEND(bugprone-macro-parentheses)

template <class A, class B>
constexpr pair<A, B> make_pair(A a, B b) {
  return {static_cast<A&&>(a), static_cast<B&&>(b)};
}
template <class... T>
constexpr tuple<T...> make_tuple(T... values) {
  return {static_cast<T&&>(values)...};
}
template <class... T>
constexpr tuple<T&...> tie(T&... variables) {
  return {variables...};
}
template <class... T>
constexpr tuple<T&&...> forward_as_tuple(T&&... values) {
  return {static_cast<T&&>(values)...};
}

namespace tuples {

struct Ignored {
  template <class T>
  constexpr const Ignored& operator=(const T&) const {
    return *this;
  }
};

template <class Function, class Tuple, size_t... kPlace>
constexpr decltype(auto) call_with(Function& function, Tuple&& whole, index_sequence<kPlace...>) {
  return function(get<kPlace>(static_cast<Tuple&&>(whole))...);
}

template <size_t kPlace = 0, class A, class B>
constexpr bool are_equal(const A& a, const B& b) {
  if constexpr (kPlace == tuple_size_v<A>)
    return true;
  else
    return get<kPlace>(a) == get<kPlace>(b) && are_equal<kPlace + 1>(a, b);
}

template <size_t kPlace = 0, class A, class B>
constexpr bool is_less(const A& a, const B& b) {
  if constexpr (kPlace == tuple_size_v<A>)
    return false;
  else
    return get<kPlace>(a) < get<kPlace>(b) ||
           (!(get<kPlace>(b) < get<kPlace>(a)) && is_less<kPlace + 1>(a, b));
}

}  // namespace tuples

inline constexpr tuples::Ignored ignore{};

template <class Function, class Tuple, size_t kSize = tuple_size<remove_cvref_t<Tuple>>::value>
constexpr decltype(auto) apply(Function&& function, Tuple&& whole) {
  return tuples::call_with(function, static_cast<Tuple&&>(whole), make_index_sequence<kSize>{});
}

#define WARPUP_COMPARISON(op, result)                                      \
  template <class... A, class... B>                                        \
  constexpr bool operator op(const tuple<A...>& a, const tuple<B...>& b) { \
    return result;                                                         \
  }                                                                        \
  template <class A, class B, class C, class D>                            \
  constexpr bool operator op(const pair<A, B>& a, const pair<C, D>& b) {   \
    return result;                                                         \
  }
WARPUP_COMPARISON(==, tuples::are_equal(a, b))
WARPUP_COMPARISON(!=, !tuples::are_equal(a, b))
WARPUP_COMPARISON(<, tuples::is_less(a, b))
WARPUP_COMPARISON(>, tuples::is_less(b, a))
WARPUP_COMPARISON(<=, !tuples::is_less(b, a))
WARPUP_COMPARISON(>=, !tuples::is_less(a, b))
#undef WARPUP_COMPARISON

}  // namespace cuda::std

// These two let `auto [a, b] = ...` take a tuple apart.
template <class... T>
struct std::tuple_size<cuda::std::tuple<T...>> : std::integral_constant<size_t, sizeof...(T)> {};
template <size_t kPlace, class... T>
struct std::tuple_element<kPlace, cuda::std::tuple<T...>>
    : cuda::std::tuple_element<kPlace, cuda::std::tuple<T...>> {};
