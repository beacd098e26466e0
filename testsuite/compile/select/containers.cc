// The standard library's algorithms and containers.
// RUN: %gxx -O2 -Wall -Werror -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include "../traps/Inputs/trap.h"

#include <algorithm>
#include <numeric>
#include <vector>

static constexpr auto is_odd = [](int x) { return x % 2 != 0; };

// CHECK-DAG: SELECT: copy_odd: {{.*}}by address
extern "C" TESTED long copy_odd(const std::vector<int> &from, std::vector<int> &to) {
  return std::copy_if(from.begin(), from.end(), to.begin(), is_odd) - to.begin();
}

// CHECK-DAG: SELECT: replace_odd: {{.*}}by address
extern "C" TESTED void replace_odd(std::vector<int> &values) {
  std::replace_if(values.begin(), values.end(), is_odd, 0);
}

// CHECK-DAG: SELECT: raised: {{.*}}by value; the loop can vectorize
extern "C" TESTED int *raised(const int *a, std::size_t n) {
  int *m = new int[n]();
  for (std::size_t i = 0; i < n; i++)
    if (a[i] > m[i])
      m[i] = a[i];
  return m;
}

int main() {
  std::vector<int> values(5000), odd(5000);
  std::generate(values.begin(), values.end(), [] { return rand() % 100 - 50; });
  CHECK(copy_odd(values, odd) == std::count_if(values.begin(), values.end(), is_odd));
  const int *m = raised(values.data(), values.size());
  for (std::size_t i = 0; i < values.size(); i++)
    CHECK(m[i] == std::max(values[i], 0));
  const int sum = std::accumulate(values.begin(), values.end(), 0);
  replace_odd(values);
  CHECK(std::accumulate(values.begin(), values.end(), std::accumulate(odd.begin(), odd.end(), 0)) == sum);
}
