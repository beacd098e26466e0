/* Multiplies, updates and solves with the GNU Scientific Library's plain BLAS. */
#include <stdio.h>

#include <gsl/gsl_cblas.h>

enum { N = 320, ALL = N * N };

static double a[ALL], b[ALL], c[ALL], x[N], y[N];

int main(void) {
  const enum CBLAS_ORDER rows = CblasRowMajor;
  for (int i = 0; i < ALL; i++) {
    a[i] = i % (N + 1) == 0 ? N : i * 7 % 19 / 19.0;
    b[i] = i * 5 % 23 / 23.0;
  }
  for (enum CBLAS_TRANSPOSE turn = CblasNoTrans; turn <= CblasTrans; turn++) {
    cblas_dgemm(rows, turn, CblasNoTrans, N, N, N, 0.5, a, N, b, N, 0, c, N);
    cblas_dgemm(rows, turn, CblasTrans, N, N, N, 0.5, a, N, b, N, 0.5, c, N);
    cblas_dsymm(rows, CblasLeft, CblasUpper, N, N, 1, a, N, b, N, 1, c, N);
    cblas_dsyrk(rows, CblasLower, turn, N, N, 1, b, N, 1, c, N);
    cblas_dtrmm(rows, CblasRight, CblasLower, turn, CblasNonUnit, N, N, 1, a, N, c, N);
    cblas_dtrsm(rows, CblasLeft, CblasUpper, turn, CblasNonUnit, N, N, 1, a, N, c, N);
    cblas_dcopy(N, c, N, x, 1);
    for (int round = 0; round < 200; round++) {
      cblas_dgemv(rows, turn, N, N, 1, c, N, x, 1, 0, y, 1);
      cblas_dsymv(rows, CblasUpper, N, 1, b, N, y, 1, 0, x, 1);
      cblas_dtrsv(rows, CblasLower, turn, CblasNonUnit, N, a, N, x, 1);
      cblas_dscal(N, 1 / cblas_dnrm2(N, x, 1), x, 1);
      cblas_dger(rows, N, N, 1e-3, x, 1, x, 1, c, N);
    }
    printf("%a %a\n", cblas_dasum(ALL, c, 1), cblas_ddot(N, x, 1, y, 1));
  }
}
