// The avx512 dialect: the instructions that shorten libm's functions.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Avx512_Dialect : Dialect {
  let name = "avx512";
  let cppNamespace = "::weft::avx512";
  let description = [{
    Each operation works lane by lane, on any fixed number of lanes. It needs a
    vector unit that `hasAvx512`.
  }];
}

def Avx512_Reals : VectorOfRankAndType<[1], [F32, F64]>;

class Avx512_Op<string mnemonic>
    : Op<Avx512_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let results = (outs Avx512_Reals:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def Avx512_ScaleOp : Avx512_Op<"scale"> {
  let summary = "value * 2^floor(power), rounded once; `power` may be infinite";
  let arguments = (ins Avx512_Reals:$value, Avx512_Reals:$power);
}

def Avx512_ExponentOp : Avx512_Op<"exponent"> {
  let summary = "floor(log2(|value|)), also of denormals, zero and infinity";
  let arguments = (ins Avx512_Reals:$value);
}

def Avx512_MantissaOp : Avx512_Op<"mantissa"> {
  let summary = "`value` times the power of two that brings it to [3/4, 3/2)";
  let description = [{ Zeros and infinity give 1, and negative values NaN. }];
  let arguments = (ins Avx512_Reals:$value);
}

def Avx512_LookUpOp : Avx512_Op<"look_up"> {
  let summary = "The entry of `table` that the lowest bits of `key` number";
  let description = [{ The table fills one or two registers. }];
  let arguments = (ins Avx512_Reals:$key, DenseF64ArrayAttr:$table);
}
