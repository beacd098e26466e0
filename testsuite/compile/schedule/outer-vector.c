// A loop stays whole where GCC vectorizes the loop around it.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=schedule %details -S %s -o %t | FileCheck %s
// RUN: %stock -O3 -S %s -o - | diff - %t

unsigned short columns[256][256], hashes[256];

// CHECK: DECLINED: hash_columns: {{.*}} GCC vectorizes the enclosing loop
void hash_columns(void) {
  for (int column = 0; column < 256; column++) {
    unsigned short h = 0;
    for (int row = 0; row < 256; row++)
      h = h * 251 + columns[row][column];
    hashes[column] = h;
  }
}
