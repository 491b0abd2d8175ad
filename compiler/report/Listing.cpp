// Reads the sources that records name, and finds the lines of each nest.
#include "compiler/report/Listing.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

namespace fs = llvm::sys::fs;
using llvm::StringRef;

namespace weft {
namespace {

/// The same for all spellings of one file's path.
std::string nameOf(const Record &record) {
  llvm::SmallString<256> path(record.file), real, here;
  fs::make_absolute(record.directory, path);
  StringRef name = fs::real_path(path, real) ? path : real;
  if (!fs::real_path(".", here))
    name.consume_front((here + "/").str());
  return name.str();
}

/// Counts lines as Clang does.
std::vector<std::string> splitLines(StringRef text) {
  std::vector<std::string> lines;
  text.consume_front("\xEF\xBB\xBF");
  while (!text.empty()) {
    StringRef line = text.substr(0, text.find_first_of("\r\n"));
    lines.push_back(line.str());
    text = text.substr(line.size());
    text = text.substr(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

void readSource(Listing &listing, llvm::ArrayRef<const Record *> records) {
  auto buffer =
      fs::is_regular_file(listing.name)
          ? llvm::MemoryBuffer::getFile(listing.name)
          : std::make_error_code(std::errc::no_such_file_or_directory);
  if (!buffer) {
    listing.problem = "The source cannot be read.";
    return;
  }
  std::string checksum = checksumOf((*buffer)->getBuffer());
  std::vector<std::string> lines = splitLines((*buffer)->getBuffer());
  if (llvm::any_of(records, [&](const Record *record) {
        return record->line == 0 || record->line > lines.size() ||
               (!record->checksum.empty() && record->checksum != checksum);
      }))
    listing.problem = "The source has changed since it was compiled. Build it "
                      "again to see it here.";
  else
    listing.lines = std::move(lines);
}

size_t indentOf(StringRef line) {
  size_t width = 0;
  for (char c : line.take_while([](char c) { return c == ' ' || c == '\t'; }))
    width = c == ' ' ? width + 1 : llvm::alignTo(width + 1, 8);
  return width;
}

/// The last line of the loop that starts on line `first`, to judge by
/// indentation. It decides only which lines are folded away.
unsigned endOfLoop(llvm::ArrayRef<std::string> lines, unsigned first) {
  unsigned last = first;
  for (unsigned number = first + 1; number <= lines.size(); ++number) {
    StringRef text = StringRef(lines[number - 1]).trim();
    if (text.empty() || text.starts_with('#'))
      continue;
    size_t indent = indentOf(lines[number - 1]),
           own = indentOf(lines[first - 1]);
    if (indent < own || (indent == own && !StringRef("{}").contains(text[0])))
      break;
    last = number;
  }
  return last;
}

Listing list(std::string name, std::vector<const Record *> records) {
  auto key = [](const Record *record) {
    return std::tie(record->line, record->column, record->finding.text,
                    record->finding.guards, record->finding.variants);
  };
  Listing listing;
  listing.name = std::move(name);
  readSource(listing, records);
  llvm::stable_sort(records, [&](auto *a, auto *b) { return key(a) < key(b); });
  records.erase(
      llvm::unique(records, [&](auto *a, auto *b) { return key(a) == key(b); }),
      records.end());
  for (const Record *record : records) {
    if (listing.nests.empty() || listing.nests.back().last < record->line)
      listing.nests.emplace_back().first = record->line;
    Nest &nest = listing.nests.back();
    nest.last = std::max(nest.last, endOfLoop(listing.lines, record->line));
    nest.loops.push_back(record);
  }
  return listing;
}

} // namespace

std::vector<Listing> listSources(llvm::ArrayRef<Record> records) {
  std::map<std::string, std::vector<const Record *>> byFile;
  for (const Record &record : records)
    byFile[nameOf(record)].push_back(&record);
  std::vector<Listing> listings;
  for (auto &[name, own] : byFile)
    listings.push_back(list(name, std::move(own)));
  return listings;
}

} // namespace weft
