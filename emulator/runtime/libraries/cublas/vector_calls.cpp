// cuBLAS's level 1: the calls on vectors. Sums are kept in a double, because a GPU adds in a tree,
// which loses far less than a long loop over floats would.

#include <cmath>

#include "emulator/runtime/libraries/cublas/call.hpp"

namespace warpup_emu::blas {
namespace {

template <class T>
cublasStatus_t axpy(Call&& call, int n, const T* alpha, const T* xs, int incx, T* ys, int incy) {
  if (n <= 0) return call.status();
  return call.queue([n, scale = call.scalar("alpha", alpha), x = vector("x", xs, n, incx),
                     y = vector("y", ys, n, incy)](RunningCall& work) {
    double factor = 0;
    if (!scale.fetch(work, factor) || factor == 0 || !work.reads(x) || !work.updates(y)) return;
    for (int i = 0; i < n; ++i) y[i] += static_cast<T>(factor) * x[i];
  });
}

template <class T>
cublasStatus_t scal(Call&& call, int n, const T* alpha, T* xs, int incx) {
  if (n <= 0 || incx <= 0) return call.status();
  return call.queue(
      [n, scale = call.scalar("alpha", alpha), x = vector("x", xs, n, incx)](RunningCall& work) {
        double factor = 0;
        // Programs clear new memory by scaling it with 0.
        if (!scale.fetch(work, factor) || !(factor == 0 ? work.writes(x) : work.updates(x))) return;
        for (int i = 0; i < n; ++i) x[i] *= static_cast<T>(factor);
      });
}

template <class T>
cublasStatus_t copy(Call&& call, int n, const T* xs, int incx, T* ys, int incy) {
  return call.queue(
      [n, x = vector("x", xs, n, incx), y = vector("y", ys, n, incy)](RunningCall& work) {
        if (!work.reads(x) || !work.writes(y)) return;
        for (int i = 0; i < n; ++i) y[i] = x[i];
      });
}

template <class T>
cublasStatus_t swap(Call&& call, int n, T* xs, int incx, T* ys, int incy) {
  return call.queue(
      [n, x = vector("x", xs, n, incx), y = vector("y", ys, n, incy)](RunningCall& work) {
        if (!work.updates(x) || !work.updates(y)) return;
        for (int i = 0; i < n; ++i) std::swap(x[i], y[i]);
      });
}

template <class T>
cublasStatus_t rot(Call&& call, int n, T* xs, int incx, T* ys, int incy, const T* c, const T* s) {
  if (n <= 0) return call.status();
  return call.queue([n, x = vector("x", xs, n, incx), y = vector("y", ys, n, incy),
                     given_cosine = call.scalar("c", c),
                     given_sine = call.scalar("s", s)](RunningCall& work) {
    double cosine = 0, sine = 0;
    if (!given_cosine.fetch(work, cosine) || !given_sine.fetch(work, sine)) return;
    if (!work.updates(x) || !work.updates(y)) return;
    for (int i = 0; i < n; ++i) {
      const double old_x = x[i];
      x[i] = static_cast<T>(cosine * old_x + sine * y[i]);
      y[i] = static_cast<T>(cosine * y[i] - sine * old_x);
    }
  });
}

template <class T>
cublasStatus_t dot(Call&& call, int n, const T* xs, int incx, const T* ys, int incy, T* result) {
  return call.queue_for_result(
      result, type_of<T>,
      [n, x = vector("x", xs, n, incx), y = vector("y", ys, n, incy)](RunningCall& work) {
        double sum = 0;
        if (!work.reads(x) || !work.reads(y)) return sum;
        for (int i = 0; i < n; ++i) sum += double{x[i]} * y[i];
        return sum;
      });
}

enum class Measure { length, sum, place_of_largest, place_of_smallest };

// Each of these looks only at the sizes of the elements, and not at their signs.
template <class T>
double measure_of(const Vector<const T>& x, Measure wanted) {
  long double sum = 0;  // which has room for the square of any double
  int64_t best = 0;
  for (int64_t i = 0; i < x.columns; ++i) {
    const long double size = std::abs(x[i]);
    sum += wanted == Measure::length ? size * size : size;
    if (wanted == Measure::place_of_largest ? size > std::abs(x[best]) : size < std::abs(x[best]))
      best = i;
  }
  if (wanted == Measure::length) return static_cast<double>(std::sqrt(sum));
  // As Fortran does, cuBLAS counts places from 1.
  return static_cast<double>(wanted == Measure::sum ? sum : best + 1);
}

template <class T, class Result>
cublasStatus_t measure(Call&& call, Measure wanted, int n, const T* xs, int incx, Result* result) {
  return call.queue_for_result(
      result, type_of<Result>, [wanted, x = vector("x", xs, n, incx)](RunningCall& work) {
        return x.columns > 0 && x.step > 0 && work.reads(x) ? measure_of(x, wanted) : 0;
      });
}

}  // namespace
}  // namespace warpup_emu::blas

using namespace warpup_emu;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define WARPUP_VECTOR_CALLS(S, s, T)                                                              \
  cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x,        \
                                 int incx, T* y, int incy) {                                      \
    return blas::axpy(WARPUP_BLAS_CALL(handle), n, alpha, x, incx, y, incy);                      \
  }                                                                                               \
  cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) {  \
    return blas::scal(WARPUP_BLAS_CALL(handle), n, alpha, x, incx);                               \
  }                                                                                               \
  cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y,        \
                                 int incy) {                                                      \
    return blas::copy(WARPUP_BLAS_CALL(handle), n, x, incx, y, incy);                             \
  }                                                                                               \
  cublasStatus_t cublas##S##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) {  \
    return blas::swap(WARPUP_BLAS_CALL(handle), n, x, incx, y, incy);                             \
  }                                                                                               \
  cublasStatus_t cublas##S##rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy,     \
                                const T* c, const T* sine) {                                      \
    return blas::rot(WARPUP_BLAS_CALL(handle), n, x, incx, y, incy, c, sine);                     \
  }                                                                                               \
  cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y,   \
                                int incy, T* result) {                                            \
    return blas::dot(WARPUP_BLAS_CALL(handle), n, x, incx, y, incy, result);                      \
  }                                                                                               \
  cublasStatus_t cublas##S##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) { \
    return blas::measure(WARPUP_BLAS_CALL(handle), blas::Measure::length, n, x, incx, result);    \
  }                                                                                               \
  cublasStatus_t cublas##S##asum(cublasHandle_t handle, int n, const T* x, int incx, T* result) { \
    return blas::measure(WARPUP_BLAS_CALL(handle), blas::Measure::sum, n, x, incx, result);       \
  }                                                                                               \
  cublasStatus_t cublasI##s##amax(cublasHandle_t handle, int n, const T* x, int incx,             \
                                  int* result) {                                                  \
    return blas::measure(WARPUP_BLAS_CALL(handle), blas::Measure::place_of_largest, n, x, incx,   \
                         result);                                                                 \
  }                                                                                               \
  cublasStatus_t cublasI##s##amin(cublasHandle_t handle, int n, const T* x, int incx,             \
                                  int* result) {                                                  \
    return blas::measure(WARPUP_BLAS_CALL(handle), blas::Measure::place_of_smallest, n, x, incx,  \
                         result);                                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_VECTOR_CALLS(S, s, float)
WARPUP_VECTOR_CALLS(D, d, double)
#undef WARPUP_VECTOR_CALLS
