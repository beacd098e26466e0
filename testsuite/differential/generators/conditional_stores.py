"""Loops with stores under conditions, in shared, local and fresh memory.

A program is a few functions, each a random loop form around a random tree of branches. It calls
them on random, constant, periodic and changing data, with lengths around those of the stretches,
and with memory that overlaps. Some arms divide, index or follow a pointer that only their condition
makes safe: otherwise it is null, or leads to a page that is closed or read-only."""

import random
from string import Template

FUNCTIONS = 6

_PRELUDE = """\
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#define SIZE 2600
typedef unsigned long long u64;
struct item { short key; char tag; int value; unsigned bits : 5; float real; };
static int input[SIZE + 8], output[2 * SIZE + 8], *links[SIZE + 8], total;
static struct item items[SIZE + 8], kept[2 * SIZE + 8];
static double reals[2 * SIZE + 8];
struct node { int a, b; struct node *next; double real; };
static struct node pool[64], *nodes[SIZE + 8], *wild[SIZE + 8];
enum { PAGE = 1 << 16, CELLS = PAGE / sizeof(int) };
static int *fenced, *targets[SIZE + 8];
static u64 seed = 88172645463325252ull, hash;
static unsigned next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed >> 32;
}
static void mix(u64 value) { hash = (hash ^ value) * 1099511628211ull + (hash >> 40); }
__attribute__((noipa)) void use(const void *memory, size_t size) {
  for (const unsigned char *byte = memory; size--;)
    hash = hash * 31 + *byte++;
}
// Closed, read-only, closed.
static void fence(void) {
  char *pages = mmap(0, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  fenced = (int *)(pages + PAGE);
  mprotect(fenced, PAGE, PROT_READ | PROT_WRITE);
  for (int i = 0; i < CELLS; i++)
    fenced[i] = next() % 200;
  mprotect(fenced, PAGE, PROT_READ);
}
typedef u64 loop(int *, int *, double *, struct item *, struct item *, int, int);
static void run(loop *function) {
  static const int lengths[] = {0, 1, 7, 9, 63, 64, 65, 81, 128, 129, 144, 193, 700, 2113, SIZE};
  for (int round = 0; round < 40; round++) {
    int n = lengths[next() % (sizeof lengths / sizeof *lengths)];
    unsigned period = next() % 3 ? SIZE : 1 + next() % 9, calm = next() % 3 ? 0 : next() % SIZE;
    for (unsigned i = 0; i < SIZE + 8; i++) {
      input[i] = i < calm ? 0 : i < period ? (int)(next() % 200) - 100 : input[i - period];
      output[i] = next() % 200 - 100u;
      links[i] = input[i] & 1 ? &input[next() % SIZE] : 0;
      nodes[i] = input[i] & 4 ? &pool[i % 64] : 0;
      wild[i] = input[i] & 8 ? &pool[i % 61] : (struct node *)(fenced + CELLS);
      targets[i] = input[i] & 16 ? &pool[i % 59].b : &fenced[i];
      pool[i % 64] = (struct node){i, input[i], i % 3 ? &pool[i % 53] : 0, i * .5};
      reals[i] = input[i] * .25;
      items[i].key = input[i], items[i].value = i, items[i].real = input[i] * 3;
    }
    input[n] = 1000;
    int *o = next() % 4 ? output : input + next() % 3;
    if (o != output && n > SIZE / 2 - 4)
      o = output;
    struct item *d = next() % 4 || n > 1000 ? kept : items;
    mix(function(input, o, reals, items, d, n, next() % 99 - 49u));
    use(input, sizeof input), use(output, sizeof output), use(reals, sizeof reals), mix(total);
    for (int i = 0; i < 64; i++)
      mix(pool[i].a), mix(pool[i].b);
    for (int i = 0; i < SIZE; i++)
      mix(kept[i].key + kept[i].tag + kept[i].bits + (u64)kept[i].value + items[i].value);
  }
}
"""

_FORMS = [
    "for ($index i = 0; i < ($index)n; i++) { $body }",
    "for ($index i = 0; i < ($index)n; i++) { $body }",
    "for (int i = n - 1; i >= 0; i--) { $body }",
    "for (int i = 1; i <= n; i += $step) { $body }",
    "for (int *p = a; p != a + n; p++) { long i = p - a; $body }",
    "for (int i = 0; i < n && a[i] != 1000; i++) { $body }",
    "for (int i = 0; i < n; i++) { if (a[i] == t + 52) break; $body }",
    "for (int i = 0; i < n; i += 1 + (a[i] & 1)) { $body }",
    "for (int m = n % 61; m > 0; m--) { k = j = 0; for (int i = 0; i < m; i++) { $body } }",
    "{ int i = 0; do { $body } while (++i < n); }",
]
_CONDITIONS = [
    "a[i] $relation t",
    "a[i] $relation t",
    "a[i] & 2",
    "a[i] < a[2]",
    "a[i] > a[i + 1]",
    "a[i] > o[i]",
    "a[i] > own[i]",
    "a[i] > own[i]",
    "a[i] < own[a[i] & 63]",
    "f[i] $relation t",
    "f[i] > f[i + 1]",
    "s[i].key $relation t",
    "s[i].real $relation 3.f",
    "(a[i] > t && a[i + 1] < 20)",
    "(a[i] < t || f[i] > 9)",
    "(sum ^ a[i]) & 4",
]
# Those that move `k` or `j` appear once in a function, which keeps the indices within bounds.
_MOVES = [
    ["o[k++] = a[i];", "d[k++] = s[i];", "f[k++] = f[i] * .5;", "own[k++] = a[i];"],
    ["{ int x = o[j]; o[j++] = o[i]; o[i] = x; }", "d[j].key = i, d[j].value = t, j++;"],
]
_EFFECTS = [
    "o[i] = t;",
    "o[i] = a[i] + 1u;",
    "o[i] = a[i] < 50 && a[i] > -50 ? a[i] * 40000000 : 3;",
    "own[i] = a[i];",
    "own[i] = a[i];",
    "own[i] = t;",
    "own[a[i] & 63] = a[i];",
    "o[a[i] & 15] += 1u;",
    "{ int x = a[i]; a[i] = a[i + 1]; a[i + 1] = x; }",
    "{ double x = f[i]; f[i] = f[i + 1]; f[i + 1] = x; }",
    "{ struct item x = s[i]; s[i] = s[i + 1]; s[i + 1] = x; }",
    "{ int x = a[2]; a[2] = a[i]; a[i] = x; }",
    "o[i] = \"table\"[a[i] & 3];",
    "((char *)o)[i + 1] = t;",
    "d[i].tag = a[i];",
    "d[i].bits = a[i];",
    "f[i] = t / 4.;",
    "real += f[i];",
    "real -= a[i];",
    "sum += a[i];",
    "total = a[i];",
    "if (links[i]) o[i] = *links[i];",
    "if (a[i] > 0) o[i] = 1000 / a[i];",
]
# A condition, and the node that is there only if it holds.
_GUARDS = [
    ("nodes[i]", "nodes[i]"),
    ("nodes[i]", "nodes[i]"),
    ("nodes[i] && nodes[i]->next", "nodes[i]->next"),
    ("wild[i] != (struct node *)(fenced + CELLS)", "wild[i]"),
]
_USES = [
    "o[i] = $node->a, d[i].value = $node->b;",
    "o[i] = $node->a, own[i] = $node->b;",
    "o[i] = $node->a, $node->b = 1;",
    "o[i] = $node->b, f[i] = $node->real;",
    "sum += $node->a, total = $node->b;",
]
_FENCED = [
    ("(short)a[i] >= 0", "o[i] = fenced[(short)a[i] >> 1];"),
    ("a[i] + 0u < 99", "{ int x = a[i]; o[i] = fenced[x], d[i].value = fenced[x + 1]; }"),
    ("(signed char)a[i] < 0", "o[i] = fenced[CELLS + (signed char)a[i]];"),
    ("targets[i] != &fenced[i]", "*targets[i] = t;"),
    ("targets[i] != &fenced[i]", "o[i] = *targets[i], *targets[i] = t;"),
]
_OWN = [
    "$type own[SIZE + 8] = {0};",
    "$type *own = calloc(n + 70, sizeof *own);",
    "$type *own = malloc((n + 70) * sizeof *own); memset(own, 0, (n + 70) * sizeof *own);",
    "$type own[n + 70]; memset(own, 0, sizeof own);",
    "static $type own[SIZE + 8];",
]


def _condition(rng: random.Random) -> str:
    return Template(rng.choice(_CONDITIONS)).substitute(
        relation=rng.choice(["<", "<=", ">", ">=", "==", "!="])
    )


def _guarded(rng: random.Random) -> str:
    guard, node = rng.choice(_GUARDS)
    effect = Template(rng.choice(_USES)).substitute(node=node)
    if rng.random() < 0.3:
        guard, effect = rng.choice(_FENCED)
    if rng.random() < 0.7:
        guard = f"({_condition(rng)}) && {guard}"
    # An earlier store lets the arm's store stay in place, as a select of values.
    return f"{'o[i] = t; ' if rng.random() < 0.7 else ''}if ({guard}) {effect}"


def _branch(rng: random.Random, moves: list[str], depth: int) -> str:
    def arm() -> str:
        parts = [
            moves.pop() if moves and rng.random() < 0.3 else rng.choice(_EFFECTS)
            for _ in range(rng.choice([1, 1, 1, 2, 3]))
        ]
        if depth > 0 and rng.random() < 0.25:
            parts.insert(rng.randrange(2), _branch(rng, moves, depth - 1))
        return " ".join(parts)

    condition = _condition(rng)
    other = f" else {{ {arm()} }}" if rng.random() < 0.35 else ""
    return f"if ({condition}) {{ {arm()} }}{other}"


def _function(rng: random.Random, name: str) -> str:
    moves = [rng.choice(group) for group in _MOVES]
    rng.shuffle(moves)
    body = [_branch(rng, moves, 2) for _ in range(rng.choice([1, 1, 1, 2]))]
    if rng.random() < 0.35:
        body = [_guarded(rng)]
    elif rng.random() < 0.2:
        body = [f"if ({rng.choice(['a[i] > own[i]', 'a[i] < t'])}) own[i] = a[i];"]
    elif rng.random() < 0.15:
        other = rng.choice(["i + 1", "i + 1", "i + 2", "2"])
        swap = f"int x = a[{other}]; a[{other}] = a[i]; a[i] = x{rng.choice(['', ' ^ 1'])};"
        body = [f"if (a[i] > a[{other}]) {{ {swap} {rng.choice(['', 'o[i] = t;'])} }}"]
    if rng.random() < 0.25:
        body.insert(rng.randrange(2), rng.choice(_EFFECTS))
    loop = Template(rng.choice(_FORMS)).substitute(
        index=rng.choice(["int", "unsigned", "long", "size_t", "short"]),
        step=rng.choice("123"),
        body="\n    ".join(body),
    )
    own = Template(rng.choice(_OWN)).substitute(type=rng.choice(["int", "int", "short", "float"]))
    shown = "use(own, (n + 1) * sizeof *own);"
    return (
        f"__attribute__((noipa)) u64 {name}(int *a, int *o, double *f, struct item *s,\n"
        "    struct item *d, int n, int t) {\n"
        f"  unsigned sum = 0; int k = 0, j = 0; double real = -0.;\n  {own}\n"
        f"  {shown if rng.random() < 0.15 else ''}\n  {loop}\n  {shown}\n"
        f"  use(&real, sizeof real);{' free(own);' if 'alloc' in own else ''}\n"
        "  return sum + ((u64)k << 32) + ((u64)j << 48);\n}\n"
    )


def generate(seed: int) -> str:
    rng = random.Random(seed)
    names = [f"loop{number}" for number in range(FUNCTIONS)]
    calls = "".join(f'  run({name}), printf("{name} %llx\\n", hash);\n' for name in names)
    functions = "".join(_function(rng, name) for name in names)
    return f"{_PRELUDE}{functions}int main(void) {{\n  fence();\n{calls}}}\n"
