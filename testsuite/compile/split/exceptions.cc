// A C++ loop with a member flag, std::min, and a call that throws past a destructor.
// RUN: %gxx -O2 -fplugin-arg-superopt-only=split %dump %s -o %t | FileCheck %s
// RUN: %run %t
#include <algorithm>
#include <vector>

struct Filter {
  bool ready = false;
  float gain = 0;
  [[gnu::noipa]] void prepare(int i) {
    if (i == 70)
      throw i;
    ready = i == limit;
    gain = 2;
  }
  int limit;
};

struct Counted {
  int &count;
  ~Counted() { ++count; }
};

// CHECK-DAG: SPLIT: {{.*}}apply{{.*}} once ready
[[gnu::noipa]] void apply(Filter &filter, std::vector<double> &samples, int &exits) {
  Counted counted{exits};
  int i = 0;
  for (double &sample : samples) {
    if (!filter.ready)
      filter.prepare(i++);
    sample *= filter.gain;
  }
}

// CHECK-DAG: SPLIT: {{.*}}shift{{.*}} a loop for each range
[[gnu::noipa]] void shift(const std::vector<double> &from, std::vector<double> &to) {
  const std::size_t n = from.size();
  for (std::size_t i = 0; i < n; ++i)
    to[i] = from[std::min(i + 2, n - 1)] + double(1);
}

int main() {
  int exits = 0;
  for (const int limit : {3, 100}) {
    Filter filter{false, 0, limit};
    std::vector<double> samples(200, 1), shifted(200);
    try {
      apply(filter, samples, exits);
    } catch (int) {
    }
    shift(samples, shifted);
    if (std::count(shifted.begin(), shifted.end(), 3) != (limit == 3 ? 200 : 68))
      return 1;
  }
  return exits != 2;
}
