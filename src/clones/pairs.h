// Compares two variants together with all that they call, through any recursion.
#pragma once

#include "clones/listing.h"

namespace superopt::clones {

/// What is known of two variants by themselves.
struct Judgement {
  bool holds = false;
  /// If set, it holds only if it also does for each pair of callees of these equal texts.
  const Listing *left = nullptr;
  const Listing *right = nullptr;
};

/// Holds if both listings exist and have one text, subject to their callees.
Judgement judge_by_text(const Listing *left, const Listing *right);

/// Whether `judge` holds for the pair and for every pair of callees that it leads to. A pair that
/// comes round again is taken to hold, which is what lets recursive functions match.
bool holds_throughout(VariantId left, VariantId right,
                      const std::function<Judgement(VariantId, VariantId)> &judge);

} // namespace superopt::clones
