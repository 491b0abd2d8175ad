// Reads the pragmas that steer a loop, also those that Clang ignores.
#include "frontend/Pragmas.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace weft {

/// The tokens of the directive that `current` is in, from where it stands.
static SmallVector<StringRef> restOfDirective(Lexer &current,
                                              const LangOptions &language) {
  StringRef buffer = current.getBuffer();
  Lexer raw(SourceLocation(), language, buffer.begin(),
            current.getBufferLocation(), buffer.end());
  raw.setParsingPreprocessorDirective(true);
  SmallVector<StringRef> words;
  Token token;
  for (raw.LexFromRawLexer(token); !token.isOneOf(tok::eod, tok::eof);
       raw.LexFromRawLexer(token))
    words.emplace_back(raw.getBufferLocation() - token.getLength(),
                       token.getLength());
  return words;
}

static void readSimdClauses(ArrayRef<StringRef> words, Preprocessor &names,
                            LoopHints &hints) {
  hints.independent = true;
  StringRef clause;
  int depth = 0;
  for (StringRef word : words) {
    if (word == "(" || word == ")") {
      depth += word == "(" ? 1 : -1;
    } else if (depth == 0) {
      clause = word;
      hints.reorder |= clause == "reduction";
      // `safelen` vouches for short distances only, and an unknown word may be
      // a macro that hides it.
      hints.independent &= llvm::is_contained(
          {",", "aligned", "collapse", "lastprivate", "linear", "nontemporal",
           "private", "reduction", "simdlen"},
          clause);
    } else if (clause == "simdlen") {
      if (!llvm::to_integer(word, hints.width))
        hints.width = 0;
    } else if (clause != "aligned" && clause != "nontemporal") {
      IdentifierInfo *name = names.getIdentifierInfo(word);
      hints.listed.push_back(name->getName());
      hints.independent &= word != "[" && !name->hasMacroDefinition();
    }
  }
}

/// Only looks on, so that Clang's warnings about these pragmas stay the same.
class Pragmas::Watcher : public PPCallbacks {
public:
  Watcher(Preprocessor &preprocessor, std::shared_ptr<HintsByKeyword> found)
      : preprocessor(preprocessor), found(std::move(found)) {}

  void PragmaDirective(SourceLocation, PragmaIntroducerKind kind) override {
    if (kind == PIK___pragma)
      return;
    const LangOptions &language = preprocessor.getLangOpts();
    SmallVector<StringRef> words = restOfDirective(
        *static_cast<Lexer *>(preprocessor.getCurrentLexer()), language);
    if (words.size() < 2)
      return;
    if (words[0] == "GCC" && words[1] == "ivdep")
      pending.emplace().independent = true;
    else if (words[0] == "omp" && words[1] == "simd" && !language.OpenMP)
      readSimdClauses(ArrayRef(words).drop_front(2), preprocessor,
                      pending.emplace());
    else if (words[0] == "omp" && latest.isValid() &&
             (words[1] == "ordered" || words[1] == "atomic"))
      // These exempt a statement from the promise of the loop around them.
      (*found)[latest].independent = false;
  }

  void see(const Token &token) {
    if (!pending || token.isAnnotation())
      return;
    if (token.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do)) {
      (*found)[token.getLocation()] = *pending;
      latest = token.getLocation();
    }
    pending.reset();
  }

private:
  Preprocessor &preprocessor;
  std::shared_ptr<HintsByKeyword> found;
  std::optional<LoopHints> pending;
  /// The keyword of the last loop that had a pragma.
  SourceLocation latest;
};

Pragmas::Pragmas(Preprocessor &preprocessor)
    : ignoredByClang(std::make_shared<HintsByKeyword>()) {
  auto watcher = std::make_unique<Watcher>(preprocessor, ignoredByClang);
  preprocessor.setTokenWatcher(
      [watcher = watcher.get()](const Token &token) { watcher->see(token); });
  preprocessor.addPPCallbacks(std::move(watcher));
}

static unsigned countOf(const Expr *count, const ASTContext &ast) {
  return count->EvaluateKnownConstInt(ast).getLimitedValue(UINT16_MAX);
}

static void readSimdDirective(const OMPSimdDirective &simd,
                              const ASTContext &ast, LoopHints &hints) {
  hints.independent = !simd.hasClausesOfKind<OMPSafelenClause>();
  hints.reorder = simd.hasClausesOfKind<OMPReductionClause>();
  if (const auto *length = simd.getSingleClause<OMPSimdlenClause>())
    hints.width = countOf(length->getSimdlen(), ast);
  for (const OMPClause *clause : simd.clauses()) {
    if (!isa<OMPPrivateClause, OMPLastprivateClause, OMPReductionClause>(
            clause))
      continue;
    for (const Stmt *item : clause->children()) {
      if (const VarDecl *variable = namedVariable(item))
        hints.listed.push_back(variable->getName());
      else
        hints.independent = false;
    }
  }
}

/// As in LLVM, asking for vectors allows a reduction to be reordered.
static void readLoopHint(const LoopHintAttr &hint, const ASTContext &ast,
                         LoopHints &hints) {
  if (hint.getOption() == LoopHintAttr::VectorizeWidth && hint.getValue()) {
    hints.width = countOf(hint.getValue(), ast);
    hints.reorder |= hints.width > 1;
  } else if (hint.getOption() == LoopHintAttr::Vectorize) {
    if (hint.getState() == LoopHintAttr::Disable)
      hints.width = 1;
    else
      hints.reorder = true;
  }
  hints.independent |= hint.getState() == LoopHintAttr::AssumeSafety;
}

LoopHints Pragmas::hintsFor(const SourceLoop &loop,
                            const ASTContext &ast) const {
  LoopHints hints = ignoredByClang->lookup(loop.statement->getBeginLoc());
  if (loop.simd)
    readSimdDirective(*loop.simd, ast, hints);
  for (const Attr *attribute : loop.attributes)
    if (const auto *hint = dyn_cast<LoopHintAttr>(attribute))
      readLoopHint(*hint, ast, hints);
  return hints;
}

} // namespace weft
