// Turns the access interface's answers into addresses, and compares them.
#include "compiler/analysis/Reference.h"

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Ranges.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace weft {

/// The values that `value` is an advanced copy of one of.
static Values sourcesOf(Value value) {
  if (Loop loop = Loop::carrying(value))
    return {loop.initOf(value), loop.nextOf(value)};
  Operation *op = value.getDefiningOp();
  if (isa_and_present<AdvanceOp, OpaqueOp>(op))
    return {op->getOperand(0)};
  if (isa_and_present<arith::SelectOp>(op))
    return {op->getOperand(1), op->getOperand(2)};
  if (Loop loop{op})
    return {loop.carried()[cast<OpResult>(value).getResultNumber()]};
  if (auto branch = dyn_cast_if_present<scf::IfOp>(op)) {
    unsigned number = cast<OpResult>(value).getResultNumber();
    return {branch.thenYield().getOperand(number),
            branch.elseYield().getOperand(number)};
  }
  return {};
}

Value rootOf(Value address) {
  while (auto step = address.getDefiningOp<AdvanceOp>())
    address = step.getAddress();
  llvm::SetVector<Value> reached;
  reached.insert(address);
  Value root;
  for (size_t i = 0; i < reached.size(); ++i) {
    Values sources = sourcesOf(reached[i]);
    if (sources.empty() && root)
      return address;
    if (sources.empty())
      root = reached[i];
    reached.insert_range(sources);
  }
  if (auto start = root.getDefiningOp<AddressOp>())
    return start.getMemref();
  return root;
}

/// The distance between neighbours along each dimension, in elements.
static std::optional<SmallVector<Polynomial>> stridesOf(Value memref) {
  SmallVector<Polynomial> strides;
  if (auto view = memref.getDefiningOp<ViewOp>()) {
    for (Value stride : view.getStrides())
      strides.push_back(Polynomial::of(stride));
    strides.emplace_back(1);
    return strides;
  }
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type || !type.getLayout().isIdentity() || !isa<BlockArgument>(memref))
    return std::nullopt;
  for (int64_t stride : type.getStridesAndOffset().first) {
    if (ShapedType::isDynamic(stride))
      return std::nullopt;
    strides.emplace_back(stride);
  }
  return strides;
}

static bool addSubscripts(Reference &reference, int64_t size) {
  const Access &access = reference.access;
  std::optional<SmallVector<Polynomial>> strides = stridesOf(access.base);
  if (!strides)
    return false;
  for (auto [expr, stride] : zip(access.subscripts.getResults(), *strides)) {
    std::optional<Polynomial> subscript =
        Polynomial::of(expr, access.subscripts.getNumDims(), access.operands);
    if (!subscript)
      return false;
    reference.address = reference.address + *subscript * stride * size;
  }
  return true;
}

/// Pointers that were taken from a memref count from that memref.
static Polynomial addressOf(Value pointer) {
  if (isa<MemRefType>(pointer.getType()))
    return Polynomial::symbol(pointer);
  Polynomial address = Polynomial::of(pointer);
  for (Value symbol : address.symbols())
    if (auto start = symbol.getDefiningOp<AddressOp>())
      address =
          address.substitute(symbol, Polynomial::symbol(start.getMemref()));
  return address;
}

static bool touchesMemory(Operation *op) {
  if (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
      isa<GuardOp, UnchangedOp, DomainErrorOp, AllocaOp, func::FuncOp>(op))
    return false;
  return !isMemoryEffectFree(op);
}

std::optional<Reference> Reference::of(Operation *op) {
  // Most operations are arithmetic, and asking for interfaces is slow.
  if (isa_and_present<arith::ArithDialect>(op->getDialect()))
    return std::nullopt;
  auto described = dyn_cast<AccessOpInterface>(op);
  if (!described) {
    if (!touchesMemory(op))
      return std::nullopt;
    return Reference{.op = op, .access = {.isWrite = true}};
  }
  Reference reference{.op = op, .access = described.describe()};
  const Access &access = reference.access;
  Value pointer = access.base;
  Operation *typed = op;
  if (auto view = pointer.getDefiningOp<ViewOp>()) {
    pointer = view.getAddress();
    typed = view;
  }
  reference.root = rootOf(pointer);
  reference.address = addressOf(pointer);
  reference.typeClass = typed->getAttrOfType<StringAttr>("type_class");
  reference.isUnaligned = typed->hasAttr("unaligned");
  reference.array = op->getAttrOfType<DenseI64ArrayAttr>(arrayAttr);
  int64_t size = llvm::divideCeil(bitsOf(access.element), 8);
  bool placed = !access.subscripts || addSubscripts(reference, size);
  if (placed && !access.isScattered && !access.lanes.isScalable())
    reference.bytes = size * access.lanes.getFixedValue();
  return reference;
}

static std::string quoted(Location location, StringRef otherwise) {
  StringRef text = sourceName(location);
  return text.empty() ? otherwise.str() : ("'" + text + "'").str();
}

std::string Reference::name() const {
  return quoted(op->getLoc(), isWrite() ? "a store" : "a load");
}

std::string nameOf(Value value) { return quoted(value.getLoc(), "a value"); }

Value Reference::buildAddress(Builder &builder, const Polynomial &where,
                              function_ref<Value(Value)> map) const {
  Value start = map ? map(root) : root;
  if (isa<MemRefType>(start.getType()))
    start = builder.create<AddressOp>(builder.getI64Type(), start);
  Polynomial origin = addressOf(root);
  return builder.advance(start, (where - origin).build(builder, map));
}

Value Reference::buildLoad(Builder &builder, Value where,
                           Value condition) const {
  Operation *load = condition
                        ? builder
                              .create<LoadIfOp>(access.element, condition,
                                                where, typeClass, isUnaligned)
                              .getOperation()
                        : builder.create<LoadOp>(access.element, where,
                                                 typeClass, isUnaligned);
  load->setLoc(op->getLoc());
  if (array)
    load->setAttr(arrayAttr, array);
  return load->getResult(0);
}

void Reference::buildStore(Builder &builder, Value value, Value where,
                           Value condition) const {
  Operation *store =
      condition ? builder
                      .create<StoreIfOp>(condition, value, where, typeClass,
                                         isUnaligned)
                      .getOperation()
                : builder.create<StoreOp>(value, where, typeClass, isUnaligned);
  store->setLoc(op->getLoc());
  if (array)
    store->setAttr(arrayAttr, array);
}

void Reference::rebuild(Value condition) const {
  Builder builder(op);
  // Operands may have been replaced since this was described.
  Reference now = *of(op);
  Value where = now.access.subscripts ? now.buildAddress(builder, now.address)
                                      : now.access.base;
  if (isWrite())
    buildStore(builder, now.access.data, where, condition);
  else
    now.access.data.replaceAllUsesWith(buildLoad(builder, where, condition));
  op->erase();
}

Reference Reference::rebased(const Reference &other) const {
  Reference moved = *this;
  moved.root = other.root;
  moved.address = address - addressOf(root) + addressOf(other.root);
  return moved;
}

SmallVector<Reference, 0> referencesIn(Operation *op) {
  SmallVector<Reference, 0> references;
  op->walk([&](Operation *nested) {
    if (std::optional<Reference> reference = Reference::of(nested))
      references.push_back(std::move(*reference));
  });
  return references;
}

static Attribute factOf(Value root, StringRef name) {
  auto argument = dyn_cast<BlockArgument>(root);
  auto kernel = dyn_cast<func::FuncOp>(root.getParentBlock()->getParentOp());
  if (!argument || !kernel)
    return {};
  return kernel.getArgAttr(argument.getArgNumber(), name);
}

bool haveOneOrigin(Value lhs, Value rhs) {
  Attribute origin = factOf(lhs, attr::origin);
  return lhs == rhs || (origin && origin == factOf(rhs, attr::origin));
}

/// An argument cannot point into a variable that the kernel itself creates, nor
/// anything into its scratch memory.
static bool isNewerThan(Value local, Value other) {
  // Scratch memory comes out of the branch that asks for it.
  Values sources = sourcesOf(local);
  return (!sources.empty() && sources[0].getDefiningOp<ScratchOp>()) ||
         (local.getDefiningOp<AllocaOp>() &&
          (other.getDefiningOp<AllocaOp>() ||
           (isa<BlockArgument>(other) && !Loop::carrying(other))));
}

bool mayAlias(const Reference &lhs, const Reference &rhs) {
  if (!lhs.root || !rhs.root)
    return true;
  if (lhs.typeClass && rhs.typeClass && lhs.typeClass != rhs.typeClass)
    return lhs.root == rhs.root;
  if (lhs.root == rhs.root)
    return true;
  if (isNewerThan(lhs.root, rhs.root) || isNewerThan(rhs.root, lhs.root) ||
      (lhs.array && rhs.array && lhs.array[0] == rhs.array[0] &&
       lhs.array != rhs.array))
    return false;
  Attribute left = factOf(lhs.root, attr::origin);
  Attribute right = factOf(rhs.root, attr::origin);
  if (!left || !right || left == right)
    return true;
  return !(factOf(lhs.root, attr::object) && factOf(rhs.root, attr::object)) &&
         !factOf(lhs.root, attr::exclusive) &&
         !factOf(rhs.root, attr::exclusive);
}

bool mayOverlap(const Reference &lhs, const Reference &rhs) {
  if (!mayAlias(lhs, rhs))
    return false;
  bool isOneArray = lhs.array && lhs.array == rhs.array;
  std::optional<int64_t> gap =
      ((isOneArray ? rhs.rebased(lhs).address : rhs.address) - lhs.address)
          .asConstant();
  return !gap || lhs.bytes == 0 || rhs.bytes == 0 ||
         (*gap < lhs.bytes && *gap > -rhs.bytes);
}

bool isSamePlace(const Reference &lhs, const Reference &rhs) {
  return lhs.bytes != 0 && lhs.bytes == rhs.bytes &&
         lhs.access.element == rhs.access.element && lhs.address == rhs.address;
}

bool isInsideObject(Value root, const Polynomial &address, int64_t bytes) {
  int64_t size = 0;
  if (auto local = root.getDefiningOp<AllocaOp>())
    size = static_cast<int64_t>(local.getBytes());
  else if (auto known =
               dyn_cast_if_present<IntegerAttr>(factOf(root, attr::object)))
    size = known.getInt();
  if (size < bytes)
    return false;
  Ranges ranges;
  llvm::ConstantRange offset(APInt(64, 0));
  Polynomial inside = address - Polynomial::symbol(root);
  for (const Polynomial::Term &term : inside.terms()) {
    llvm::ConstantRange product(APInt(64, term.coefficient, true));
    for (Value factor : term.factors)
      product = product.multiply(ranges.of(factor));
    offset = offset.add(product);
  }
  return offset.getUnsignedMax().ule(size - bytes);
}

} // namespace weft
