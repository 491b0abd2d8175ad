// Why a loop was left alone, in the user's terms.
#pragma once

#include <optional>
#include <string>

namespace weft {

struct Obstacle {
  std::string tag;
  /// What stood in the way and, if anything would, what would remove it.
  std::string text;
};

/// The outcome of a step that can be refused: empty if it succeeded.
using Refusal = std::optional<Obstacle>;

} // namespace weft
