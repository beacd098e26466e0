// GCC gives a member's dispatcher the type of a plain function. A link would warn if another file
// had the member itself under that name.
// REQUIRES: x86_64
// RUN: %gxx -O2 -flto -DCALLER -c %s -o %t.o
// RUN: %gxx -O2 -flto -Werror %t.o %s -o %t && %run %t

struct Counter {
  int total;
  __attribute__((target_clones("default", "popcnt"))) int next() const { return total + 1; }
};

int call(const Counter &counter);

#ifdef CALLER
int call(const Counter &counter) { return counter.next(); }
#else
int (Counter::*volatile member)() const = &Counter::next;

int main() {
  const Counter counter{1};
  return (counter.*member)() != call(counter);
}
#endif
