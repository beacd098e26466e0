// Nothing is found here: the integer arithmetic is already as short as it can be, and whether two
// elements are in order never settles.
void bubble_sort(int *a, int n) {
  for (int i = n - 1; i > 0; i--)
    for (int j = 0; j < i; j++)
      if (a[j] > a[j + 1]) {
        int larger = a[j];
        a[j] = a[j + 1];
        a[j + 1] = larger;
      }
}
