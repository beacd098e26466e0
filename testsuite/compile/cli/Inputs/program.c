// Three rewrites of two kinds. The kind that occurs less often runs more often.
#define KEPT __attribute__((noipa))

KEPT unsigned rare_a(unsigned x) { return ((x | 1) * (x | 1)) & 6; }
KEPT unsigned rare_b(unsigned y) { return ((y | 1) * (y | 1)) & 6; }
KEPT unsigned busy(unsigned x) { return (x * x * x * x) & 14; }

int main(int argc, char **argv) {
  unsigned sum = rare_a(argc) + rare_b(argc);
  for (unsigned i = 0; i < 1000; i++)
    sum += busy(i);
  return sum;
}
