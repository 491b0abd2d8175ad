// Lays out the summary, and each file's source with the verdicts beside it.
#include "compiler/report/Page.h"

#include "compiler/report/Listing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SHA256.h"

#include <map>

#pragma clang diagnostic ignored "-Wc23-extensions"

using llvm::ArrayRef;
using llvm::raw_ostream;
using llvm::StringRef;

namespace weft {
namespace {

constexpr char style[] = {
#embed "compiler/report/Page.css"
    , 0};
constexpr char script[] = {
#embed "compiler/report/Page.js"
    , 0};

/// All that is not this file's own markup goes to the page as `Text`.
struct Text {
  StringRef raw;
};

raw_ostream &operator<<(raw_ostream &out, Text text) {
  std::string valid = llvm::json::isUTF8(text.raw)
                          ? text.raw.str()
                          : llvm::json::fixUTF8(text.raw);
  // Clang, too, reads a null character as a space.
  llvm::replace(valid, '\0', ' ');
  llvm::printHTMLEscaped(valid, out);
  return out;
}

/// A remark's words, with the C that they quote set as code.
struct Prose {
  StringRef raw;
};

raw_ostream &operator<<(raw_ostream &out, Prose prose) {
  StringRef rest = prose.raw;
  // An apostrophe opens nothing, and a character constant closes nothing.
  static const llvm::Regex code(R"((^| )'(([^']|'\\?.')*)'([ ,;:)]|$))");
  llvm::SmallVector<StringRef> match;
  while (code.match(rest, &match)) {
    out << Text{rest.take_front(match[1].end() - rest.begin())} << "<code>"
        << Text{match[2]} << "</code>";
    rest = rest.substr(match[2].end() + 1 - rest.begin());
  }
  return out << Text{rest};
}

enum Kind : uint8_t { Vectorized, Missed, Fine, KindCount };

constexpr struct {
  StringRef name, label;
} kinds[KindCount] = {{"vectorized", "Vectorized"},
                      {"missed", "Missed"},
                      {"fine", "Needs no vectors"}};

Kind kindOf(const Finding &finding) {
  if (finding.vectorized)
    return Vectorized;
  // Such a loop is around vector code with nothing to mend, or too small.
  bool isFine = (!finding.variants.empty() && finding.remedy().empty()) ||
                llvm::is_contained({"Inner", "Short", "NoLoop"}, finding.tag);
  return isFine ? Fine : Missed;
}

struct Tally {
  unsigned counts[KindCount] = {};
  /// The missed loops of each tag.
  std::map<StringRef, std::vector<const Finding *>> missed;

  explicit Tally(ArrayRef<Listing> listings) {
    for (const Listing &listing : listings)
      for (const Nest &nest : listing.nests)
        for (const Record *record : nest.loops) {
          Kind kind = kindOf(record->finding);
          ++counts[kind];
          if (kind == Missed)
            missed[record->finding.tag].push_back(&record->finding);
        }
  }

  unsigned total() const {
    return counts[Vectorized] + counts[Missed] + counts[Fine];
  }
};

void writeHead(raw_ostream &out) {
  std::string scriptHash = llvm::encodeBase64(
      llvm::SHA256::hash(llvm::arrayRefFromStringRef(script)));
  out << "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
         "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
         "<meta http-equiv=Content-Security-Policy content=\"default-src "
         "'none'; style-src 'unsafe-inline'; script-src 'sha256-"
      << scriptHash << "'\">\n<title>weft report</title>\n<style>\n"
      << style << "</style>\n";
}

void writeFileTable(ArrayRef<Listing> listings, raw_ostream &out) {
  out << "<div><table id=files><tr><th>File<th class=count>Vectorized"
         "<th class=count>Missed\n";
  for (auto [number, listing] : llvm::enumerate(listings)) {
    Tally tally(listing);
    out << "<tr><td><a href=#file" << number << '>' << Text{listing.name}
        << "</a><td class=count>" << tally.counts[Vectorized]
        << "<td class=count>" << tally.counts[Missed] << '\n';
  }
  out << "</table></div>\n";
}

void writeObstacleTable(const Tally &tally, raw_ostream &out) {
  auto sorted = llvm::to_vector(llvm::make_pointer_range(tally.missed));
  llvm::stable_sort(sorted, [](auto *a, auto *b) {
    return a->second.size() > b->second.size();
  });
  out << "<div><table id=obstacles><tr><th>Obstacle<th class=count>Loops"
         "<th>For example\n";
  for (const auto *entry : sorted)
    out << "<tr><td><button value=\"" << Text{entry->first} << "\">"
        << Text{entry->first} << "</button><td class=count>"
        << entry->second.size() << "<td>"
        << Prose{entry->second.front()->obstacle()} << '\n';
  out << "</table></div>\n";
}

void writeSummary(ArrayRef<Listing> listings, raw_ostream &out) {
  Tally tally(listings);
  out << "<header><h1>weft vectorized " << tally.counts[Vectorized] << " of "
      << tally.total() << (tally.total() == 1 ? " loop" : " loops")
      << "</h1>\n<div class=bar>";
  for (auto [kind, count] : llvm::zip(kinds, tally.counts))
    if (count)
      out << "<i class=" << kind.name << " style=flex:" << count << "></i>";
  out << "</div>\n<div class=tables>\n";
  writeFileTable(listings, out);
  if (!tally.missed.empty())
    writeObstacleTable(tally, out);
  out << "</div></header>\n<nav><label><input type=radio name=kind value='' "
         "checked autocomplete=off>All <b>"
      << tally.total() << "</b></label>\n";
  for (auto [kind, count] : llvm::zip(kinds, tally.counts))
    out << "<label class=" << kind.name
        << "><input type=radio name=kind value=" << kind.name
        << " autocomplete=off>" << kind.label << " <b>" << count
        << "</b></label>\n";
  out << "<input type=search autocomplete=off aria-label=Search "
         "placeholder='Function, obstacle or other words'></nav>\n";
}

/// `above` is the last vectorized loop of the same nest, if there is one.
void writeVerdict(const Record &record, const Finding *above,
                  raw_ostream &out) {
  const Finding &finding = record.finding;
  const auto &kind = kinds[kindOf(finding)];
  out << "<dl class='verdict " << kind.name << "'><div class=title><dt>"
      << kind.label << "<dd>line " << record.line << " in <code>"
      << Text{finding.function} << "</code>";
  if (kindOf(finding) == Missed)
    out << " <span class=tag>" << Text{finding.tag} << "</span>";
  out << "</div>";
  auto field = [&](StringRef name, ArrayRef<std::string> values) {
    if (values.empty() || values.front().empty())
      return;
    out << "<dt>" << name;
    for (const std::string &value : values)
      out << "<dd>" << Prose{value};
  };
  if (finding.vectorized && above && above->guards == finding.guards &&
      above->variants == finding.variants) {
    field("Plan", finding.text + "; variants and guards as above");
  } else if (finding.vectorized) {
    field("Plan", finding.text);
    field("Variants", llvm::join(finding.variants, ", "));
    field("Guards", finding.guards.empty() ? std::vector<std::string>{"none"}
                                           : finding.guards);
  } else if (kindOf(finding) == Missed) {
    field("Obstacle", finding.obstacle().str());
    field("Remedy", finding.remedy().str());
  } else {
    field("Why", finding.variants.empty()
                     ? finding.obstacle().str()
                     : "vectors do more for another loop of its nest");
  }
  out << "</dl>\n";
}

/// Writes the lines from `first` up to `end`, as far as the listing has them.
void writeLines(const Listing &listing, unsigned first, unsigned end,
                raw_ostream &out) {
  out << "<pre>";
  for (unsigned line = first; line < end && line <= listing.lines.size();
       ++line)
    out << "<span data-line=" << line << '>' << Text{listing.lines[line - 1]}
        << "\n</span>";
  out << "</pre>";
}

void writeFold(const Listing &listing, unsigned first, unsigned end,
               raw_ostream &out) {
  if (first >= end || listing.lines.empty())
    return;
  out << "<details><summary>Lines " << first << " to " << end - 1
      << "</summary>";
  writeLines(listing, first, end, out);
  out << "</details>\n";
}

/// Each loop's row runs to the next loop. `from` is the first line to show.
void writeNest(const Listing &listing, const Nest &nest, unsigned from,
               raw_ostream &out) {
  out << "<div class=nest>";
  writeLines(listing, from, nest.first, out);
  const Finding *above = nullptr;
  for (ArrayRef<const Record *> rest = nest.loops; !rest.empty();) {
    unsigned line = rest.front()->line;
    auto here =
        rest.take_while([&](auto *other) { return other->line == line; });
    rest = rest.drop_front(here.size());
    out << "<div class='row " << kinds[kindOf(here.back()->finding)].name
        << "'>";
    writeLines(listing, line, rest.empty() ? nest.last + 1 : rest.front()->line,
               out);
    out << "<div>";
    for (const Record *record : here) {
      writeVerdict(*record, above, out);
      if (record->finding.vectorized)
        above = &record->finding;
    }
    out << "</div></div>";
  }
  out << "</div>\n";
}

void writeListing(const Listing &listing, size_t number, raw_ostream &out) {
  constexpr unsigned context = 3, leastFolded = 4;
  out << "<section id=file" << number << "><h2>" << Text{listing.name}
      << "</h2>\n";
  if (!listing.problem.empty())
    out << "<p class=problem>" << Text{listing.problem} << "</p>\n";
  unsigned next = 1;
  for (const Nest &nest : listing.nests) {
    unsigned from =
        nest.first < next + context + leastFolded ? next : nest.first - context;
    writeFold(listing, next, from, out);
    writeNest(listing, nest, from, out);
    next = nest.last + 1;
  }
  writeFold(listing, next, listing.lines.size() + 1, out);
  out << "</section>\n";
}

} // namespace

void writePage(ArrayRef<Record> records, raw_ostream &out) {
  writeHead(out);
  if (records.empty()) {
    out << "<header><h1>weft judged no loops</h1>\n<p>It looks at loops when "
           "it "
           "generates code at <code>-O2</code> or <code>-O3</code>, without "
           "<code>-fno-weft</code>.</header>\n";
    return;
  }
  std::vector<Listing> listings = listSources(records);
  writeSummary(listings, out);
  out << "<main>\n";
  for (auto [number, listing] : llvm::enumerate(listings))
    writeListing(listing, number, out);
  out << "<p id=nothing hidden>No loop matches.</p></main>\n<script>" << script
      << "</script>\n";
}

} // namespace weft
