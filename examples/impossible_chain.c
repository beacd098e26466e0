// Four integers in strict order span at least three, so the report can never be made. Stock GCC
// keeps every test and the call.
void report_crowding(void);

int middle(int a, int b, int c, int d) {
  if (a < b && b < c && c < d && d - a < 3)
    report_crowding();
  return b;
}
