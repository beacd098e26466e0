/* Functions with enough in them for the order of passes to matter. */
#include <stdio.h>

static int weight(int c) { return c == ' ' ? 0 : c > 'm' ? 3 : 1; }

__attribute__((noinline)) int runs(const char *text, int *longest) {
  int count = 0, length = 0, last = -1;
  for (; *text; text++) {
    int kind = weight(*text);
    if (kind == last && ++length < 7)
      continue;
    if (length > *longest)
      *longest = length;
    else if (kind == 0 && last == 3)
      count += 2;
    count++, length = 0, last = kind;
  }
  return count;
}

__attribute__((noinline)) void sift(int *heap, int size, int at) {
  int value = heap[at];
  for (int child = 2 * at; child <= size; child *= 2) {
    if (child < size && heap[child + 1] < heap[child])
      child++;
    if (value <= heap[child])
      break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = value;
}

int main(void) {
  int heap[64], longest = 0, sum = 0;
  for (int i = 0; i < 64; i++)
    heap[i] = i * 37 % 61;
  for (int i = 31; i > 0; i--)
    sift(heap, 63, i);
  for (int i = 0; i < 50; i++)
    sum += runs("the quick brown fox jumps over the lazy dog" + i % 9, &longest) * heap[i];
  printf("%d %d\n", sum, longest);
}
