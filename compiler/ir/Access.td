// The interface through which every analysis sees a memory access.

#ifndef WEFT_ACCESS_TD
#define WEFT_ACCESS_TD

include "mlir/IR/OpBase.td"

def Weft_AccessOpInterface : OpInterface<"AccessOpInterface"> {
  let cppNamespace = "::weft";
  let description = [{
    An operation that reads or writes memory at a place that it can describe.
    One that has memory effects and lacks this interface depends on every other.
  }];
  let methods = [
    InterfaceMethod<"Says what is accessed.", "::weft::Access", "describe">,
  ];
}

#endif
