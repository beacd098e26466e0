// Stock GCC says nothing of the way round the loop, on which `last` is not set.
// REQUIRES: gcc12
// RUN: %stock -O3 -Wall -Werror -c %s -o %t.o
// RUN: %gcc -O3 -Wall -Werror %dump -c %s -o %t.o | grep 'SPLIT: run'
// RUN: %gcc -O3 -Wall -Werror -ftrivial-auto-var-init=zero -c %s -o %t.o
long at;

long run(long wanted) {
  long last;
  for (; at < 1; ++at)
    last = at && wanted;
  return last;
}
