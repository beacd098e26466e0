// GCC warns of a variable that only -ftrivial-auto-var-init has set, so no guard may read one.
// RUN: %stock -O2 -Wall -Werror -ftrivial-auto-var-init=zero -S %s -o %t.s
// RUN: %gcc -O2 -Wall -Werror -ftrivial-auto-var-init=zero -S %s -o %t.s
int limit(void);

void clip(const int *a, int *o, int n, int is_limited) {
  int end;
  if (is_limited)
    end = limit();
  for (int i = 0; i < n; i++)
    if (!is_limited)
      o[i] = 7;
    else if (i < end)
      o[i] = a[i];
    else
      o[i] = 3 * a[i + 1];
}
