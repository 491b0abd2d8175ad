// Which iterations of a nest touch the same bytes, by isl.
#pragma once

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Reference.h"

#include <array>

namespace weft {

/// What two accesses of one array must satisfy for their subscripts to be
/// compared one by one: their offsets within a row stay less than a row apart.
struct WithinRow {
  std::array<Polynomial, 2> columns;
  std::array<int64_t, 2> bytes;
  Polynomial row;
};

/// Where a first and a second access meet, as the second's counter minus the
/// first's, when all loops outside that one are in the same iteration.
struct Distances {
  bool zero = true;
  /// The least positive distance, and the least negative one without its sign.
  std::optional<int64_t> forward = 1, backward = 1;

  bool isCarried() const { return forward || backward; }
  bool isEmpty() const { return !zero && !isCarried(); }
};

/// Compares a value at the first access with one at the second.
struct Relation {
  enum class Kind { Equal, Less, Greater };

  Polynomial first;
  Kind kind;
  Polynomial second;
};

/// The dependence between two accesses. Where analysis fails, or the roots
/// differ and may alias, it is every distance.
class Dependence {
public:
  /// `model`, of the same array, shows its rows if the two do not.
  Dependence(const Reference &first, const Reference &second,
             const Reference *model = nullptr);

  /// `loop` holds both accesses.
  Distances along(Loop loop) const;
  /// Whether they can meet in one run of `scope`, where `relations` hold.
  bool mayMeet(Loop scope, llvm::ArrayRef<Relation> relations) const;
  /// For each common loop, outermost first, the one distance at which the two
  /// meet, or nothing for `*`. Empty if they never meet.
  std::optional<llvm::SmallVector<std::optional<int64_t>>> vector() const;

  /// The answers hold only if these do.
  llvm::ArrayRef<WithinRow> assumptions() const { return rows; }
  /// The distance depends on a value that is fixed for the whole nest, so a
  /// guard can know more than this.
  bool isParametric() const { return parametric; }

private:
  class Problem;

  const Reference &first, &second;
  llvm::SmallVector<Loop> common;
  std::array<llvm::SmallVector<Polynomial>, 2> subscripts;
  llvm::SmallVector<WithinRow, 1> rows;
  bool parametric = false;
};

} // namespace weft
