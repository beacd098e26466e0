// The outer loop ends up empty and endless, and cleaning up after a rewrite must end all the same.
// RUN: timeout 100 %gxx -O3 -c %s -o %t.o
extern bool marks[];
bool last;
long limit, at;
int *keys;

void mark(bool value) {
  for (short round = 0; round < limit; round = 4)
    for (; at != 0; at++) {
      last = keys[at] != 0 && limit == 0 ? false : value;
      marks[at] = last;
    }
}
