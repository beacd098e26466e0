-- Counts the words of standard input, and prints the commonest with the pairs that they start.
local counts, followers, previous = {}, {}, ""
for line in io.lines() do
  for word in line:gmatch("[%a_][%w_]*") do
    counts[word] = (counts[word] or 0) + 1
    followers[previous] = followers[previous] or {}
    table.insert(followers[previous], word)
    previous = word
  end
end

local words = {}
for word in pairs(counts) do words[#words + 1] = word end
table.sort(words, function(a, b)
  if counts[a] ~= counts[b] then return counts[a] > counts[b] end
  return a < b
end)

for rank = 1, math.min(200, #words) do
  local word, hash = words[rank], 0
  for _, follower in ipairs(followers[word] or {}) do
    for i = 1, #follower do hash = (hash * 31 + follower:byte(i)) % 1000003 end
  end
  print(string.format("%-20s %6d %7d", word, counts[word], hash))
end
