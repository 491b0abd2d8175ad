// Reads the fields of a record together, so that lanes can share the loads.
//
//   %k = load r[i].kind : i16; %p = load_if %c, r[i].price : i32
//     ->  %w = load (the word that holds kind) : i32; %p = load r[i].price
#include "compiler/transforms/records/Records.h"

#include "compiler/analysis/Induction.h"
#include "compiler/analysis/Ranges.h"
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/simplify/Rebuild.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace weft {
namespace {

/// Whatever lies between two bytes that are read and so near can be read too.
constexpr int64_t largestRecord = 64;
constexpr llvm::StringLiteral readsAheadAttr = "weft.reads_ahead";

struct Field {
  const Reference *load;
  /// From the record's first load.
  int64_t offset;

  bool isCertain() const { return !load->access.mask; }
  int64_t end() const { return offset + load->bytes; }
};

using Record = SmallVector<Field>;

/// Replaces the load of `field` by one of `bytes` from `offset`.
void readFromWord(const Field &field, int64_t offset, int64_t bytes,
                  StringAttr typeClass, bool isUnaligned) {
  Reference word = *field.load;
  Builder builder(word.op);
  word.access.element = builder.getIntegerType(8 * bytes);
  word.typeClass = typeClass;
  word.isUnaligned |= isUnaligned;
  Value all = word.buildLoad(
      builder, builder.advance(word.op->getOperands().back(),
                               builder.i64(offset - field.offset)));
  Value shifted = builder.createOrFold<arith::ShRUIOp>(
      all, builder.integer(all.getType(), 8 * (field.offset - offset)));
  Value data = field.load->access.data;
  data.replaceAllUsesWith(builder.bitcast(
      builder.resize(shifted, 8 * field.load->bytes), data.getType()));
}

StringAttr commonClass(ArrayRef<Field> fields) {
  StringAttr first = fields.front().load->typeClass;
  return llvm::all_of(
             fields, [&](const Field &f) { return f.load->typeClass == first; })
             ? first
             : StringAttr();
}

/// Guards that `extra` bytes past the field that is read for certain, or before
/// it if negative, can be read. Only one record has no neighbour on that side.
bool canReadPast(Loop loop, const Field &field, int64_t extra, int64_t stride) {
  Guards guards(loop.operation());
  Polynomial last = Polynomial::of(loop.trips()) - 1;
  Polynomial edge =
      field.load->address.substitute(loop.counter(),
                                     (extra > 0) == (stride > 0) ? last : 0) +
      (extra > 0 ? field.load->bytes - 1 : 0);
  if (guards.nest().defines(edge))
    return false;
  Builder &builder = guards.builder();
  Value room = builder.create<ReadableBytesOp>(
      builder.getI64Type(), field.load->buildAddress(builder, edge), extra < 0);
  if (!guards.require(builder.less(builder.i64(std::abs(extra)), room),
                      "whole elements of " + nameOf(field.load->root) +
                          " can be read"))
    return false;
  loop->getParentWithTrait<OpTrait::IsIsolatedFromAbove>()->setAttr(
      readsAheadAttr, builder.getUnitAttr());
  return true;
}

void readWords(Loop loop, const Record &record, int64_t stride) {
  Record certain =
      llvm::filter_to_vector(record, std::mem_fn(&Field::isCertain));
  const Field &widest = *llvm::max_element(record, [](auto &lhs, auto &rhs) {
    return lhs.load->bytes < rhs.load->bytes;
  });
  int64_t size = widest.load->bytes;
  auto wordOf = [&](const Field &field) {
    return widest.offset +
           llvm::divideFloorSigned(field.offset - widest.offset, size) * size;
  };
  int64_t begin = wordOf(record.front()), end = wordOf(record.back()) + size;
  if (certain.empty() || stride % size != 0 || end - begin > std::abs(stride) ||
      llvm::all_of(record,
                   [&](const Field &f) {
                     return f.isCertain() && f.load->access.element ==
                                                 widest.load->access.element;
                   }) ||
      llvm::any_of(record,
                   [&](const Field &f) { return f.end() > wordOf(f) + size; }))
    return;
  for (auto [field, extra] :
       {std::pair(certain.front(), begin - certain.front().offset),
        std::pair(certain.back(), end - certain.back().end())})
    if (extra != 0 && !canReadPast(loop, field, extra, stride))
      return;
  for (const Field &field : record)
    readFromWord(field, wordOf(field), size, commonClass(record),
                 widest.load->isUnaligned);
}

/// A gather takes as long for two small fields as for one.
void readPairs(const Record &record) {
  for (size_t i = 0; i + 1 < record.size(); ++i) {
    ArrayRef<Field> pair = ArrayRef(record).slice(i, 2);
    int64_t bytes = pair[0].load->bytes;
    if (!pair[0].isCertain() || !pair[1].isCertain() || bytes > 4 ||
        pair[1].load->bytes != bytes || pair[0].end() != pair[1].offset)
      continue;
    for (const Field &field : pair)
      readFromWord(field, pair[0].offset, 2 * bytes, commonClass(pair), true);
    ++i;
  }
}

/// Whether lanes will need a true gather, not a small table or a window.
bool isGathered(const Reference &load, Loop loop) {
  constexpr unsigned smallTable = 6;
  return load.address.mentions([&](Value symbol) {
    return !isFunctionOfCounter(symbol, loop) && !carriedBehind(symbol) &&
           !Ranges().fits(symbol, smallTable, /*isSigned=*/false);
  });
}

} // namespace

void joinFields(Loop loop) {
  if (loop.more() || !loop.isInnermost())
    return;
  SmallVector<Reference, 0> all = referencesIn(loop.operation());
  SmallVector<Record, 0> records;
  for (const Reference &load : all) {
    if (load.isWrite() || load.op->getBlock() != &loop.body() ||
        llvm::any_of(all, [&](const Reference &other) {
          return other.isWrite() && other.root == load.root;
        }))
      continue;
    auto offsetIn = [&](const Record &record) {
      return (load.address - record[0].load->address)
          .asConstant()
          .value_or(largestRecord);
    };
    auto *home = llvm::find_if(records, [&](const Record &record) {
      return offsetIn(record) > -largestRecord &&
             offsetIn(record) < largestRecord;
    });
    if (home == records.end())
      records.push_back({{&load, 0}});
    else
      home->push_back({&load, offsetIn(*home)});
  }
  for (Record &record : records) {
    llvm::stable_sort(
        record, [](auto &lhs, auto &rhs) { return lhs.offset < rhs.offset; });
    const Reference &first = *record.front().load;
    int64_t stride =
        first.address.coefficientOf(loop.counter()).asConstant().value_or(0);
    if (isGathered(first, loop))
      readPairs(record);
    else if (stride != 0 && std::abs(stride) <= largestRecord &&
             !loop.defines(first.address.substitute(loop.counter(), 0)))
      readWords(loop, record, stride);
  }
}

void hideObjects(Operation *kernel) {
  if (!kernel->removeAttr(readsAheadAttr))
    return;
  Block &entry = kernel->getRegion(0).front();
  Builder builder(&entry.front());
  for (Value argument : entry.getArguments())
    if (argument.getType().isInteger(64)) {
      auto hidden = builder.create<OpaqueOp>(argument.getType(), argument);
      argument.replaceAllUsesExcept(hidden, hidden);
    }
}

} // namespace weft
