// cuda::std::complex, which is also the emulator's thrust::complex.
#pragma once

#include <complex>

#include "math.h"

namespace cuda::std {

template <class T>
class alignas(2 * sizeof(T)) complex {
 public:
  using value_type = T;

  constexpr complex(T real = T(), T imaginary = T()) : real_(real), imag_(imaginary) {}
  template <class U>
  constexpr complex(const complex<U>& other) : complex(other.real(), other.imag()) {}
  template <class U>
  complex(const ::std::complex<U>& other) : complex(other.real(), other.imag()) {}
  operator ::std::complex<T>() const { return {real_, imag_}; }

  constexpr T real() const { return real_; }
  constexpr T imag() const { return imag_; }
  constexpr void real(T value) { real_ = value; }
  constexpr void imag(T value) { imag_ = value; }

  friend constexpr complex operator+(const complex& z) { return z; }
  friend constexpr complex operator-(const complex& z) { return {-z.real_, -z.imag_}; }
  friend constexpr complex operator+(const complex& a, const complex& b) {
    return {a.real_ + b.real_, a.imag_ + b.imag_};
  }
  friend constexpr complex operator-(const complex& a, const complex& b) {
    return {a.real_ - b.real_, a.imag_ - b.imag_};
  }
  friend constexpr complex operator*(const complex& a, const complex& b) {
    return {a.real_ * b.real_ - a.imag_ * b.imag_, a.real_ * b.imag_ + a.imag_ * b.real_};
  }
  friend complex operator/(const complex& a, const complex& b) {
    return ::std::complex<T>(a.real_, a.imag_) / ::std::complex<T>(b.real_, b.imag_);
  }
  friend constexpr bool operator==(const complex& a, const complex& b) {
    return a.real_ == b.real_ && a.imag_ == b.imag_;
  }
  friend constexpr bool operator!=(const complex& a, const complex& b) { return !(a == b); }
  friend ::std::ostream& operator<<(::std::ostream& stream, const complex& z) {
    return stream << ::std::complex<T>(z.real_, z.imag_);
  }

  constexpr complex& operator+=(const complex& other) { return *this = *this + other; }
  constexpr complex& operator-=(const complex& other) { return *this = *this - other; }
  constexpr complex& operator*=(const complex& other) { return *this = *this * other; }
  complex& operator/=(const complex& other) { return *this = *this / other; }

 private:
  T real_, imag_;
};

template <class T>
constexpr T real(const complex<T>& z) {
  return z.real();
}
template <class T>
constexpr T imag(const complex<T>& z) {
  return z.imag();
}
template <class T>
constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
constexpr complex<T> conj(const complex<T>& z) {
  return {z.real(), -z.imag()};
}
template <class T>
T abs(const complex<T>& z) {
  return ::std::hypot(z.real(), z.imag());
}
template <class T>
T arg(const complex<T>& z) {
  return ::std::atan2(z.imag(), z.real());
}
template <class T>
complex<T> polar(T length, T angle = T()) {
  return {length * ::std::cos(angle), length * ::std::sin(angle)};
}
template <class T>
complex<T> pow(const complex<T>& z, const type_identity_t<complex<T>>& power) {
  return ::std::pow(::std::complex<T>(z.real(), z.imag()),
                    ::std::complex<T>(power.real(), power.imag()));
}

#define WARPUP_COMPLEX(name)                                   \
  template <class T>                                           \
  complex<T> name(const complex<T>& z) {                       \
    return ::std::name(::std::complex<T>(z.real(), z.imag())); \
  }
WARPUP_COMPLEX(cos)
WARPUP_COMPLEX(cosh)
WARPUP_COMPLEX(exp)
WARPUP_COMPLEX(log)
WARPUP_COMPLEX(sin)
WARPUP_COMPLEX(sinh)
WARPUP_COMPLEX(sqrt)
WARPUP_COMPLEX(tan)
WARPUP_COMPLEX(tanh)
#undef WARPUP_COMPLEX

}  // namespace cuda::std
