// The blocks need only the low bits of `factor`, and GCC would read them from `key`, which has
// changed by then.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=schedule %dump -S %s -o %t | not grep SCHEDULE
unsigned long threaded(const unsigned char *text, long n, unsigned char key, void **code) {
  static void *labels[] = {&&rekey, &&hash, &&stop};
  code[9] = labels;
  unsigned short h = 1;
rekey:;
  unsigned factor = key;
  key = text[-1];
  goto **code++;
hash:
  for (int i = 0; i < n; i++) {
    unsigned wide = h * factor + text[i];
    h = wide;
  }
  key += h;
  goto **code++;
stop:
  return h + key;
}
