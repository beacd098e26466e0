// REQUIRES: x86_64
// RUN: %fresh
// RUN: printf '\xef\xbb\xbfsuperopt-plan 1\r\n\r\n# Why.\r\nunit "edits.c" {\r\n never-inline helper\r\n function planned { set -fno-omit-frame-pointer for-speed rtl-expand }\r\n function guarded { skip dom2 }\r\n function gone { skip dom2 } }\r\n' > 'a plan'
// RUN: %gcc -Os '-fplugin-arg-superopt-plan=a plan' %dump -S %s -o - 2> notes | FileCheck %s
// RUN: FileCheck --check-prefix=NOTES %s < notes
// NOTES-DAG: a plan:7: the entry for 'guarded' is skipped: it has the attribute no_superopt
// NOTES-DAG: a plan:8: the entry for 'gone' is skipped: this unit makes no code

// The user's own flags stand, and limit counts an entry as a change.
// RUN: %gcc -Os -fomit-frame-pointer '-fplugin-arg-superopt-plan=a plan' -S %s -o - | not grep 'rsp, %%rbp'
// RUN: %gcc -Os -fplugin-arg-superopt-limit=0 '-fplugin-arg-superopt-plan=a plan' -S %s -o - | not grep 'rsp, %%rbp'

void use(int);

// CHECK-LABEL: helper:
static void helper(int x) {
  for (int i = 0; i < x; i++)
    use(i * 5), use(i + x), use(7);
}

// CHECK-LABEL: planned:
// CHECK-DAG: movq %rsp, %rbp
// CHECK-DAG: imul
// CHECK: call helper
void planned(int x) {
  helper(x / 7);
  use(1);
}

// The settings end with the function.
// CHECK-LABEL: unplanned:
// CHECK-NOT: rbp
// CHECK: idiv
int unplanned(int x) { return x / 7; }

__attribute__((no_superopt)) int guarded(int x) { return x; }
