int filter(const int *a, int *o, int n, int limit) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] < limit)
      o[k++] = a[i];
  return k;
}
