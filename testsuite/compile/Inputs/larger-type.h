// A small variable, seen as a structure whose last member lies far past it.
struct small {
  int tag;
} object;
struct large {
  int tag;
  char gap[1 << 28];
  int far;
};
#define LARGE ((struct large *)&object)
enum { N = 999 };
int a[N], out[N];
