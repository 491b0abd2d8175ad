// Turns the avx512 dialect into LLVM's intrinsics, a register at a time.
#include "backend/emit/LaneBuilder.h"
#include "backend/lower/Translate.h"
#include "compiler/ir/Avx512.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicsX86.h"

using namespace llvm;
using mlir::LLVM::ModuleTranslation;

namespace weft {

/// The intrinsic of this name for the lanes of `like`.
static Intrinsic::ID named(const Twine &name, Value *like) {
  return Intrinsic::lookupIntrinsicID(("llvm.x86.avx512." + name +
                                       (laneBits(like) == 32 ? ".ps" : ".pd") +
                                       ".512")
                                          .str());
}

static Value *callUnmasked(LaneBuilder &builder, StringRef name, Values in) {
  constexpr unsigned currentRounding = 4;
  Value *first = in.front();
  in.append({zero(first->getType()),
             Constant::getAllOnesValue(builder.getIntNTy(lanesIn(first))),
             builder.getInt32(currentRounding)});
  return builder.CreateIntrinsic(named("mask." + name, first), in);
}

static Value *lookUp(LaneBuilder &builder, ArrayRef<double> entries,
                     Value *key) {
  Type *element = typeOf(key)->getElementType();
  Value *table = ConstantVector::get(map_to_vector(
      entries, [&](double entry) { return ConstantFP::get(element, entry); }));
  Values halves = builder.split(table, lanesIn(key));
  Value *indices = builder.reinterpret(key, laneBits(key));
  if (halves.size() == 2)
    return builder.CreateIntrinsic(named("vpermi2var", key),
                                   {halves[0], indices, halves[1]});
  return builder.CreateIntrinsic(element->isFloatTy()
                                     ? Intrinsic::x86_avx512_permvar_sf_512
                                     : Intrinsic::x86_avx512_permvar_df_512,
                                 {table, indices});
}

static Value *emit(LaneBuilder &builder, mlir::Operation *op,
                   const Values &in) {
  constexpr unsigned fromThreeQuarters = 3, nanIfNegative = 3 << 2;
  if (auto access = dyn_cast<avx512::LookUpOp>(op))
    return lookUp(builder, access.getTable(), in[0]);
  if (isa<avx512::MantissaOp>(op))
    return callUnmasked(
        builder, "getmant",
        {in[0], builder.getInt32(fromThreeQuarters | nanIfNegative)});
  return callUnmasked(builder, isa<avx512::ScaleOp>(op) ? "scalef" : "getexp",
                      in);
}

namespace {

class Avx512Translation : public mlir::LLVMTranslationDialectInterface {
public:
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  mlir::LogicalResult convertOperation(mlir::Operation *op, IRBuilderBase &at,
                                       ModuleTranslation &state) const final {
    LaneBuilder builder(at.getContext());
    builder.SetInsertPoint(at.GetInsertBlock());
    builder.SetCurrentDebugLocation(at.getCurrentDebugLocation());
    auto operands = state.lookupValues(op->getOperands());
    unsigned lanes = lanesIn(operands[0]), each = 512 / laneBits(operands[0]);
    Values results;
    for (unsigned first = 0; first < lanes; first += each)
      results.push_back(emit(
          builder, op, map_to_vector<8>(operands, [&](Value *operand) {
            return builder.pad(
                builder.slice(operand, first, std::min(each, lanes)), each);
          })));
    state.mapValue(op->getResult(0),
                   builder.slice(builder.concat(results), 0, lanes));
    return mlir::success();
  }
};

} // namespace

void registerAvx512Translation(mlir::DialectRegistry &registry) {
  registry.insert<avx512::Avx512Dialect>();
  registry.addExtension(
      +[](mlir::MLIRContext *, avx512::Avx512Dialect *dialect) {
        dialect->addInterfaces<Avx512Translation>();
      });
}

} // namespace weft
