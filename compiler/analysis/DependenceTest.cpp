// Asks the analyses about small kernels, scalar and vector, written as MLIR.
#include "compiler/analysis/Dependence.h"

#include "compiler/analysis/Induction.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace mlir;

namespace weft {
namespace {

class Analysis : public testing::Test {
protected:
  Analysis() {
    DialectRegistry registry;
    registerKernelDialects(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
  }

  void parse(const std::string &arguments, const std::string &body) {
    owner = parseSourceString("func.func @kernel(" + arguments + ") {\n" +
                                  body + "\nreturn }",
                              &context);
    if (!owner)
      llvm::report_fatal_error("the test's MLIR is invalid");
    kernel = cast<func::FuncOp>(*owner);
    accesses = referencesIn(kernel);
  }

  Polynomial argument(unsigned number) {
    return Polynomial::symbol(kernel.getArgument(number));
  }
  Loop nest() { return Loop::inside(kernel).front(); }

  /// Between the last two accesses, as "1, *" or "none".
  std::string distances() {
    auto found = Dependence(accesses.end()[-2], accesses.back()).vector();
    if (!found)
      return "none";
    return llvm::join(llvm::map_range(*found,
                                      [](std::optional<int64_t> distance) {
                                        return distance
                                                   ? std::to_string(*distance)
                                                   : "*";
                                      }),
                      ", ");
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<Operation *> owner;
  func::FuncOp kernel;
  SmallVector<Reference, 0> accesses;
};

TEST_F(Analysis, MixesExactAndUnknownDistancesInOneAccess) {
  parse("%a: memref<?x64xf32>, %idx: memref<?xindex>, %n: index, %x: f32", R"(
    affine.for %i = 2 to %n {
      affine.for %j = 0 to %n {
        %column = affine.load %idx[%j] : memref<?xindex>
        %above = affine.apply affine_map<(i) -> (i - 2)>(%i)
        memref.store %x, %a[%i, %column] : memref<?x64xf32>
        %y = memref.load %a[%above, %column] : memref<?x64xf32>
      }
    })");
  EXPECT_EQ(distances(), "2, *");
  Dependence dependence(accesses[1], accesses[2]);
  EXPECT_TRUE(dependence.along(Loop::around(accesses[1].op)).isEmpty());
}

TEST_F(Analysis, SplitsFlatSubscriptsAssumingThatColumnsStayInTheirRow) {
  // a[i*ld + j] = x; y = a[(i - 1)*ld + j + 1]
  parse("%a: i64, %ld: i64, %n: i64, %x: i8", R"(
    %c0 = arith.constant 0 : i64
    %c1 = arith.constant 1 : i64
    scf.for %i = %c0 to %n step %c1 : i64 {
      scf.for %j = %c0 to %n step %c1 : i64 {
        %row = arith.muli %i, %ld : i64
        %offset = arith.addi %row, %j : i64
        %here = weft.advance %a, %offset
        %back = arith.subi %c1, %ld : i64
        %there = weft.advance %here, %back
        weft.store %x, %here : i8
        %y = weft.load %there : i8
      }
    })");
  EXPECT_EQ(distances(), "1, -1");
  Dependence dependence(accesses[0], accesses[1]);
  ASSERT_EQ(dependence.assumptions().size(), 1U);
  const WithinRow &assumption = dependence.assumptions().front();
  Polynomial j = Polynomial::symbol(Loop::around(accesses[0].op).counter());
  EXPECT_EQ(assumption.row, argument(1));
  EXPECT_EQ(assumption.columns[0], j);
  EXPECT_EQ(assumption.columns[1], j + 1);
}

TEST_F(Analysis, ReadsAPaddedRowAsOneStride) {
  // a[i*(n + 1) + j] = x; y = a[(i + 1)*(n + 1) + j]
  parse("%a: i64, %n: i64, %x: i8", R"(
    %c0 = arith.constant 0 : i64
    %c1 = arith.constant 1 : i64
    %ld = arith.addi %n, %c1 : i64
    scf.for %i = %c0 to %n step %c1 : i64 {
      scf.for %j = %c0 to %n step %c1 : i64 {
        %row = arith.muli %i, %ld : i64
        %offset = arith.addi %row, %j : i64
        %here = weft.advance %a, %offset
        %below = weft.advance %here, %ld
        weft.store %x, %here : i8
        %y = weft.load %below : i8
      }
    })");
  EXPECT_EQ(distances(), "-1, 0");
  Dependence dependence(accesses[0], accesses[1]);
  ASSERT_EQ(dependence.assumptions().size(), 1U);
  EXPECT_EQ(dependence.assumptions().front().row, argument(1) + 1);
  Polynomial i = Polynomial::symbol(nest().counter());
  EXPECT_TRUE(dependence.mayMeet(nest(), {{i, Relation::Kind::Greater, i}}));
  EXPECT_FALSE(dependence.mayMeet(nest(), {{i, Relation::Kind::Less, i}}));
}

TEST_F(Analysis, KnowsThatAGuardCanSettleALagThatIsAParameter) {
  parse("%a: memref<?xf32>, %n: index, %lag: index, %x: f32", R"(
    affine.for %i = 0 to %n {
      affine.store %x, %a[%i + symbol(%lag)] : memref<?xf32>
      %y = affine.load %a[%i] : memref<?xf32>
    })");
  EXPECT_EQ(distances(), "*");
  EXPECT_TRUE(Dependence(accesses[0], accesses[1]).isParametric());
}

TEST_F(Analysis, TakesTwoBasesToAliasUntilAFactSaysOtherwise) {
  auto between = [&](const std::string &lhsFacts, const std::string &rhsFacts,
                     const std::string &loadedClass = "int") {
    parse("%a: i64 {" + lhsFacts + "}, %b: i64 {" + rhsFacts + "}, %x: i32",
          R"(affine.for %i = 0 to 100 {
               weft.store %x, %a {type_class = "int"} : i32
               %y = weft.load %b {type_class = ")" +
              loadedClass + "\"} : i32 }");
    return distances();
  };
  const std::string one = "weft.origin = 1", two = "weft.origin = 2",
                    object = ", weft.object = 400",
                    exclusive = ", weft.exclusive";
  EXPECT_EQ(between("", ""), "*");
  EXPECT_EQ(between(one, two), "*");
  EXPECT_EQ(between(one + object, two), "*");
  EXPECT_EQ(between(one + exclusive, ""), "*");
  EXPECT_EQ(between(one + exclusive, one + exclusive), "*");
  EXPECT_EQ(between(one + object, two + object), "none");
  EXPECT_EQ(between(one + exclusive, two), "none");
  EXPECT_EQ(between(one, two + exclusive), "none");
  EXPECT_EQ(between("", "", "float"), "none");
}

/// A store to `a[i + lag]` and a load of `a[i]`, in several forms.
class Forms : public Analysis {
protected:
  std::string between(int step, int lag, const std::string &body) {
    parse("%a: memref<?xf32>, %n: index, %x: f32, %v: vector<4xf32>, "
          "%mask: vector<4xi1>, %lanes: vector<4xi32>",
          "affine.for %i = 0 to %n step " + std::to_string(step) +
              " { %k = affine.apply affine_map<(i) -> (i + " +
              std::to_string(lag) + ")>(%i)" + body + "}");
    return distances();
  }
};

constexpr const char *scalarForms[] = {
    R"(affine.store %x, %a[%k] : memref<?xf32>
       %y = affine.load %a[%i] : memref<?xf32>)",
    R"(memref.store %x, %a[%k] : memref<?xf32>
       %y = memref.load %a[%i] : memref<?xf32>)"};

constexpr const char *vectorForms[] = {
    R"(vector.transfer_write %v, %a[%k] {in_bounds = [true]}
           : vector<4xf32>, memref<?xf32>
       %y = vector.transfer_read %a[%i], %x {in_bounds = [true]}
           : memref<?xf32>, vector<4xf32>)",
    R"(affine.vector_store %v, %a[%k] : memref<?xf32>, vector<4xf32>
       %y = affine.vector_load %a[%i] : memref<?xf32>, vector<4xf32>)",
    R"(vector.store %v, %a[%k] : memref<?xf32>, vector<4xf32>
       %y = vector.load %a[%i] : memref<?xf32>, vector<4xf32>)",
    R"(vector.maskedstore %a[%k], %mask, %v
           : memref<?xf32>, vector<4xi1>, vector<4xf32>
       %y = vector.maskedload %a[%i], %mask, %v
           : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>)"};

TEST_F(Forms, GiveOneDistanceBeforeAndAfterVectorization) {
  for (int lag : {0, 8}) {
    for (const char *form : scalarForms)
      EXPECT_EQ(between(1, lag, form), std::to_string(lag)) << form;
    for (const char *form : vectorForms)
      EXPECT_EQ(between(4, lag, form), std::to_string(lag)) << form;
  }
}

TEST_F(Forms, MeetWhereverAnyOfTheirLanesDo) {
  for (const char *form : scalarForms)
    EXPECT_EQ(between(8, 3, form), "none") << form;
  for (const char *form : vectorForms) {
    EXPECT_EQ(between(8, 3, form), "0") << form;
    EXPECT_EQ(between(8, 4, form), "none") << form;
  }
}

TEST_F(Forms, LeaveAGatherAsUnknownAsTheLoadThatItStemsFrom) {
  EXPECT_EQ(between(1, 8, R"(
    %loaded = memref.load %a[%i] : memref<?xf32>
    %integer = arith.fptosi %loaded : f32 to i32
    %where = arith.index_cast %integer : i32 to index
    memref.store %x, %a[%k] : memref<?xf32>
    %y = memref.load %a[%where] : memref<?xf32>)"),
            "*");
  EXPECT_EQ(between(4, 8, R"(
    vector.store %v, %a[%k] : memref<?xf32>, vector<4xf32>
    %y = vector.gather %a[%i][%lanes], %mask, %v : memref<?xf32>,
        vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>)"),
            "*");
}

/// Nothing in weft mentions this operation.
constexpr const char *stranger = R"(
  %old = memref.atomic_rmw addf %x, %a[%k] : (f32, memref<?xf32>) -> f32
  %y = memref.load %a[%i] : memref<?xf32>)";

struct StrangerModel
    : AccessOpInterface::ExternalModel<StrangerModel, memref::AtomicRMWOp> {
  Access describe(Operation *operation) const {
    auto op = cast<memref::AtomicRMWOp>(operation);
    return {.base = op.getMemref(),
            .element = op.getType(),
            .isWrite = true,
            .subscripts = AffineMap::getMultiDimIdentityMap(1, op.getContext()),
            .operands = {op.getIndices().front()}};
  }
};

TEST_F(Forms, AreDependentForAStrangerWithoutTheInterface) {
  EXPECT_EQ(between(1, 3, stranger), "*");
  EXPECT_EQ(between(2, 3, stranger), "*");
}

TEST_F(Forms, AreExactForAStrangerWithTheInterface) {
  memref::AtomicRMWOp::attachInterface<StrangerModel>(context);
  EXPECT_EQ(between(1, 3, stranger), "3");
  EXPECT_EQ(between(2, 3, stranger), "none");
}

TEST_F(Analysis, TellsInductionsFromOtherCarriedValues) {
  parse("%n: i64, %step: i64, %x: i64, %test: i1", R"(
    %c0 = arith.constant 0 : i64
    %c1 = arith.constant 1 : i64
    %r:5 = scf.for %i = %c0 to %n step %c1
        iter_args(%down = %x, %wraps = %x, %p = %x, %sum = %x, %count = %x)
        -> (i64, i64, i64, i64, i64) : i64 {
      %0 = arith.subi %down, %step overflow<nsw> : i64
      %1 = arith.addi %step, %wraps : i64
      %2 = weft.advance %p, %step
      %3 = arith.addi %sum, %i : i64
      %more = arith.addi %count, %c1 : i64
      %4 = arith.select %test, %more, %count : i64
      scf.yield %0, %1, %2, %3, %4 : i64, i64, i64, i64, i64
    })");
  auto carried = nest().carried();
  std::optional<Induction> down = Induction::of(carried[0]),
                           wraps = Induction::of(carried[1]),
                           pointer = Induction::of(carried[2]);
  ASSERT_TRUE(down && wraps && pointer);
  ASSERT_EQ(down->step.size(), 1U);
  EXPECT_TRUE(down->step[0].value == kernel.getArgument(1));
  EXPECT_TRUE(down->step[0].isSubtracted && down->isExact);
  EXPECT_FALSE(wraps->isExact || wraps->isPointer);
  EXPECT_TRUE(pointer->isPointer);
  EXPECT_FALSE(Induction::of(carried[3]));
  EXPECT_FALSE(Induction::of(carried[4]));
  EXPECT_EQ(growthOf(carried[4]), (std::pair<int64_t, int64_t>(0, 1)));
}

TEST_F(Analysis, BringsArithmeticIntoOneNormalForm) {
  parse("%x: i64, %y: i64", R"(
    %sum = arith.addi %x, %y : i64
    %difference = arith.subi %x, %y : i64
    %product = arith.muli %sum, %difference : i64
    %quotient = arith.divsi %product, %y : i64)");
  Polynomial x = argument(0), y = argument(1);
  Operation *quotient = kernel.front().back().getPrevNode();
  Polynomial product = Polynomial::of(quotient->getOperand(0));
  EXPECT_EQ(product, x * x - y * y);
  EXPECT_NE(product, x * x + y * y);
  EXPECT_EQ(product.substitute(kernel.getArgument(0), y + 1), y * 2 + 1);
  EXPECT_EQ(Polynomial::of(quotient->getResult(0)),
            Polynomial::symbol(quotient->getResult(0)));
}

TEST_F(Analysis, TakesPolynomialsApart) {
  parse("%x: i64, %y: i64", "");
  Polynomial x = argument(0), y = argument(1), value = x * y * 6 + x * 4;
  EXPECT_EQ(value.coefficientOf(kernel.getArgument(0)), y * 6 + 4);
  EXPECT_EQ(value.dividedBy({2, {kernel.getArgument(0)}}), y * 3 + 2);
  EXPECT_FALSE(value.dividedBy({4, {}}));
  EXPECT_FALSE(value.asConstant());
  EXPECT_EQ((x + 7 - x).asConstant(), 7);
  EXPECT_EQ((x * INT64_MIN * 2).asConstant(), 0);
}

} // namespace
} // namespace weft
