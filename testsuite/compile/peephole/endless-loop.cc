// After a split the outer loop is empty and endless. The clean-up of a rewrite must end all the same.
// RUN: timeout 100 %gxx -O3 -c %s -o %t.o
extern bool marks[];
bool last;
long limit, at;
int *keys;

void mark(bool value) {
  for (short round = 0; round < limit; round = 4)
    for (; at != 0; at++)
      marks[at] = last = keys[at] ? (limit ? value : 0) : value;
}
