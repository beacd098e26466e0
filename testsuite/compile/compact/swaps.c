// REQUIRES: x86_64, gcc12
// RUN: %gcc -Oz -g -fcompare-debug -fplugin-arg-superopt-only=compact -c %s -o %t.o
// RUN: %gcc -Oz -fplugin-arg-superopt-only=compact %dump -c %s -o %t.o | FileCheck %s --check-prefix=DUMP
// RUN: %gcc -Oz -fno-toplevel-reorder -fplugin-arg-superopt-only=compact -S %s -o - | FileCheck %s --implicit-check-not=xchg
// RUN: %stock -Oz -S %s -o - | not grep xchg
// RUN: %stock -Oz -c %s -o %t.stock.o
// RUN: test $(size -A %t.o | awk '/^.text /{print $2}') -lt $(size -A %t.stock.o | awk '/^.text /{print $2}')
// RUN: %stock %t.stock.o -o %t && %run %t > %t.expected
// RUN: %stock %t.o -o %t && %run %t | diff %t.expected -
// RUN: %gcc -Os -S %s -o - | not grep xchg

// A fixed register is not the function's to change, though nothing reads it.
// RUN: %gcc -Oz -ffixed-r10 -DFIXED -S %s -o - | FileCheck %s --check-prefix=FIXED

// DUMP: COMPACT: narrow: {{.*}}exchanges in place of copies save about 1 byte
// CHECK-LABEL: narrow:
// CHECK: xchgl %edi, %eax
__attribute__((noipa)) int narrow(int x) { return x; }

// CHECK-LABEL: wide:
// CHECK: xchgq %rdi, %rax
__attribute__((noipa)) long wide(long x) { return x; }

// CHECK-LABEL: from_eax:
// CHECK: xchgl %eax, %edi
__attribute__((noipa)) int from_eax(int x) { return narrow(narrow(x)); }

// CHECK-LABEL: read_again:
// CHECK: movl %edi, %eax
__attribute__((noipa)) unsigned read_again(unsigned x, unsigned y) { return x / y + x; }

// Without %eax an exchange is no shorter.
// CHECK-LABEL: other_registers:
// CHECK: movl %esi, %edi
__attribute__((noipa)) int other_registers(int x, int y) { return narrow(y); }

// The caller may keep a value in a register that stock GCC's callee leaves alone.
// CHECK-LABEL: known:
// CHECK: xchgl %edi, %eax
static __attribute__((noinline, noclone)) int known(int x) { return x; }
// CHECK-LABEL: caller:
// CHECK: call known
__attribute__((noipa)) int caller(int x) { return known(x) * 3 + x; }

// The early return saves no register, and must change none.
// CHECK-LABEL: saves_all:
// CHECK: movl %edi, %eax
#define SAVES_ALL __attribute__((noipa, no_caller_saved_registers, target("general-regs-only")))
int count;
SAVES_ALL void bump(void);
SAVES_ALL int saves_all(int x, int y) { return y ? bump(), count : x; }
SAVES_ALL void bump(void) { count++; }

// CHECK-LABEL: frame:
// CHECK: movq %rbp, %rax
__attribute__((noipa)) void *frame(void) { return __builtin_frame_address(0); }

#ifdef FIXED
// FIXED-LABEL: fixed:
// FIXED: movq %r10, %rax
long fixed(void) {
  register long value __asm__("r10");
  __asm__("" : "=r"(value));
  return value;
}
#endif

// Optimized for speed, so that it has no exchange of its own.
__attribute__((optimize("O2"))) int main(void) {
  __builtin_printf("%d %ld %d %u\n", narrow(1), wide(1L << 40), from_eax(3), read_again(50, 7));
  __builtin_printf("%d %d %d %d\n", other_registers(4, 5), caller(6), saves_all(7, 0), !frame());
}
