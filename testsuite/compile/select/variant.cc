// GCC copies a union as its float. Adding zero to that would change an integer that looks like a
// signalling NaN.
// RUN: %gxx -std=c++17 -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include <cstdlib>
#include <variant>

using Cell = std::variant<int, float>;

// CHECK: SELECT: {{.*}}shift
__attribute__((noipa)) void shift(Cell *out, const Cell *in, int *changed, int n, float step) {
  for (int i = 0; i < n; i++) {
    Cell cell = in[i];
    if (float *real = std::get_if<float>(&cell)) {
      *real += step;
      changed[i] = 1;
    }
    out[i] = cell;
  }
}

constexpr int length = 3000;
constexpr int like_nan = -5000000;
Cell in[length], out[length];
int changed[length];

int main() {
  for (Cell &cell : in)
    cell = std::rand() & 1 ? Cell(1.0f) : Cell(like_nan);
  shift(out, in, changed, length, 1);
  for (int i = 0; i < length; i++)
    if (out[i] != (changed[i] ? Cell(2.0f) : Cell(like_nan)))
      std::abort();
}
