// The vector stores of a version seem to GCC to run past a small array.
// REQUIRES: x86_64
// RUN: %gcc -O3 -march=znver3 -Wall -Werror %dump -c %s -o %t.o | grep 'SPLIT: fill'
void use(unsigned char *);

void fill(void) {
  unsigned char d[400];
  for (int i = 0; i < 400; i++)
    d[i] = i < 100 ? i % 50 : i * 37;
  use(d);
}
