// Combines the base target with the runtime's table of levels.
#include "backend/dispatch/Variants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using llvm::StringRef;

namespace weft {
namespace {

using Level = runtime::Variant;
using Levels = llvm::SmallVector<const Level *>;

auto featuresOf(const Level &level) {
  return llvm::make_filter_range(
      runtime::features,
      [&](const runtime::Feature &feature) { return feature.isPartOf(level); });
}

bool mentions(const TargetSpec &spec, const std::string &signedFeature) {
  return llvm::is_contained(llvm::split(spec.features, ','), signedFeature);
}

bool includes(const TargetSpec &base, const Level &level) {
  return llvm::all_of(featuresOf(level), [&](const runtime::Feature &feature) {
    return mentions(base, std::string("+") + feature.name);
  });
}

/// A feature of `level` that the user has turned off, or "".
StringRef forbiddenFeature(const TargetSpec &base, const Level &level) {
  // Clang lists every RISC-V extension that is not on as off.
  if (level.architecture == runtime::Architecture::RiscV)
    return "";
  // It does not list SVE as off when the vector registers are.
  if (level.level > 0 && mentions(base, "-neon"))
    return "neon";
  for (const runtime::Feature &feature : featuresOf(level))
    if (mentions(base, std::string("-") + feature.name))
      return feature.name;
  return "";
}

TargetSpec extend(TargetSpec spec, const Level &level) {
  for (const runtime::Feature &feature : featuresOf(level))
    spec.features +=
        std::string(spec.features.empty() ? "+" : ",+") + feature.name;
  // LLVM knows x86's levels as CPUs, and tunes for the machines that have them.
  if (spec.cpu == "x86-64") {
    spec.cpu = StringRef(level.name).take_front(sizeof("x86-64-vN") - 1);
    if (spec.tuneCpu == "generic")
      spec.tuneCpu = spec.cpu;
  }
  return spec;
}

llvm::Expected<Levels> namedLevels(const TargetSpec &base, const Levels &all,
                                   StringRef request) {
  auto nameOf = [](const Level *level) { return StringRef(level->name); };
  auto names = llvm::to_vector(llvm::map_range(all, nameOf));
  for (StringRef name : llvm::split(request, ','))
    if (!llvm::is_contained(names, name))
      return llvm::createStringError(
          "unknown variant '" + name +
          "' in '--dispatch', expected one of: " + llvm::join(names, ", "));
  Levels named;
  for (const Level *level : all) {
    if (!llvm::is_contained(llvm::split(request, ','), nameOf(level)))
      continue;
    if (StringRef feature = forbiddenFeature(base, *level); !feature.empty())
      return llvm::createStringError("variant '" + nameOf(level) + "' needs '" +
                                     feature + "', which is turned off");
    named.push_back(level);
  }
  return named;
}

llvm::Expected<Levels> requestedLevels(const TargetSpec &base, Levels all,
                                       StringRef request) {
  if (request == "none")
    return Levels{all.front()};
  if (request != "auto")
    return namedLevels(base, all, request);
  llvm::erase_if(all, [&](const Level *level) {
    return !forbiddenFeature(base, *level).empty();
  });
  return all;
}

} // namespace

std::optional<runtime::Architecture>
architectureOf(const llvm::Triple &triple) {
  if (!triple.isOSLinux() || triple.isX32() ||
      triple.getEnvironment() == llvm::Triple::GNUILP32)
    return std::nullopt;
  switch (triple.getArch()) {
  case llvm::Triple::x86_64:
    return runtime::Architecture::X86;
  case llvm::Triple::aarch64:
    return runtime::Architecture::AArch64;
  case llvm::Triple::riscv64:
    return runtime::Architecture::RiscV;
  default:
    return std::nullopt;
  }
}

llvm::Expected<std::vector<Variant>> chooseVariants(const TargetSpec &base,
                                                    StringRef request) {
  std::vector<Variant> variants;
  auto architecture = architectureOf(llvm::Triple(base.triple));
  if (!architecture)
    return variants;

  Levels all;
  const Level *baseLevel = nullptr;
  for (const Level &level : runtime::variants) {
    if (level.architecture != architecture)
      continue;
    all.push_back(&level);
    if (includes(base, level))
      baseLevel = &level;
  }

  llvm::Expected<Levels> levels = requestedLevels(base, all, request);
  if (!levels)
    return levels.takeError();
  for (const Level *level : *levels) {
    if (level->level > baseLevel->level)
      variants.push_back({level->name, level->level, extend(base, *level)});
    else if (variants.empty())
      variants.push_back({baseLevel->name, 0, base});
  }
  return variants;
}

} // namespace weft
