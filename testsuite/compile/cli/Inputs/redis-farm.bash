# shellcheck shell=bash
# Compiles on several "machines", each with a local cache of its own.
export SUPEROPT_CACHE=redis://127.0.0.1:$PORT SUPEROPT_REDIS_PASSWORD=hunter2

compile_on() {
  local machine=$PWD/machine-$1
  echo "== $1"
  XDG_CACHE_HOME=$machine SUPEROPT_REPORT=$machine/report "$CC" -O2 -g -c program.c -o unit.o
  cmp expected.o unit.o
  grep -hE '"(shared_cache_hits|solver_queries)"' "$machine"/report/*
  sed -n 's/.*"message": "\(peephole: .*\)/NOTE: \1/p' "$machine"/report/*
}

compile_on first
compile_on second
compile_on second
SUPEROPT_REDIS_PASSWORD='' SUPEROPT_CACHE=redis://default:hunter2@127.0.0.1:$PORT \
  compile_on password-in-url
SUPEROPT_CACHE=$SUPEROPT_CACHE/3 compile_on other-database
SUPEROPT_REDIS_PASSWORD=hunter2-is-old compile_on wrong-password

redis-cli -p "$PORT" eval "for _, key in ipairs(redis.call('KEYS', '*')) do
  redis.call('SET', key, string.rep('\\255', 40)) end" 0
compile_on poisoned
compile_on mended

kill -STOP "$SERVER"
compile_on frozen
kill -KILL "$SERVER"
compile_on absent
