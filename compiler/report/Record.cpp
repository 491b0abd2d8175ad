// Words a finding, and carries it through LLVM's optimization records.
#include "compiler/report/Record.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Remarks/RemarkSerializer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/xxhash.h"

namespace fs = llvm::sys::fs;
namespace remarks = llvm::remarks;
using llvm::Error;
using llvm::StringRef;

namespace weft {
namespace {

std::string describeGuards(llvm::ArrayRef<std::string> guards) {
  constexpr size_t mostListed = 6;
  if (guards.empty())
    return "no guards";
  std::string text =
      "guards: " + llvm::join(guards.take_front(mostListed), "; ");
  if (guards.size() > mostListed)
    text += "; and " + std::to_string(guards.size() - mostListed) + " more";
  return text;
}

/// LLVM's remark parser drops a scalar's single quotes, and decodes nothing.
std::string decode(StringRef raw) {
  if (!raw.starts_with('"')) {
    llvm::SmallVector<StringRef> pieces;
    raw.split(pieces, "''");
    return llvm::join(pieces, "'");
  }
  llvm::SourceMgr sources;
  sources.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  llvm::yaml::Stream stream(raw, sources);
  llvm::SmallString<128> storage;
  auto *scalar =
      llvm::dyn_cast_or_null<llvm::yaml::ScalarNode>(stream.begin()->getRoot());
  return (scalar ? scalar->getValue(storage) : raw).str();
}

Record recordOf(const remarks::Remark &remark,
                const remarks::RemarkLocation &place) {
  Record record;
  record.file = decode(place.SourceFilePath);
  record.line = place.SourceLine;
  record.column = place.SourceColumn;
  Finding &finding = record.finding;
  finding.function = decode(remark.FunctionName);
  finding.vectorized = remark.RemarkType == remarks::Type::Passed;
  finding.tag = decode(remark.RemarkName);
  for (const remarks::Argument &argument : remark.Args) {
    std::string value = decode(argument.Val);
    if (llvm::is_contained({"String", "Plan", "Obstacle"}, argument.Key))
      finding.text = value;
    else if (argument.Key == "Remedy")
      finding.text += "; " + value;
    else if (argument.Key == "Guard")
      finding.guards.push_back(value);
    else if (argument.Key == "Variant")
      finding.variants.push_back(value);
    else if (argument.Key == "Directory")
      record.directory = value;
    else if (argument.Key == "Checksum")
      record.checksum = value;
  }
  return record;
}

Error readFile(StringRef path, std::vector<Record> &records) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  // A compilation with nothing to say leaves an empty file.
  if ((*buffer)->getBuffer().trim().empty())
    return Error::success();
  auto parser = remarks::createRemarkParser(remarks::Format::YAML,
                                            (*buffer)->getBuffer());
  if (!parser)
    return parser.takeError();
  while (true) {
    auto next = (*parser)->next();
    if (!next)
      return llvm::handleErrors(next.takeError(),
                                [](const remarks::EndOfFileError &) {});
    const remarks::Remark &remark = **next;
    if (remark.PassName == remarkPass && remark.Loc)
      records.push_back(recordOf(remark, *remark.Loc));
  }
}

Error readFolder(StringRef folder, std::vector<Record> &records) {
  std::vector<std::string> paths;
  std::error_code failure;
  for (fs::recursive_directory_iterator
           entry(folder, failure, /*follow_symlinks=*/false),
       end;
       entry != end && !failure; entry.increment(failure))
    if (StringRef(entry->path()).ends_with(".opt.yaml"))
      paths.push_back(entry->path());
  if (failure)
    return llvm::createFileError(folder, failure);
  if (paths.empty())
    return llvm::createFileError(
        folder, llvm::createStringError("it holds no .opt.yaml files; build "
                                        "with -fsave-optimization-record"));
  llvm::sort(paths);
  for (const std::string &path : paths)
    if (Error error = readRecords(path, records))
      return error;
  return Error::success();
}

} // namespace

std::string Finding::message() const {
  if (!vectorized) {
    std::string words = text;
    if (!variants.empty() && tag != "Inner")
      words.insert(obstacle().size(),
                   ", so another loop of its nest is vectorized");
    return "loop not vectorized: " + words;
  }
  return "vectorized loop (" + text + "; " + describeGuards(guards) + ")";
}

StringRef Finding::obstacle() const {
  auto [before, after] = StringRef(text).rsplit("; ");
  // A semicolon between quotes is the user's.
  return after.count('\'') % 2 ? StringRef(text) : before;
}

StringRef Finding::remedy() const {
  return StringRef(text).substr(obstacle().size() + 2);
}

std::string checksumOf(StringRef source) {
  return llvm::utohexstr(llvm::xxh3_64bits(source));
}

void writeRecord(const Record &record, remarks::RemarkSerializer &out) {
  const Finding &finding = record.finding;
  remarks::Remark remark;
  remark.RemarkType =
      finding.vectorized ? remarks::Type::Passed : remarks::Type::Missed;
  remark.PassName = remarkPass;
  remark.RemarkName = finding.tag;
  remark.FunctionName = finding.function;
  remark.Loc = {record.file, record.line, record.column};
  auto add = [&](StringRef key, StringRef value) {
    if (!value.empty())
      remark.Args.push_back({key, value, std::nullopt});
  };
  std::string message = finding.message();
  add("String", message);
  if (finding.vectorized) {
    add("Plan", finding.text);
  } else {
    add("Obstacle", finding.obstacle());
    add("Remedy", finding.remedy());
  }
  for (const std::string &guard : finding.guards)
    add("Guard", guard);
  for (const std::string &variant : finding.variants)
    add("Variant", variant);
  add("Directory", record.directory);
  add("Checksum", record.checksum);
  out.emit(remark);
}

Error readRecords(StringRef path, std::vector<Record> &records) {
  if (fs::is_directory(path))
    return readFolder(path, records);
  if (Error error = readFile(path, records))
    return llvm::createFileError(path, std::move(error));
  return Error::success();
}

} // namespace weft
