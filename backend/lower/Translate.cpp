// Hands each of weft's operations to the target's emitter.
#include "backend/lower/Translate.h"

#include "backend/emit/Emitter.h"
#include "compiler/ir/Ops.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using llvm::Value;
using mlir::LLVM::ModuleTranslation;
// NOLINTNEXTLINE(readability-identifier-naming): keeps the name that LLVM uses.
namespace Intrinsic = llvm::Intrinsic;

namespace weft {
namespace {

/// On the module. A dialect interface has no state of its own.
constexpr llvm::StringLiteral emitterAttr = "weft.emitter";

class OpTranslator {
public:
  OpTranslator(mlir::Operation *op, Emitter &emitter, ModuleTranslation &state)
      : op(op), emitter(emitter), state(state) {}

  /// The operation's results; nothing if it is not known.
  std::optional<Values> run();

private:
  Value *get(mlir::Value value) const {
    return value ? state.lookupValue(value) : nullptr;
  }
  llvm::Type *resultType() const {
    return state.convertType(op->getResult(0).getType());
  }
  llvm::VectorType *resultVector() const {
    return cast<llvm::VectorType>(resultType());
  }
  Value *pointer(mlir::Value address) const;
  Values address(Value *pointer) const {
    return {emitter.CreatePtrToInt(pointer, emitter.getInt64Ty())};
  }
  template <typename Op> Indexed indexed(Op access) const {
    return {pointer(access.getAddress()), get(access.getIndices()),
            static_cast<int64_t>(access.getScale()), get(access.getMask())};
  }

  template <typename Access> Access *annotate(Access *access) const;
  Value *load(Value *pointer, Value *mask) const;
  void store(Value *value, Value *pointer, Value *mask) const;
  Values loadGroup(LoadGroupOp group) const;
  void storeGroup(StoreGroupOp group) const;
  Value *allocate(AllocaOp variable) const;
  void guard(Value *condition) const;
  Value *errnoLocation() const;
  Value *allocate(Value *bytes) const;

  std::optional<Values> memory();
  std::optional<Values> lanes();

  mlir::Operation *op;
  Emitter &emitter;
  ModuleTranslation &state;
};

class Translation : public mlir::LLVMTranslationDialectInterface {
public:
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  mlir::LogicalResult convertOperation(mlir::Operation *op,
                                       llvm::IRBuilderBase &builder,
                                       ModuleTranslation &state) const final {
    auto module = op->getParentOfType<mlir::ModuleOp>();
    Emitter &emitter = *mlir::OpaqueLoc::getUnderlyingLocation<Emitter *>(
        module->getAttrOfType<mlir::OpaqueLoc>(emitterAttr));
    emitter.SetInsertPoint(builder.GetInsertBlock());
    emitter.SetCurrentDebugLocation(builder.getCurrentDebugLocation());
    std::optional<Values> results = OpTranslator(op, emitter, state).run();
    if (!results)
      return mlir::failure();
    for (auto [result, value] : llvm::zip_equal(op->getResults(), *results))
      state.mapValue(result, value);
    builder.SetInsertPoint(emitter.GetInsertBlock());
    return mlir::success();
  }
};

} // namespace

Value *OpTranslator::pointer(mlir::Value address) const {
  if (auto *cast = dyn_cast<llvm::PtrToIntInst>(get(address)))
    return cast->getPointerOperand();
  return emitter.CreateIntToPtr(get(address), emitter.getPtrTy());
}

template <typename Access>
Access *OpTranslator::annotate(Access *access) const {
  if (op->hasAttr("unaligned"))
    access->setAlignment(llvm::Align(1));
  if (auto name = op->getAttrOfType<mlir::StringAttr>("type_class")) {
    llvm::MDBuilder metadata(emitter.getContext());
    llvm::MDNode *type = metadata.createTBAAScalarTypeNode(
        name.getValue(), metadata.createTBAARoot("weft"));
    access->setMetadata(llvm::LLVMContext::MD_tbaa,
                        metadata.createTBAAStructTagNode(type, type, 0));
  }
  return access;
}

// The emitter takes elements to be aligned, so others are accessed as bytes.
Value *OpTranslator::load(Value *pointer, Value *mask) const {
  llvm::Type *type = resultType();
  if (!mask)
    return annotate(emitter.loadWhole(type, pointer));
  if (!op->hasAttr("unaligned"))
    return emitter.load(resultVector(), pointer, mask);
  mask = emitter.repeat(mask, laneBytes(type));
  return emitter.CreateBitCast(
      emitter.load(integerLanes(mask->getType(), 8), pointer, mask), type);
}

void OpTranslator::store(Value *value, Value *pointer, Value *mask) const {
  if (!mask)
    annotate(emitter.storeWhole(value, pointer));
  else if (!op->hasAttr("unaligned"))
    emitter.store(value, pointer, mask);
  else
    emitter.store(emitter.reinterpret(value, 8), pointer,
                  emitter.repeat(mask, laneBytes(value->getType())));
}

Values OpTranslator::loadGroup(LoadGroupOp access) const {
  Group group{pointer(access.getAddress()), get(access.getStride()),
              resultVector(), op->getNumResults(), get(access.getMask())};
  if (group.isContiguous())
    return {load(group.address, group.mask)};
  return emitter.loadGroup(group);
}

void OpTranslator::storeGroup(StoreGroupOp access) const {
  auto members = state.lookupValues(access.getMembers());
  Group group{pointer(access.getAddress()), get(access.getStride()),
              typeOf(members[0]), static_cast<unsigned>(members.size()),
              get(access.getMask())};
  if (group.isContiguous())
    store(members[0], group.address, group.mask);
  else
    emitter.storeGroup(group, members);
}

Value *OpTranslator::allocate(AllocaOp variable) const {
  // LLVM would take a read that is wider than the variable to miss it.
  constexpr uint64_t widestRead = 1024;
  bool readsPast =
      op->getParentOp()
          ->walk([](OpaqueOp) { return mlir::WalkResult::interrupt(); })
          .wasInterrupted();
  return emitter.stackSlot(
      std::max(variable.getBytes(), readsPast ? widestRead : 0),
      llvm::Align(variable.getAlignment()));
}

void OpTranslator::guard(Value *condition) const {
  llvm::LLVMContext &context = emitter.getContext();
  llvm::BasicBlock *current = emitter.GetInsertBlock();
  llvm::Function *kernel = current->getParent();
  auto *pass =
      llvm::BasicBlock::Create(context, "", kernel, current->getNextNode());
  auto *decline = llvm::BasicBlock::Create(context, "decline", kernel);
  emitter.CreateCondBr(condition, pass, decline,
                       llvm::MDBuilder(context).createLikelyBranchWeights());
  emitter.SetInsertPoint(decline);
  emitter.CreateRet(zero(kernel->getReturnType()));
  emitter.SetInsertPoint(pass);
}

Value *OpTranslator::errnoLocation() const {
  llvm::CallInst *location =
      emitter.CreateCall(state.getLLVMModule()->getOrInsertFunction(
          "__errno_location", emitter.getPtrTy()));
  location->setDoesNotThrow();
  return location;
}

Value *OpTranslator::allocate(Value *bytes) const {
  // The source's loop cannot change errno, even when memory runs out.
  Value *location = errnoLocation();
  Value *saved =
      emitter.CreateLoad(emitter.getInt32Ty(), location, /*isVolatile=*/true);
  Value *memory = emitter.CreateMalloc(emitter.getInt64Ty(),
                                       emitter.getInt8Ty(), bytes, nullptr);
  emitter.CreateStore(saved, location, /*isVolatile=*/true);
  return memory;
}

std::optional<Values> OpTranslator::memory() {
  return llvm::TypeSwitch<mlir::Operation *, std::optional<Values>>(op)
      .Case([&](AdvanceOp advance) {
        return address(emitter.CreatePtrAdd(pointer(advance.getAddress()),
                                            get(advance.getBytes())));
      })
      .Case([&](AllocaOp variable) { return address(allocate(variable)); })
      .Case([&](OpaqueOp opaque) {
        return address(emitter.opaque(pointer(opaque.getAddress())));
      })
      .Case([&](ReadableBytesOp query) {
        return Values{emitter.readableBytes(get(query.getAddress()),
                                            query.getDownward())};
      })
      .Case([&](LoadOp access) {
        return Values{load(pointer(access.getAddress()), nullptr)};
      })
      .Case([&](StoreOp access) {
        store(get(access.getValue()), pointer(access.getAddress()), nullptr);
        return Values();
      })
      .Case([&](LoadGroupOp access) { return loadGroup(access); })
      .Case([&](StoreGroupOp access) {
        storeGroup(access);
        return Values();
      })
      .Case([&](GatherOp access) {
        std::optional<uint64_t> entries = access.getEntries();
        return Values{
            entries ? emitter.lookUp(resultVector(), indexed(access), *entries)
                    : emitter.gather(resultVector(), indexed(access))};
      })
      .Case([&](ScatterOp access) {
        emitter.scatter(get(access.getValue()), indexed(access));
        return Values();
      })
      .Case([&](CompressStoreOp access) {
        emitter.compressStore(get(access.getValue()),
                              pointer(access.getAddress()),
                              get(access.getMask()));
        return Values();
      })
      .Case([&](ExpandLoadOp access) {
        return Values{emitter.expandLoad(resultVector(),
                                         pointer(access.getAddress()),
                                         get(access.getMask()))};
      })
      .Default([](mlir::Operation *) { return std::nullopt; });
}

static Intrinsic::ID reductionFor(mlir::vector::CombiningKind kind,
                                  bool isFloat) {
  using enum mlir::vector::CombiningKind;
  switch (kind) {
  case ADD:
    return isFloat ? Intrinsic::vector_reduce_fadd
                   : Intrinsic::vector_reduce_add;
  case MUL:
    return isFloat ? Intrinsic::vector_reduce_fmul
                   : Intrinsic::vector_reduce_mul;
  case MINUI:
    return Intrinsic::vector_reduce_umin;
  case MINSI:
    return Intrinsic::vector_reduce_smin;
  case MINNUMF:
    return Intrinsic::vector_reduce_fmin;
  case MINIMUMF:
    return Intrinsic::vector_reduce_fminimum;
  case MAXUI:
    return Intrinsic::vector_reduce_umax;
  case MAXSI:
    return Intrinsic::vector_reduce_smax;
  case MAXNUMF:
    return Intrinsic::vector_reduce_fmax;
  case MAXIMUMF:
    return Intrinsic::vector_reduce_fmaximum;
  case AND:
    return Intrinsic::vector_reduce_and;
  case OR:
    return Intrinsic::vector_reduce_or;
  case XOR:
    return Intrinsic::vector_reduce_xor;
  }
}

static std::optional<Idiom> idiomNamed(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<Idiom>>(name)
      .Case("add_sat", Idiom::AddSat)
      .Case("sub_sat", Idiom::SubSat)
      .Case("average", Idiom::Average)
      .Case("half_sum", Idiom::HalfSum)
      .Case("mul_high", Idiom::MulHigh)
      .Case("mul_round", Idiom::MulRound)
      .Case("abs_diff", Idiom::AbsDiff)
      .Default(std::nullopt);
}

std::optional<Values> OpTranslator::lanes() {
  auto in = state.lookupValues(op->getOperands());
  Value *result =
      llvm::TypeSwitch<mlir::Operation *, Value *>(op)
          .Case(
              [&](LaneMaskOp) { return emitter.laneMask(resultType(), in[0]); })
          .Case([&](AnyLaneOp) { return emitter.anyLane(in[0]); })
          .Case([&](CountLanesOp) { return emitter.countLanes(in[0]); })
          .Case([&](FirstLaneOp) { return emitter.firstLane(in[0]); })
          .Case([&](LastLaneOp) { return emitter.lastLane(in[0]); })
          .Case([&](ReverseOp) { return emitter.CreateVectorReverse(in[0]); })
          .Case([&](ShiftInOp) { return emitter.shiftIn(in[0], in[1]); })
          .Case([&](RepeatOp) {
            return emitter.repeat(in[0],
                                  lanesIn(resultType()) / lanesIn(in[0]));
          })
          .Case([&](ScanOp scan) {
            bool isFloat = resultType()->isFPOrFPVectorTy();
            return emitter.scan(reductionFor(scan.getKind(), isFloat), in[0],
                                get(scan.getRestart()));
          })
          .Case([&](DotOp dot) {
            return emitter.dot(in[0], {in[1], dot.getLhsSigned()},
                               {in[2], dot.getRhsSigned()});
          })
          .Case([&](SumAbsDiffOp) {
            return emitter.sumAbsDiff(in[0], in[1], in[2]);
          })
          .Case([&](IdiomOp idiom) {
            std::optional<Idiom> kind = idiomNamed(idiom.getKind());
            return kind
                       ? emitter.idiom(*kind, idiom.getIsSigned(), in[0], in[1])
                       : nullptr;
          })
          .Default([](mlir::Operation *) { return nullptr; });
  return result ? std::optional(Values{result}) : std::nullopt;
}

std::optional<Values> OpTranslator::run() {
  if (auto test = dyn_cast<GuardOp>(op)) {
    guard(get(test.getCondition()));
    return Values();
  }
  if (isa<DomainErrorOp>(op)) {
    constexpr int linuxEdom = 33;
    emitter.storeWhole(emitter.getInt32(linuxEdom), errnoLocation());
    return Values();
  }
  if (auto scratch = dyn_cast<ScratchOp>(op))
    return address(allocate(get(scratch.getBytes())));
  if (auto release = dyn_cast<ReleaseOp>(op)) {
    emitter.CreateFree(pointer(release.getAddress()));
    return Values();
  }
  std::optional<Values> results = memory();
  return results ? results : lanes();
}

void registerTranslations(mlir::DialectRegistry &registry) {
  mlir::registerBuiltinDialectTranslation(registry);
  mlir::registerLLVMDialectTranslation(registry);
  registerAvx512Translation(registry);
  registry.addExtension(+[](mlir::MLIRContext *, WeftDialect *dialect) {
    dialect->addInterfaces<Translation>();
  });
}

std::unique_ptr<llvm::Module> translate(mlir::ModuleOp module,
                                        Emitter &emitter) {
  module->setAttr(emitterAttr,
                  mlir::OpaqueLoc::get(&emitter, module.getContext()));
  return mlir::translateModuleToLLVMIR(module, emitter.getContext(), "weft",
                                       /*disableVerification=*/true);
}

} // namespace weft
