// Judges a new order for a nest's accesses against its dependences. It knows
// nothing of the transformation that proposes the order.
#pragma once

#include "compiler/analysis/Dependence.h"

#include <deque>

namespace weft {

/// Two accesses that may touch the same bytes, of which one writes.
class Conflict {
public:
  Conflict(const Reference &first, const Reference &second, Loop scope,
           const Reference *model);
  Conflict(const Conflict &) = delete;

  /// Whether they can meet where `relations` hold.
  bool meets(llvm::ArrayRef<Relation> relations = {}) const {
    return dependence.mayMeet(scope, relations);
  }
  /// The same, if the source must also run `first` first.
  bool isOrdered(llvm::ArrayRef<Relation> relations = {}) const;
  /// Whether `second` can meet what `first` touched in an earlier iteration of
  /// the scope.
  bool isCarried() const;

  const Reference &first, &second;

private:
  friend class Conflicts;

  Loop scope;
  /// Two roots that may still alias are equal where they do.
  Reference aligned;
  Dependence dependence;
};

/// When an access runs. Times are compared like words in a dictionary.
using Time = llvm::SmallVector<Polynomial>;

/// All conflicts within one run of a loop, each both ways round. Finding them
/// adds guards that tell arrays and rows apart. The loop must not change.
class Conflicts {
public:
  explicit Conflicts(Loop scope);
  Conflicts(const Conflicts &) = delete;

  /// False if they cannot be known, and then no order is kept.
  explicit operator bool() const { return isKnown; }
  auto begin() const { return found.begin(); }
  auto end() const { return found.end(); }

  /// Whether the results stay the same if each access runs at `timeOf`, and
  /// those with one time in the source's order.
  bool keepOrder(llvm::function_ref<Time(const Reference &)> timeOf) const;
  /// Whether accesses in `inner` meet only at one value of its counter, in
  /// whichever iterations of the scope.
  bool keepApart(Loop inner) const;
  /// Whether, within one run of `inner`, accesses meet earlier stores only at a
  /// constant distance, so that their addresses show it.
  bool arePlainIn(Loop inner) const;

private:
  llvm::SmallVector<Reference, 0> all;
  std::deque<Conflict> found;
  Loop scope;
  bool isKnown = false;
};

/// Compares the counter of `loop` at two accesses.
Relation along(Loop loop, Relation::Kind kind);

} // namespace weft
