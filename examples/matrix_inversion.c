// Gauss-Jordan inversion of an n by n matrix, stored with the identity to its right. Nothing is
// found here: the work is in floating point, which superopt does not rewrite.
void invert(double *m, int n) {
  const int width = 2 * n;
  for (int column = 0; column < n; column++) {
    double *pivot = m + column * width;
    for (int row = column + 1; row < n; row++)
      if (__builtin_fabs(m[row * width + column]) > __builtin_fabs(pivot[column]))
        for (int j = 0; j < width; j++) {
          double moved = m[row * width + j];
          m[row * width + j] = pivot[j];
          pivot[j] = moved;
        }
    const double scale = 1 / pivot[column];
    for (int j = 0; j < width; j++)
      pivot[j] *= scale;
    for (int row = 0; row < n; row++)
      if (row != column) {
        const double factor = m[row * width + column];
        for (int j = 0; j < width; j++)
          m[row * width + j] -= factor * pivot[j];
      }
  }
}
