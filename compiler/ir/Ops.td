// The weft dialect: C's memory and loops, and vector steps that upstream lacks.

include "compiler/ir/Access.td"
include "mlir/Dialect/Vector/IR/VectorAttributes.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Weft_Dialect : Dialect {
  let name = "weft";
  let cppNamespace = "::weft";
  let description = [{
    An address is an `i64`, so that pointers are stored, compared, selected and
    put in lanes like any other integer. `weft.advance` is the addition that
    remembers which of its operands is the pointer.
  }];
}

class Weft_Op<string mnemonic, list<Trait> traits = []>
    : Op<Weft_Dialect, mnemonic, traits> {
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

class Weft_AccessOp<string mnemonic, MemoryEffect effect, list<Trait> traits = []>
    : Weft_Op<mnemonic, traits # [MemoryEffects<[effect]>,
                                  DeclareOpInterfaceMethods<Weft_AccessOpInterface>]>;

def Weft_Scalar : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
def Weft_Lanes : VectorOfRank<[1]>;
def Weft_Mask : VectorOfRankAndType<[1], [I1]>;

//===-- Memory ------------------------------------------------------------===//

def Weft_AdvanceOp : Weft_Op<"advance", [Pure]> {
  let summary = "An address plus a signed number of bytes; it may leave its object";
  let arguments = (ins I64:$address, I64:$bytes);
  let results = (outs I64:$result);
  let assemblyFormat = "$address `,` $bytes attr-dict";
  let hasFolder = 1;
}

def Weft_AllocaOp : Weft_Op<"alloca"> {
  let summary = "A local variable, with no value until it is stored to";
  let description = [{ It lives until the end of the block that holds it. }];
  let arguments = (ins I64Attr:$bytes, I64Attr:$alignment);
  let results = (outs Res<I64, "", [MemAlloc]>:$result);
  let assemblyFormat = "$bytes `align` $alignment attr-dict";
}

def Weft_ScratchOp : Weft_Op<"scratch"> {
  let summary = "Memory from the heap, or 0 if there is none";
  let arguments = (ins I64:$bytes);
  let results = (outs I64:$result);
}

def Weft_ReleaseOp : Weft_Op<"release"> {
  let summary = "Gives back what `weft.scratch` gave";
  let arguments = (ins I64:$address);
}

// Accesses with different `type_class` strings never overlap; one without may
// overlap anything. Without `unaligned`, an element has its natural alignment.
def Weft_LoadOp : Weft_AccessOp<"load", MemRead> {
  let arguments = (ins I64:$address, OptionalAttr<StrAttr>:$type_class,
                       UnitAttr:$unaligned);
  let results = (outs Weft_Scalar:$result);
  let assemblyFormat = "$address attr-dict `:` type($result)";
}

def Weft_StoreOp : Weft_AccessOp<"store", MemWrite> {
  let arguments = (ins Weft_Scalar:$value, I64:$address,
                       OptionalAttr<StrAttr>:$type_class, UnitAttr:$unaligned);
  let assemblyFormat = "$value `,` $address attr-dict `:` type($value)";
}

def Weft_LoadIfOp : Weft_AccessOp<"load_if", MemRead> {
  let summary = "A load, or zero: what is left of a branch in a flattened loop";
  let arguments = (ins I1:$condition, I64:$address,
                       OptionalAttr<StrAttr>:$type_class, UnitAttr:$unaligned);
  let results = (outs Weft_Scalar:$result);
}

def Weft_StoreIfOp : Weft_AccessOp<"store_if", MemWrite> {
  let arguments = (ins I1:$condition, Weft_Scalar:$value, I64:$address,
                       OptionalAttr<StrAttr>:$type_class, UnitAttr:$unaligned);
}

def Weft_AppendOp : Weft_AccessOp<"append", MemWrite, [SameVariadicOperandSize]> {
  let summary = "Stores side by side those values whose conditions hold";
  let arguments = (ins Variadic<I1>:$conditions,
                       Variadic<AnySignlessInteger>:$values, I64:$address,
                       OptionalAttr<StrAttr>:$type_class);
}

def Weft_UnchangedOp : Weft_Op<"unchanged"> {
  let summary = "A load was hoisted here, and a guard for that is still owed";
  let arguments = (ins I64:$address, I64Attr:$bytes,
                       OptionalAttr<StrAttr>:$type_class);
}

def Weft_ViewOp : Weft_Op<"view", [Pure]> {
  let summary = "The memory at an address, as an array of unknown size";
  let description = [{
    `strides` gives, in elements, the stride of each dimension but the last,
    which is 1. Subscripts may be negative, and rows may overlap.
  }];
  let arguments = (ins I64:$address, Variadic<I64>:$strides,
                       OptionalAttr<StrAttr>:$type_class, UnitAttr:$unaligned);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$address (`[` $strides^ `]`)? attr-dict `:` type($result)";
  let builders = [OpBuilder<(ins "mlir::Type":$element, "mlir::Value":$address,
                                 "mlir::ValueRange":$strides,
                                 "mlir::StringAttr":$typeClass, "bool":$unaligned)>];
  let skipDefaultBuilders = 1;
}

def Weft_AddressOp : Weft_Op<"address", [Pure]> {
  let summary = "Where a memref starts";
  let arguments = (ins AnyMemRef:$memref);
  let results = (outs I64:$result);
  let hasFolder = 1;
}

def Weft_DomainErrorOp : Weft_Op<"domain_error"> {
  let summary = "Sets errno to EDOM, as `sqrt` of a negative number does";
}

//===-- Control -----------------------------------------------------------===//

def Weft_LoopOp : Weft_Op<"loop", [
    RecursiveMemoryEffects, SingleBlock, AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<LoopLikeOpInterface,
        ["getInitsMutable", "getRegionIterArgs", "getYieldedValuesMutable",
         "getLoopResults", "getLoopInductionVars"]>]> {
  let summary = "A loop that decides in each iteration whether to go on";
  let description = [{
    Every C loop starts as this. The block's first argument counts iterations
    from 0, as an i64; the others are carried. The loop ends after an iteration
    whose `weft.next` says false, or after `limit` iterations (none if that is
    not positive). The results are the carried values at that point.
  }];
  let arguments = (ins Optional<I64>:$limit, Variadic<AnyType>:$starts);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    (`limit` $limit^)? (`carry` `(` $starts^ `:` type($starts) `)`)?
    (`->` type($results)^)? $region attr-dict
  }];
  // Creates the block and its arguments, but no terminator. `limit` may be null.
  let builders = [OpBuilder<(ins "mlir::Value":$limit, "mlir::ValueRange":$inits)>];
  let skipDefaultBuilders = 1;
  let hasRegionVerifier = 1;
}

def Weft_NextOp : Weft_Op<"next", [Pure, Terminator, HasParent<"LoopOp">]> {
  let arguments = (ins I1:$more, Variadic<AnyType>:$values);
  let assemblyFormat = "$more (`,` $values^ `:` type($values))? attr-dict";
}

def Weft_GuardOp : Weft_Op<"guard"> {
  let summary = "Makes the kernel decline unless a condition holds";
  let description = [{
    The kernel returns at once, with 0 as its first result. No store may come
    before it. `claim` says in the user's terms what is tested.
  }];
  let arguments = (ins I1:$condition, StrAttr:$claim);
  let assemblyFormat = "$condition $claim attr-dict";
  let hasCanonicalizeMethod = 1;
}

//===-- Vector memory -----------------------------------------------------===//
// An inactive lane never traps and is never written; reading it gives zero.

def Weft_LoadGroupOp : Weft_AccessOp<"load_group", MemRead> {
  let summary = "Reads a few consecutive elements for each lane";
  let description = [{
    Lane `l` of result `m` is element `m` at `address + l * stride` bytes. This
    is a strided load (one result), interleaved data (a small constant stride)
    or a transpose of rows (any other). The source reads each active lane's
    first and last member. What lies between two such reads may be read too,
    if they are less than 64 bytes apart.
  }];
  let arguments = (ins I64:$address, I64:$stride, Optional<Weft_Mask>:$mask);
  let results = (outs Variadic<Weft_Lanes>:$members);
}

def Weft_StoreGroupOp : Weft_AccessOp<"store_group", MemWrite,
                                      [AttrSizedOperandSegments]> {
  let summary = "The inverse of `load_group`; it writes nothing but its members";
  let description = [{ Lanes do not overlap. }];
  let arguments = (ins I64:$address, I64:$stride, Variadic<Weft_Lanes>:$members,
                       Optional<Weft_Mask>:$mask);
}

def Weft_GatherOp : Weft_AccessOp<"gather", MemRead> {
  let summary = "Reads lane `l` at `address + indices[l] * scale` bytes";
  let description = [{
    Indices are signed i32 or i64. With `entries`, `scale` is the element's
    size, active indices lie in `[0, entries)` and have any width and no sign,
    and that whole table may be read, so shuffles can do the work.
  }];
  let arguments = (ins I64:$address, Weft_Lanes:$indices, Optional<Weft_Mask>:$mask,
                       I64Attr:$scale, OptionalAttr<I64Attr>:$entries);
  let results = (outs Weft_Lanes:$result);
}

def Weft_ScatterOp : Weft_AccessOp<"scatter", MemWrite> {
  let summary = "The inverse of `gather`; where lanes collide, the last wins";
  let arguments = (ins Weft_Lanes:$value, I64:$address, Weft_Lanes:$indices,
                       Optional<Weft_Mask>:$mask, I64Attr:$scale);
}

def Weft_CompressStoreOp : Weft_AccessOp<"compress_store", MemWrite> {
  let summary = "Writes the active lanes side by side, and nothing past them";
  let arguments = (ins Weft_Lanes:$value, I64:$address, Weft_Mask:$mask);
}

def Weft_ExpandLoadOp : Weft_AccessOp<"expand_load", MemRead> {
  let summary = "Reads consecutive elements into the active lanes";
  let arguments = (ins I64:$address, Weft_Mask:$mask);
  let results = (outs Weft_Lanes:$result);
}

def Weft_ReadableBytesOp : Weft_Op<"readable_bytes", [Pure]> {
  let summary = "How far past a readable byte reading cannot trap";
  let description = [{
    At least 1: the bytes from `address` to the end of its page or tag granule,
    or with `downward` those from the start of that up to and including it.
  }];
  let arguments = (ins I64:$address, UnitAttr:$downward);
  let results = (outs I64:$result);
}

def Weft_OpaqueOp : Weft_Op<"opaque", [Pure]> {
  let summary = "An address whose object LLVM cannot know, for reading past it";
  let arguments = (ins I64:$address);
  let results = (outs I64:$result);
}

//===-- Masks -------------------------------------------------------------===//

def Weft_LaneMaskOp : Weft_Op<"lane_mask", [Pure]> {
  let summary = "The first `count` lanes, from none to all of them";
  let arguments = (ins I64:$count);
  let results = (outs Weft_Mask:$result);
}

class Weft_MaskQueryOp<string mnemonic, string text, Type type = I64>
    : Weft_Op<mnemonic, [Pure]> {
  let summary = text;
  let arguments = (ins Weft_Mask:$mask);
  let results = (outs type:$result);
}

def Weft_AnyLaneOp : Weft_MaskQueryOp<"any_lane", "Whether a lane is set", I1>;
def Weft_CountLanesOp : Weft_MaskQueryOp<"count_lanes", "How many lanes are set">;
def Weft_FirstLaneOp : Weft_MaskQueryOp<"first_lane",
    "The lowest lane that is set, or the number of lanes">;
def Weft_LastLaneOp : Weft_MaskQueryOp<"last_lane",
    "The highest lane that is set, or -1">;

//===-- Across lanes ------------------------------------------------------===//

def Weft_ReverseOp : Weft_Op<"reverse", [Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins Weft_Lanes:$value);
  let results = (outs Weft_Lanes:$result);
  let hasFolder = 1;
}

def Weft_ShiftInOp : Weft_Op<"shift_in",
    [Pure, AllTypesMatch<["previous", "value", "result"]>]> {
  let summary = "The last lane of `previous`, then all but the last of `value`";
  let arguments = (ins Weft_Lanes:$previous, Weft_Lanes:$value);
  let results = (outs Weft_Lanes:$result);
}

def Weft_RepeatOp : Weft_Op<"repeat", [Pure]> {
  let summary = "Each lane several times: the result has 2, 4 or 8 times as many";
  let arguments = (ins Weft_Lanes:$value);
  let results = (outs Weft_Lanes:$result);
}

def Weft_ScanOp : Weft_Op<"scan", [Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "Each lane combined with all before it, in any order";
  let description = [{
    With `restart`, a lane is combined only with those back to and including
    the nearest one that is set.
  }];
  let arguments = (ins Vector_CombiningKindAttr:$kind, Weft_Lanes:$value,
                       Optional<Weft_Mask>:$restart);
  let results = (outs Weft_Lanes:$result);
}

def Weft_DotOp : Weft_Op<"dot", [Pure, AllTypesMatch<["sum", "result"]>,
                                 AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Adds the products of i8 or i16 lanes to i32 lanes";
  let description = [{
    `sum` has as many bits as `lhs`. Only the total of its lanes is defined.
  }];
  let arguments = (ins Weft_Lanes:$sum, Weft_Lanes:$lhs, Weft_Lanes:$rhs,
                       UnitAttr:$lhs_signed, UnitAttr:$rhs_signed);
  let results = (outs Weft_Lanes:$result);
}

def Weft_SumAbsDiffOp : Weft_Op<"sum_abs_diff",
    [Pure, AllTypesMatch<["sum", "result"]>, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Like `dot`, for the absolute differences of unsigned i8 lanes";
  let arguments = (ins Weft_Lanes:$sum, Weft_Lanes:$lhs, Weft_Lanes:$rhs);
  let results = (outs Weft_Lanes:$result);
}

//===-- Arithmetic --------------------------------------------------------===//

def Weft_IdiomOp : Weft_Op<"idiom", [Pure, Elementwise, SameOperandsAndResultType]> {
  let summary = "Integer arithmetic that C can only spell in a wider type";
  let description = [{
    `kind` is one of `add_sat`, `sub_sat`, `average` (rounds up), `half_sum`
    (rounds down), `mul_high`, `abs_diff` (whose result has no sign) and
    `mul_round` (the product of signed 16-bit fractions, rounded; it may wrap).
  }];
  let arguments = (ins StrAttr:$kind, UnitAttr:$is_signed,
                       SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs);
  let results = (outs SignlessIntegerLike:$result);
  let assemblyFormat = "$kind $lhs `,` $rhs attr-dict `:` type($result)";
}
