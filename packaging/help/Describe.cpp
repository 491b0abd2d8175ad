// Fills the man page's or the bash completion's template from the option table.
#include "compiler/driver/OptionTable.h"
#include "runtime/Variants.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

#include <iostream>
#include <sstream>

namespace {

using weft::OptionHelp;

std::string roff(std::string_view text) {
  return absl::StrReplaceAll(text, {{"-", "\\-"}, {"'", "\\(aq"}});
}

std::string asManEntry(const OptionHelp &option) {
  return absl::StrCat(".TP\n\\fB", roff(option.spelling), "\\fI",
                      roff(option.value), "\\fR\n", roff(option.text), "\n");
}

/// The option's spelling, and the same with each value that is known.
std::string asBashWords(const OptionHelp &option) {
  std::string_view spelling = option.spelling;
  std::vector<std::string> values =
      absl::StrSplit(std::string_view(option.choices), ' ', absl::SkipEmpty());
  if (spelling == "--dispatch=")
    for (const weft::runtime::Variant &variant : weft::runtime::variants)
      values.emplace_back(variant.name);
  std::string words = absl::StrCat("    ", spelling, "\n");
  for (const std::string &value : values)
    absl::StrAppend(&words, "    ", spelling, value, "\n");
  return words;
}

} // namespace

int main(int argc, char **argv) {
  std::string_view language = argc == 2 ? argv[1] : "";
  if (language != "man" && language != "bash") {
    std::cerr << "usage: describe man|bash <TEMPLATE\n";
    return 2;
  }
  std::string options;
  for (const OptionHelp &option : weft::optionTable)
    options += language == "man" ? asManEntry(option) : asBashWords(option);
  std::ostringstream page;
  page << std::cin.rdbuf();
  std::cout << absl::StrReplaceAll(page.str(), {{"@OPTIONS@\n", options}});
  return std::cout.flush() ? 0 : 1;
}
