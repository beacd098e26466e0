// flags: -O2
// Once `found` is set it stays set, so the rest of the loop is a plain sum, which vectorizes.
// The code grows, and runs several times as fast.
int sum_and_first_negative(const int *values, int count, int *position) {
  int sum = 0, found = 0, first = -1;
  for (int i = 0; i < count; i++) {
    if (values[i] < 0 && !found) {
      found = 1;
      first = i;
    }
    sum += values[i];
  }
  *position = first;
  return sum;
}
