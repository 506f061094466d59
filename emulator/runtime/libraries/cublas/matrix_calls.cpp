// cuBLAS's calls on a matrix and vectors (level 2), its triangular solvers and its sum of matrices.

#include <vector>

#include "emulator/runtime/libraries/cublas/call.hpp"

namespace warpup_emu::blas {
namespace {

// Marks the triangle of a square matrix that the call reads.
Matrix triangle(Call& call, Matrix matrix, cublasFillMode_t uplo,
                cublasDiagType_t diag = CUBLAS_DIAG_NON_UNIT) {
  using Part = Operand::Part;
  call.check_choice("uplo", uplo, CUBLAS_FILL_MODE_UPPER);
  call.check_choice("diag", diag, CUBLAS_DIAG_UNIT);
  const bool is_lower = uplo == CUBLAS_FILL_MODE_LOWER;
  matrix.part = diag == CUBLAS_DIAG_UNIT ? (is_lower ? Part::below_diagonal : Part::above_diagonal)
                                         : (is_lower ? Part::lower : Part::upper);
  return matrix;
}

// Adds A * x to `sums`, reading A in the order in which it is stored. A triangle stands for a
// symmetric matrix.
template <class T>
void add_products(Matrix a, const Vector<const T>& x, std::vector<double>& sums) {
  const bool is_transposed = std::exchange(a.is_transposed, false);
  const bool is_symmetric = a.part != Operand::Part::all;
  for (int64_t column = 0; column < a.columns; ++column) {
    const int64_t end = a.part == Operand::Part::upper ? column + 1 : a.rows;
    for (int64_t row = a.part == Operand::Part::lower ? column : 0; row < end; ++row) {
      const double element = a.at<T>(row, column);
      if (!is_transposed) sums[row] += element * x[column];
      if (is_transposed || (is_symmetric && row != column)) sums[column] += element * x[row];
    }
  }
}

// y = alpha * A * x + beta * y
template <class T>
cublasStatus_t times_vector(Call& call, const T* alphas, const Matrix& a, const T* xs, int incx,
                            const T* betas, T* ys, int incy) {
  call.check_step("incy", incy);
  if (a.rows == 0 || a.columns == 0) return call.status();
  return call.queue([a, given_alpha = call.scalar("alpha", alphas),
                     given_beta = call.scalar("beta", betas), x = vector("x", xs, a.width(), incx),
                     y = vector("y", ys, a.height(), incy)](RunningCall& work) {
    double alpha = 0, beta = 0;
    if (!given_alpha.fetch(work, alpha) || !given_beta.fetch(work, beta)) return;
    if (alpha != 0 && !(work.reads(a) && work.reads(x))) return;
    if (!(beta == 0 ? work.writes(y) : work.updates(y))) return;
    std::vector<double> sums(y.columns);
    if (alpha != 0) add_products(a, x, sums);
    for (int64_t i = 0; i < y.columns; ++i)
      y[i] = static_cast<T>(alpha * sums[i] + (beta == 0 ? 0 : beta * y[i]));
  });
}

template <class T>
cublasStatus_t gemv(Call&& call, cublasOperation_t trans, int m, int n, const T* alpha, const T* as,
                    int lda, const T* x, int incx, const T* beta, T* y, int incy) {
  call.check_size("m", m);
  call.check_size("n", n);
  // Unlike gemm's, these sizes are those of the matrix as it is stored.
  if (trans != CUBLAS_OP_N) std::swap(m, n);
  const Matrix a = call.matrix("A", as, type_of<T>, m, n, lda, trans);
  return times_vector(call, alpha, a, x, incx, beta, y, incy);
}

template <class T>
cublasStatus_t symv(Call&& call, cublasFillMode_t uplo, int n, const T* alpha, const T* as, int lda,
                    const T* x, int incx, const T* beta, T* y, int incy) {
  call.check_size("n", n);
  call.check_step("incx", incx);  // which gemv does not check
  const Matrix a = triangle(call, call.matrix("A", as, type_of<T>, n, n, lda), uplo);
  return times_vector(call, alpha, a, x, incx, beta, y, incy);
}

// A += alpha * x * (the transpose of y)
template <class T>
cublasStatus_t ger(Call&& call, int m, int n, const T* alphas, const T* xs, int incx, const T* ys,
                   int incy, T* as, int lda) {
  call.check_size("m", m);
  call.check_size("n", n);
  call.check_step("incx", incx);
  call.check_step("incy", incy);
  const Matrix a = call.matrix("A", as, type_of<T>, m, n, lda);
  if (m == 0 || n == 0) return call.status();
  return call.queue([a, given_alpha = call.scalar("alpha", alphas), x = vector("x", xs, m, incx),
                     y = vector("y", ys, n, incy)](RunningCall& work) {
    double alpha = 0;
    if (!given_alpha.fetch(work, alpha) || alpha == 0) return;
    if (!work.reads(x) || !work.reads(y) || !work.updates(a)) return;
    for (int64_t column = 0; column < a.columns; ++column) {
      for (int64_t row = 0; row < a.rows; ++row)
        a.at<T>(row, column) += static_cast<T>(alpha) * x[row] * y[column];
    }
  });
}

// Replaces x by the solution of A * solution = x, where A is a triangle.
template <class T>
void solve(const Matrix& a, const Vector<T>& x) {
  using Part = Operand::Part;
  const bool has_diagonal = a.part == Part::lower || a.part == Part::upper;
  const bool is_lower =
      (a.part == Part::lower || a.part == Part::below_diagonal) != a.is_transposed;
  for (int64_t done = 0; done < a.rows; ++done) {
    const int64_t row = is_lower ? done : a.rows - 1 - done;
    const int64_t first_known = is_lower ? 0 : row + 1;
    double rest = x[row];
    for (int64_t known = first_known; known < first_known + done; ++known)
      rest -= double{a.at<T>(row, known)} * x[known];
    x[row] = static_cast<T>(has_diagonal ? rest / a.at<T>(row, row) : rest);
  }
}

template <class T>
cublasStatus_t trsv(Call&& call, cublasFillMode_t uplo, cublasOperation_t trans,
                    cublasDiagType_t diag, int n, const T* as, int lda, T* xs, int incx) {
  call.check_size("n", n);
  call.check_step("incx", incx);
  const Matrix a = triangle(call, call.matrix("A", as, type_of<T>, n, n, lda, trans), uplo, diag);
  return call.queue([a, x = vector("x", xs, n, incx)](RunningCall& work) {
    if (work.reads(a) && work.updates(x)) solve(a, x);
  });
}

// With A on the left, each column of B is a system of its own. With A on the right, each row is one
// for the transpose of A.
template <class T>
cublasStatus_t trsm(Call&& call, cublasSideMode_t side, cublasFillMode_t uplo,
                    cublasOperation_t trans, cublasDiagType_t diag, int m, int n, const T* alphas,
                    const T* as, int lda, T* bs, int ldb) {
  call.check_size("m", m);
  call.check_size("n", n);
  call.check_choice("side", side, CUBLAS_SIDE_RIGHT);
  const bool is_left = side == CUBLAS_SIDE_LEFT;
  const int size = is_left ? m : n;
  Matrix a = triangle(call, call.matrix("A", as, type_of<T>, size, size, lda, trans), uplo, diag);
  if (!is_left) a.is_transposed = !a.is_transposed;
  const Matrix b = call.matrix("B", bs, type_of<T>, m, n, ldb);
  if (m == 0 || n == 0) return call.status();
  return call.queue([=, given_alpha = call.scalar("alpha", alphas)](RunningCall& work) {
    double alpha = 0;
    if (!given_alpha.fetch(work, alpha)) return;
    if (!(alpha == 0 ? work.writes(b) : work.reads(a) && work.updates(b))) return;
    for (int64_t system = 0; system < (is_left ? n : m); ++system) {
      const Vector<T> x =
          is_left ? vector("B", bs + system * ldb, m, 1) : vector("B", bs + system, n, ldb);
      for (int i = 0; i < size; ++i) x[i] = alpha == 0 ? 0 : static_cast<T>(alpha) * x[i];
      if (alpha != 0) solve(a, x);
    }
  });
}

// C = alpha * A + beta * B
template <class T>
cublasStatus_t geam(Call&& call, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                    const T* alphas, const T* as, int lda, const T* betas, const T* bs, int ldb,
                    T* cs, int ldc) {
  call.check_size("m", m);
  call.check_size("n", n);
  const Matrix a = call.matrix("A", as, type_of<T>, m, n, lda, transa);
  const Matrix b = call.matrix("B", bs, type_of<T>, m, n, ldb, transb);
  const Matrix c = call.matrix("C", cs, type_of<T>, m, n, ldc);
  if (m == 0 || n == 0) return call.status();
  for (const Matrix& input : {a, b}) {
    if (input.pointer == cs && (input.is_transposed || input.stride != ldc)) {
      call.reject(cat("'s C is also its ", input.name, ", but is laid out in another way"),
                  "this call can work in place only with CUBLAS_OP_N and the same leading "
                  "dimension; transpose into a second buffer");
    }
  }
  return call.queue([=, given_alpha = call.scalar("alpha", alphas),
                     given_beta = call.scalar("beta", betas)](RunningCall& work) {
    double alpha = 0, beta = 0;
    if (!given_alpha.fetch(work, alpha) || !given_beta.fetch(work, beta)) return;
    if ((alpha != 0 && !work.reads(a)) || (beta != 0 && !work.reads(b)) || !work.writes(c)) return;
    for (int column = 0; column < n; ++column) {
      for (int row = 0; row < m; ++row) {
        c.at<T>(row, column) = (alpha == 0 ? 0 : static_cast<T>(alpha) * a.at<T>(row, column)) +
                               (beta == 0 ? 0 : static_cast<T>(beta) * b.at<T>(row, column));
      }
    }
  });
}

}  // namespace
}  // namespace warpup_emu::blas

using namespace warpup_emu;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define WARPUP_MATRIX_CALLS(S, T)                                                                  \
  cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,     \
                                 const T* alpha, const T* a, int lda, const T* x, int incx,        \
                                 const T* beta, T* y, int incy) {                                  \
    return blas::gemv(WARPUP_BLAS_CALL(handle), trans, m, n, alpha, a, lda, x, incx, beta, y,      \
                      incy);                                                                       \
  }                                                                                                \
  cublasStatus_t cublas##S##symv(cublasHandle_t handle, cublasFillMode_t uplo, int n,              \
                                 const T* alpha, const T* a, int lda, const T* x, int incx,        \
                                 const T* beta, T* y, int incy) {                                  \
    return blas::symv(WARPUP_BLAS_CALL(handle), uplo, n, alpha, a, lda, x, incx, beta, y, incy);   \
  }                                                                                                \
  cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x,   \
                                int incx, const T* y, int incy, T* a, int lda) {                   \
    return blas::ger(WARPUP_BLAS_CALL(handle), m, n, alpha, x, incx, y, incy, a, lda);             \
  }                                                                                                \
  cublasStatus_t cublas##S##trsv(cublasHandle_t handle, cublasFillMode_t uplo,                     \
                                 cublasOperation_t trans, cublasDiagType_t diag, int n,            \
                                 const T* a, int lda, T* x, int incx) {                            \
    return blas::trsv(WARPUP_BLAS_CALL(handle), uplo, trans, diag, n, a, lda, x, incx);            \
  }                                                                                                \
  cublasStatus_t cublas##S##trsm(cublasHandle_t handle, cublasSideMode_t side,                     \
                                 cublasFillMode_t uplo, cublasOperation_t trans,                   \
                                 cublasDiagType_t diag, int m, int n, const T* alpha, const T* a,  \
                                 int lda, T* b, int ldb) {                                         \
    return blas::trsm(WARPUP_BLAS_CALL(handle), side, uplo, trans, diag, m, n, alpha, a, lda, b,   \
                      ldb);                                                                        \
  }                                                                                                \
  cublasStatus_t cublas##S##geam(                                                                  \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,     \
      const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc) {    \
    return blas::geam(WARPUP_BLAS_CALL(handle), transa, transb, m, n, alpha, a, lda, beta, b, ldb, \
                      c, ldc);                                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_MATRIX_CALLS(S, float)
WARPUP_MATRIX_CALLS(D, double)
#undef WARPUP_MATRIX_CALLS
