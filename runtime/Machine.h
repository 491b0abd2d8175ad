// Decides which features and variants a described machine can use.
#pragma once

#include "runtime/Variants.h"

namespace weft::runtime::inline v1 {

/// What a CPU and its kernel report. A word that they lack is zero.
struct Machine {
  Architecture architecture;
  uint32_t words[WordCount] = {};

  constexpr bool has(Bits bits) const {
    return (words[bits.word] & bits.mask) == bits.mask;
  }

  constexpr bool has(const Feature &feature) const {
    return feature.architecture == architecture && has(feature.present) &&
           has(feature.enabled);
  }

  constexpr bool hasFeatureNamed(const char *name) const {
    for (const Feature &feature : features)
      if (has(feature) && __builtin_strcmp(feature.name, name) == 0)
        return true;
    return false;
  }

  constexpr bool runs(const Variant &variant) const {
    for (const Feature &feature : features)
      if (feature.isPartOf(variant) && !has(feature))
        return false;
    return variant.architecture == architecture;
  }

  /// The highest variant that runs here, among those up to `maxLevel`.
  constexpr const Variant &bestVariant(unsigned maxLevel = UINT8_MAX) const {
    const Variant *best = nullptr;
    for (const Variant &variant : variants)
      if (variant.level <= maxLevel && runs(variant))
        best = &variant;
    return *best;
  }
};

} // namespace weft::runtime::inline v1
