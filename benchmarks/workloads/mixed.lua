-- Calls, tables, strings, patterns, sorting, closures and garbage collection.
local state = 1
local function random(limit)
  state = (state * 1103515245 + 12345) % 2147483648
  return state // 65536 % limit + 1
end

local function fibonacci(n)
  return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end
print(fibonacci(31))

local function tree(depth)
  return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) }
end
local function nodes(t)
  return t[1] and 1 + nodes(t[1]) + nodes(t[2]) or 1
end
local total = 0
for _ = 1, 20 do total = total + nodes(tree(13)) end
print(total)

local words = {}
for i = 1, 100000 do
  words[i] = string.format("%s%x", string.char(96 + random(26)):rep(random(4)), random(4000))
end
table.sort(words)
local counts, distinct = {}, 0
for word in table.concat(words, " "):gsub("%d", "<%0>"):gmatch("%S+") do
  if not counts[word] then distinct = distinct + 1 end
  counts[word] = (counts[word] or 0) + 1
end
print(distinct, words[1], words[#words])

local composite, primes = {}, 0
for n = 2, 1000000 do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, 1000000, n do composite[multiple] = true end
  end
end
print(primes)

local sum = 0.0
for i = 1, 20000 do
  sum = sum + load(("local x = ... return x * %d + math.sqrt(x) / %d"):format(i, random(9)))(i)
end
print(("%.3f"):format(sum))
