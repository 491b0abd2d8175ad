// An iteration takes as long as the slowest of its arithmetic, its accesses
// and the chain through its carried values.
#include "compiler/vectorize/Cost.h"

#include "compiler/analysis/Exact.h"
#include "compiler/analysis/Ranges.h"
#include "compiler/analysis/Reference.h"
#include "compiler/transforms/affine/Affine.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "compiler/vectorize/Plan.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {
namespace {

/// For a loop that says nothing of its length.
constexpr double usualTrips = 400;
/// The same for one that is all of its nest: it has no rows to be short.
constexpr double flatTrips = 4000;
constexpr double remainderTrips = 2;
constexpr double loopOverhead = 0.4, takenBranch = 0.12;
/// For a branch on data: a miss in one execution of four.
constexpr double misprediction = 4;
/// To start on a cache line that no prefetcher has brought, and for each line.
constexpr double jumpCycles = 3, lineCycles = 1.5;
/// The cycles of work that a core holds while it waits for results. A long
/// body overlaps little with the next iteration, so its own latency shows.
constexpr double lookahead = 26;
constexpr double rarely = 0.03;

struct Price {
  double compute = 0, memory = 0;
  /// Inner loops and stalls, which overlap with nothing.
  double serial = 0;

  void add(const Price &other, double share = 1) {
    compute += share * other.compute;
    memory += share * other.memory;
    serial += share * other.serial;
  }
  double cycles(double chain = 0) const {
    return std::max({compute, memory, chain}) + serial;
  }
};

/// Strength reduction and addressing modes make these nearly free.
bool isAddressArithmetic(Operation *op) {
  if (isa<ViewOp, AdvanceOp, AddressOp, OpaqueOp, AllocaOp, arith::ConstantOp>(
          op))
    return true;
  return isa<arith::AddIOp, arith::MulIOp, arith::IndexCastOp>(op) &&
         op->getResult(0).getType().isIntOrIndex() &&
         bitsOf(op->getResult(0).getType()) == 64 &&
         llvm::all_of(op->getUsers(), [](Operation *user) {
           return isa<AccessOpInterface>(user)
                      ? !isa<StoreOp>(user)
                      : isa<ViewOp, AdvanceOp, arith::AddIOp, arith::MulIOp,
                            arith::IndexCastOp>(user);
         });
}

/// For starting a loop, and for the branch that ends it.
double entryCycles(Loop loop) {
  constexpr double fixed = 1, counted = 4, unforeseen = 16;
  if (loop.more())
    return expectedTripsOf(loop.operation()) > 2 ? unforeseen : counted;
  return loop.upper() && loop.upper()->asConstant() ? fixed : counted;
}

bool hasElse(scf::IfOp branch) {
  return branch.elseBlock() &&
         !branch.elseBlock()->without_terminator().empty();
}

double shareTaken(scf::IfOp branch) {
  if (branch->hasAttr(unlikelyAttr))
    return rarely;
  if (branch->hasAttr(likelyAttr) && hasElse(branch))
    return 1 - rarely;
  bool onlySkipsLoop = !hasElse(branch) && !Loop::inside(branch).empty();
  return branch->hasAttr(likelyAttr) || onlySkipsLoop ? 1 : 0.5;
}

class Pricer {
public:
  enum class Run : uint8_t { Usual, Short, Overlapped };

  explicit Pricer(const Target &target, Run run = Run::Usual)
      : target(target), unit(target.vectorUnit()), run(run) {}

  Price of(Block &block) {
    Price price;
    for (Operation &op : block.without_terminator()) {
      if (Loop loop{&op})
        price.serial += whole(loop);
      else if (auto known = op.getAttrOfType<FloatAttr>(priceAttr))
        price.serial += known.getValueAsDouble();
      else if (auto branch = dyn_cast<scf::IfOp>(op))
        price.add(of(branch));
      else if (!isAddressArithmetic(&op))
        price.add(of(&op));
    }
    return price;
  }

  double whole(Loop loop) {
    return entryCycles(loop) +
           expectedTripsOf(loop.operation()) * iteration(loop);
  }

  Price work(Block &body) {
    Price price = of(body);
    price.compute += loopOverhead;
    price.serial += takenBranch;
    return price;
  }

  double iteration(Loop loop) {
    Price price = work(loop.body());
    if (run == Run::Overlapped || (run == Run::Short && loop.more()))
      return price.cycles();
    price.memory += cacheCycles(loop) + crossingCycles(loop);
    if (loop.isInnermost())
      price.memory += 2 * std::max(0.0, registersNeeded(loop) - unit.registers);
    double chain = 0;
    for (Value carried : loop.carried())
      chain = std::max(chain, latencyOf(loop, carried));
    if (loop.isInnermost())
      chain = std::max(chain, depthOf(loop) * price.compute /
                                  (price.compute + lookahead));
    return price.cycles(chain);
  }

  /// A load that fills a line takes twice as long if it lies across two. Most
  /// do in a stencil, whose loads are a few elements apart.
  double crossingCycles(Loop loop) const {
    int64_t line = target.caches().line, bytes = 0;
    if (unit.fixedBits / 8 < line || !loop.isInnermost())
      return 0;
    SmallVector<Polynomial> starts;
    bool isStencil = false;
    for (const Reference &load : referencesIn(loop.operation())) {
      if (load.isWrite() || load.bytes < line)
        continue;
      bytes += load.bytes;
      isStencil =
          isStencil || llvm::any_of(starts, [&](const Polynomial &start) {
            return (start - load.address).asConstant().value_or(0) % line != 0;
          });
      starts.push_back(load.address);
    }
    return isStencil
               ? 0.5 * static_cast<double>(bytes) / static_cast<double>(line)
               : 0;
  }

  Price of(Operation *op) {
    Block scratch;
    Builder builder(op);
    builder.setInsertionPointToStart(&scratch);
    Cost cost = target.cost(isa<VectorTransferOpInterface>(op)
                                ? buildExplicitAccess(builder, op)
                                : op);
    // On the newest cores even a vector addition takes two cycles.
    bool isVector =
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>);
    latencies[op] = isVector && cost.latency > 0 ? std::max(cost.latency, 2.0)
                                                 : cost.latency;
    // A transpose holds more values than registers do, and more rows than the
    // prefetchers follow.
    constexpr double transposing = 1.35;
    constexpr size_t longestRecord = 4;
    auto group = dyn_cast<StoreGroupOp>(op);
    double factor =
        group && group.getMembers().size() > longestRecord ? transposing : 1;
    return {factor * cost.compute, factor * cost.memory};
  }

private:
  Price of(scf::IfOp branch) {
    bool holdsLoop = !Loop::inside(branch).empty();
    double taken = shareTaken(branch);
    if (run == Run::Short && (branch->hasAttr(longRunAttr) || taken == rarely))
      taken = taken == rarely ? 1 : 0;
    Price price{.compute = loopOverhead};
    price.add(of(*branch.thenBlock()), taken);
    if (hasElse(branch) && taken < 1)
      price.add(of(*branch.elseBlock()), 1 - taken);
    // Without a store it becomes a select; an exit is taken only once.
    Loop loop = Loop::around(branch);
    if (run != Run::Short && taken == 0.5 && !holdsLoop && loop &&
        !loop.more() && !isFunctionOfCounter(branch.getCondition(), loop) &&
        llvm::any_of(referencesIn(branch),
                     [](const Reference &r) { return r.isWrite(); }))
      price.serial += misprediction;
    return price;
  }

  /// For accesses that reach new cache lines in every iteration, as down a
  /// column.
  double cacheCycles(Loop loop) {
    double line = target.caches().line, cycles = 0;
    SmallVector<Polynomial> seen;
    for (const Reference &reference : referencesIn(loop.operation())) {
      if (reference.bytes == 0 || Loop::around(reference.op) != loop)
        continue;
      Polynomial stride = reference.address.coefficientOf(loop.counter());
      std::optional<int64_t> constant = stride.asConstant();
      if (constant && std::abs(static_cast<double>(*constant)) <= 4 * line)
        continue;
      Polynomial stream = reference.address - reference.address.constantTerm();
      if (llvm::is_contained(seen, stream))
        continue;
      seen.push_back(stream);
      cycles +=
          jumpCycles +
          lineCycles * std::ceil(static_cast<double>(reference.bytes) / line);
    }
    return cycles;
  }

  /// The latency of the longest chain within one iteration.
  double depthOf(Loop loop) const {
    DenseMap<Value, double> ready;
    double depth = 0;
    for (Operation &op : loop.body()) {
      double start = 0;
      for (Value operand : op.getOperands())
        start = std::max(start, ready.lookup(operand));
      if (auto branch = dyn_cast<scf::IfOp>(op); branch && branch.elseBlock())
        for (Value usual : branch.elseYield().getOperands())
          start = std::max(start, ready.lookup(usual));
      for (Value result : op.getResults())
        depth = std::max(depth, ready[result] = start + latencies.lookup(&op));
    }
    return depth;
  }

  double latencyOf(Loop loop, Value carried) {
    DenseMap<Value, double> ready{{carried, 0}};
    loop.body().walk([&](Operation *op) {
      std::optional<double> start;
      auto await = [&](ValueRange values) {
        for (Value value : values)
          if (auto found = ready.find(value); found != ready.end())
            start = std::max(start.value_or(0), found->second);
      };
      if (!isa<scf::IfOp>(op))
        await(op->getOperands());
      else if (!op->hasAttr(unlikelyAttr))
        for (Region &region : op->getRegions())
          if (!region.empty())
            await(region.front().getTerminator()->getOperands());
      if (start)
        for (Value result : op->getResults())
          ready[result] = *start + latencies.lookup(op);
    });
    return ready.lookup(loop.nextOf(carried));
  }

  double registersOf(Value value) const {
    auto type = dyn_cast<VectorType>(value.getType());
    if (!type || type.getElementType().isInteger(1))
      return 0;
    Operation *op = value.getDefiningOp();
    if (isa_and_present<vector::BroadcastOp, arith::ConstantOp>(op))
      return 1;
    return std::ceil(static_cast<double>(type.getNumElements() * bitsOf(type)) /
                     (type.isScalable() ? unit.scalableBits : unit.fixedBits));
  }

  /// The most vector registers that are live at once. Invariants can be read
  /// from memory at no great cost, and are not counted.
  double registersNeeded(Loop loop) const {
    DenseSet<Value> live;
    double now = 0, most = 0;
    for (Operation &op : llvm::reverse(loop.body())) {
      for (Value result : op.getResults())
        now -= live.erase(result) ? registersOf(result) : 0;
      for (Value operand : op.getOperands())
        if (loop.defines(operand) && live.insert(operand).second)
          now += registersOf(operand);
      most = std::max(most, now);
    }
    return most;
  }

  const Target &target;
  VectorUnit unit;
  Run run;
  DenseMap<Operation *, double> latencies;
};

bool isWindow(Loop loop) {
  SmallVector<Loop> outer = Loop::nestAround(loop.operation());
  return llvm::any_of(
      referencesIn(loop.operation()), [&](const Reference &reference) {
        Polynomial stride = reference.address.coefficientOf(loop.counter());
        return stride != 0 && llvm::any_of(outer, [&](Loop other) {
                 Polynomial slide =
                     reference.address.coefficientOf(other.counter());
                 return (slide == stride || slide == stride * -1) &&
                        !loop.upper().value_or(0).mentions(other.counter());
               });
      });
}

} // namespace

bool isRemainder(Loop loop) {
  constexpr int64_t longest = 16;
  if (!loop.trips())
    return false;
  // The counter starts at a multiple of a quotient of the length.
  Polynomial trips = ExactReader().read(loop.trips());
  return llvm::any_of(trips.terms(), [&](const Polynomial::Term &term) {
    if (term.factors.size() != 1 || term.coefficient < -longest)
      return false;
    Value groups = term.factors[0];
    if (auto atLeastZero = groups.getDefiningOp<arith::MaxSIOp>())
      groups = atLeastZero.getLhs();
    auto quotient = groups.getDefiningOp<arith::DivSIOp>();
    return quotient && constantOf(quotient.getRhs()) == -term.coefficient &&
           (ExactReader().read(quotient.getLhs()) - trips + Polynomial(term))
               .asConstant()
               .has_value();
  });
}

double expectedRuns(Loop loop) {
  double runs = 1;
  for (Block *block = &loop.body(); block;
       block = block->getParentOp()->getBlock()) {
    Operation *op = block->getParentOp();
    if (auto branch = dyn_cast<scf::IfOp>(op))
      runs *= block == branch.thenBlock() ? shareTaken(branch)
                                          : 1 - shareTaken(branch);
    else if (Loop(op))
      runs *= expectedTripsOf(op);
  }
  return runs;
}

void estimateTrips(Operation *kernel) {
  kernel->walk([](LoopLikeOpInterface op) {
    Loop loop(op);
    double trips = loop.trips() && isWindow(loop)            ? windowTrips
                   : loop.isInnermost() && !Loop::around(op) ? flatTrips
                                                             : usualTrips;
    if (std::optional<int64_t> known = loop.constantTrips())
      trips = static_cast<double>(*known);
    else if (isRemainder(loop))
      trips = remainderTrips;
    else if (loop.trips())
      trips = std::min(trips, static_cast<double>(Ranges().max(loop.trips())));
    expectTrips(op, std::max(trips, 0.0));
  });
}

double priceKernel(Operation *kernel, const Target &target) {
  return Pricer(target).of(kernel->getRegion(0).front()).cycles();
}

double priceLoop(Loop loop, const Target &target) {
  return Pricer(target).whole(loop);
}

double priceOperation(Operation *op, const Target &target) {
  return isAddressArithmetic(op) ? 0 : Pricer(target).of(op).cycles();
}

double priceOnce(Loop loop, const Target &target) {
  return Pricer(target).iteration(loop);
}

double priceOverlapped(Loop loop, const Target &target) {
  return Pricer(target, Pricer::Run::Overlapped).iteration(loop);
}

double memoryExcess(Loop loop, const Target &target) {
  Pricer pricer(target);
  Price price = pricer.work(loop.body());
  return price.memory + pricer.crossingCycles(loop) - price.compute;
}

double priceShortRun(Operation *op, const Target &target) {
  return Pricer(target, Pricer::Run::Short)
      .work(op->getRegion(0).front())
      .cycles();
}

} // namespace weft
