// Loops that GCC 12.2's vectorizer gets wrong, and that -O2 alone leaves scalar.
// RUN: %gcc -O2 %s -lm -o %t
// RUN: %run %t

#define KERNEL __attribute__((noipa))

// PR111764
KERNEL unsigned short squares(unsigned short *a, short s, int rows, int width) {
  for (int j = 0; j < rows; j++, a += width)
    for (int i = 0; i < width; i++) {
      s = s * s;
      a[i] += 3;
    }
  return s;
}

// PR112505
KERNEL int count_late(short *a, int start, int rows, int width) {
  struct {
    int left : 14;
  } timer = {start};
  int late = 0;
  for (int j = 0; j < rows; j++, a += width)
    for (int i = 0; i < width; i++) {
      late += timer.left-- < 0;
      a[i] += 3;
    }
  return late;
}

// PR108164
KERNEL void mark_wrapped(short *a, short start, int rows) {
  for (int j = 0; j < rows; j++, a += 64) {
    short phase = start;
    for (int i = 0; i < 33; i++) {
      a[i] += (phase < start) + a[i + 200] / rows;
      phase += 500;
    }
  }
}

// PR108608, on AArch64
KERNEL double peak(double top, float *a, unsigned *b, int n, unsigned d) {
  for (int i = 0; i < n; i++) {
    b[i] /= d;
    top = __builtin_fmax(top, a[i]);
  }
  return top;
}

unsigned short counts[64];
short times[64], marks[256];

int main(void) {
  if (squares(counts, 3, 1, 32) != 1)
    return 1;
  if (count_late(times, 9, 1, 32) != 22)
    return 2;
  mark_wrapped(marks, 30000, 1);
  return marks[32] != 1 ? 3 : 0;
}
