// Thrust's function objects, and the placeholders that make one of an expression such as `_1 * 2`.
#pragma once

#include "warpup_emu/libcudacxx/functional.h"
#include "warpup_emu/libcudacxx/math.h"
#include "warpup_emu/libcudacxx/tuple.h"

namespace thrust {

using ::cuda::maximum, ::cuda::minimum;
using ::cuda::std::bit_and, ::cuda::std::bit_or, ::cuda::std::bit_xor, ::cuda::std::not_fn;
using ::cuda::std::divides, ::cuda::std::modulus, ::cuda::std::multiplies;
using ::cuda::std::equal_to, ::cuda::std::not_equal_to;
using ::cuda::std::greater, ::cuda::std::greater_equal, ::cuda::std::less, ::cuda::std::less_equal;
using ::cuda::std::logical_and, ::cuda::std::logical_not, ::cuda::std::logical_or;
using ::cuda::std::max, ::cuda::std::min, ::cuda::std::swap;
using ::cuda::std::minus, ::cuda::std::negate, ::cuda::std::plus;

template <class T = void>
struct square {
  template <class U>
  constexpr std::conditional_t<std::is_void_v<T>, U, T> operator()(const U& value) const {
    const std::conditional_t<std::is_void_v<T>, U, T> factor = value;
    return factor * factor;
  }
};

template <class = void, class = void>
struct project1st {
  template <class A, class B>
  constexpr A operator()(const A& a, const B&) const {
    return a;
  }
};
template <class = void, class = void>
struct project2nd {
  template <class A, class B>
  constexpr B operator()(const A&, const B& b) const {
    return b;
  }
};

template <class Argument, class Result>
struct WARPUP_REMOVED("thrust::unary_function",
                      "delete this base class, which nothing needs") unary_function {
  using argument_type = Argument;
  using result_type = Result;
};
template <class First, class Second, class Result>
struct WARPUP_REMOVED("thrust::binary_function",
                      "delete this base class, which nothing needs") binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};
template <class T = void>
struct WARPUP_REMOVED("thrust::identity", "use cuda::std::identity") identity {
  template <class U>
  constexpr std::conditional_t<std::is_void_v<T>, U, T> operator()(const U& value) const {
    return value;
  }
};

namespace detail::expressions {

template <class Evaluate>
struct Expression;

template <class T>
inline constexpr bool is_expression = false;
template <class Evaluate>
inline constexpr bool is_expression<Expression<Evaluate>> = true;

// The value of one side of an operator, which is an expression or a plain value.
template <class Side, class... A>
constexpr decltype(auto) value_of(const Side& side, A&... arguments) {
  if constexpr (is_expression<Side>)
    return side.evaluate(arguments...);
  else
    return side;
}

template <class Evaluate>
constexpr Expression<Evaluate> expression(Evaluate evaluate) {
  return {evaluate};
}

template <class Evaluate>
struct Expression {
  template <class... A>
  constexpr auto operator()(A&&... arguments) const {
    return evaluate(arguments...);
  }
  template <class B>
  constexpr auto operator=(const B& b) const {
    return expression([a = *this, b](auto&... x) { return value_of(a, x...) = value_of(b, x...); });
  }

  Evaluate evaluate;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define WARPUP_BINARY(op)                                                                     \
  template <class A, class B, class = std::enable_if_t<is_expression<A> || is_expression<B>>> \
  constexpr auto operator op(const A& a, const B& b) {                                        \
    return expression([a, b](auto&... x) { return value_of(a, x...) op value_of(b, x...); }); \
  }
#define WARPUP_UNARY(op)                                                 \
  template <class Evaluate>                                              \
  constexpr auto operator op(const Expression<Evaluate>& a) {            \
    return expression([a](auto&... x) { return op value_of(a, x...); }); \
  }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format off
WARPUP_BINARY(+) WARPUP_BINARY(-) WARPUP_BINARY(*) WARPUP_BINARY(/) WARPUP_BINARY(%)
WARPUP_BINARY(&) WARPUP_BINARY(|) WARPUP_BINARY(^) WARPUP_BINARY(<<) WARPUP_BINARY(>>)
WARPUP_BINARY(==) WARPUP_BINARY(!=) WARPUP_BINARY(<) WARPUP_BINARY(>) WARPUP_BINARY(<=)
WARPUP_BINARY(>=) WARPUP_BINARY(&&) WARPUP_BINARY(||) WARPUP_BINARY(+=) WARPUP_BINARY(-=)
WARPUP_BINARY(*=) WARPUP_BINARY(/=) WARPUP_BINARY(%=) WARPUP_BINARY(&=) WARPUP_BINARY(|=)
WARPUP_BINARY(^=) WARPUP_BINARY(<<=) WARPUP_BINARY(>>=)
WARPUP_UNARY(+) WARPUP_UNARY(-) WARPUP_UNARY(!) WARPUP_UNARY(~) WARPUP_UNARY(++) WARPUP_UNARY(--)
#undef WARPUP_BINARY
#undef WARPUP_UNARY

template <int kNumber>
struct Argument {
  template <class First, class... Rest>
  constexpr auto& operator()(First& first, Rest&... rest) const {
    if constexpr (kNumber == 1) return first;
    else return Argument<kNumber - 1>{}(rest...);
  }
};
// clang-format on

}  // namespace detail::expressions

namespace placeholders {
inline constexpr detail::expressions::Expression<detail::expressions::Argument<1>> _1{};
inline constexpr detail::expressions::Expression<detail::expressions::Argument<2>> _2{};
inline constexpr detail::expressions::Expression<detail::expressions::Argument<3>> _3{};
inline constexpr detail::expressions::Expression<detail::expressions::Argument<4>> _4{};
}  // namespace placeholders

}  // namespace thrust
