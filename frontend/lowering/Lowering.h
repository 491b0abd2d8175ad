// The state of one region's lowering, shared by the files of this folder.
//
// Every variable is a slot in memory and every operation is the one that Clang
// would emit, in Clang's order. The first obstacle is remembered; from then on,
// lowering returns placeholders, and the module is thrown away.
#pragma once

#include "frontend/lowering/Jumps.h"
#include "frontend/lowering/LowerRegion.h"
#include "frontend/lowering/Types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace weft {

/// An object in memory: what an lvalue designates.
struct Place {
  mlir::Value address;
  clang::QualType type;
  clang::CharUnits alignment;
  /// Its accesses get no type class.
  bool mayAlias;
  /// The location of its accesses, with its name.
  mlir::Location location;
};

/// The host, or one inlined call.
struct Frame {
  explicit Frame(const clang::FunctionDecl *function) : function(function) {}

  const clang::FunctionDecl *function;
  /// Null for the host.
  const Frame *caller = nullptr;
  unsigned depth = 0;
  /// Each variable's address; for a reference, that of its object.
  llvm::DenseMap<const clang::VarDecl *, mlir::Value> addresses;
  /// The slot that holds each local reference.
  llvm::DenseMap<const clang::VarDecl *, mlir::Value> references;
  /// The slot that holds each length of a variable-length array type.
  llvm::DenseMap<const clang::Expr *, mlir::Value> lengths;
  llvm::DenseMap<const clang::LabelDecl *, Jumps::Target *> labels;
  Jumps::Target *breakTarget = nullptr;
  Jumps::Target *continueTarget = nullptr;
  Jumps::Target *returnTarget = nullptr;
  std::optional<Place> result;
  /// The object of a C++ method.
  mlir::Value self;
};

class Lowering {
public:
  Lowering(const SourceFile &file, const Host &host,
           const Threading &threading);

  std::variant<LoweredRegion, Obstacle> lower(const SourceLoop &loop,
                                              llvm::StringRef name);

private:
  using Value = mlir::Value;
  using Expr = clang::Expr;
  using QualType = clang::QualType;

  /// Brackets the lowering of one node: sets the location and spends budget.
  class Visit {
  public:
    Visit(Lowering &lowering, const clang::Stmt *node);
    /// Whether it is still worth going on.
    explicit operator bool() const { return isClear; }

  private:
    llvm::SaveAndRestore<mlir::Location> location;
    llvm::SaveAndRestore<unsigned> depth;
    bool isClear;
  };

  // Obstacles.cpp: locations, names, budgets and refusals.
  mlir::Location locate(clang::SourceLocation source);
  std::string sourceText(const Expr *expr) const;
  /// Records the first obstacle, at the current location.
  void refuse(llvm::StringRef tag, const llvm::Twine &what,
              const llvm::Twine &remedy);
  void refuseSize(const llvm::Twine &what);
  void refuseConstruct(const clang::Stmt *node);
  /// Refuses a type that is no scalar of the language, and then gives i64.
  mlir::Type typeOf(QualType type);
  Value placeholder(QualType type);

  // LowerRegion.cpp: the kernel's arguments, exits and results.
  void survey(const SourceLoop &loop);
  Value addArgument(Signature::Argument argument, mlir::Type type,
                    llvm::StringRef name, Origin origin = {},
                    std::optional<int64_t> objectBytes = std::nullopt);
  Place outerVariable(const clang::DeclRefExpr *reference);
  Place passByValue(const clang::DeclRefExpr *reference);
  Value passByAddress(const clang::DeclRefExpr *reference, bool isCaptured);
  Value stringAddress(const clang::StringLiteral *literal);
  Value outerThis(const clang::CXXThisExpr *self);
  Value outerArraySize(const clang::VariableArrayType *type);
  bool isFixedExpression(const Expr *expr, bool allowUnknowns,
                         unsigned depth = 0) const;
  void leave(clang::LabelDecl *label);
  void emitResults();

  // Statements.cpp
  void statement(const clang::Stmt *node);
  void sequence(llvm::ArrayRef<clang::Stmt *> statements);
  void declareAll(llvm::ArrayRef<clang::Stmt *> statements);
  void declare(const clang::VarDecl *variable);
  void define(const clang::Decl *declaration);
  void ifStatement(const clang::IfStmt *branch);
  void gotoStatement(const clang::GotoStmt *jump);
  void returnStatement(const clang::ReturnStmt *exit);
  void jumpTo(Jumps::Target *target);
  bool checkAttributes(llvm::ArrayRef<const clang::Attr *> attributes);
  Value statementExpression(const clang::StmtExpr *expr);

  // Loops.cpp
  void loopStatement(const SourceLoop &loop);
  void simdLoop(const SourceLoop &loop);
  void repeat(const SourceLoop &loop);
  void applyHints(const SourceLoop &loop, LoopOp op, bool assignsInMemory);

  // Switch.cpp
  struct Segment;
  using Run = llvm::ArrayRef<Segment>;
  void switchStatement(const clang::SwitchStmt *choice);
  Value matches(const clang::CaseStmt *label, Value selector, bool isSigned);
  void switchRuns(llvm::ArrayRef<Run> runs);

  // Places.cpp: lvalues.
  Place place(const Expr *expr);
  Place unnamedPlace(const Expr *expr);
  Place variablePlace(const clang::DeclRefExpr *reference);
  Place memberPlace(const clang::MemberExpr *member);
  Place fieldPlace(Place record, const clang::FieldDecl *field);
  Place castPlace(const clang::CastExpr *cast);
  Place elementPlace(const clang::ArraySubscriptExpr *element);
  Place pointee(const Expr *pointer);
  Place placeAt(Value address, QualType type);
  Place slotPlace(Value slot, QualType type, llvm::StringRef name);
  Place partOf(Place whole, int64_t offset, QualType type);
  Place allocate(QualType type, llvm::StringRef name);
  Place temporary(const Expr *initializer);
  int64_t baseOffset(const clang::CastExpr *cast);

  // Memory.cpp
  Value load(const Place &place);
  void store(Value value, const Place &place);
  Value loadBits(const Place &place);
  void storeBits(Value bits, const Place &place);
  mlir::StringAttr checkAccess(const Place &place);
  Value sizeOf(QualType type);
  void bindLengths(QualType type);
  Value offsetPointer(Value pointer, QualType pointee, Value index,
                      bool isSigned, bool subtract = false);

  // Aggregates.cpp: structs, unions and arrays as values.
  void initialize(const Place &target, const Expr *initializer);
  void initializeAggregate(const Place &target, const Expr *initializer);
  void initializeArray(const Place &target, const clang::InitListExpr *list);
  void initializeRecord(const Place &target, const clang::InitListExpr *list);
  void initializeString(const Place &target, const clang::StringLiteral *text);
  Place assignAggregate(const Expr *target, const Expr *source);
  Place aggregate(const Expr *expr);
  Pieces pieces(QualType type);
  Place piecePlace(const Place &whole, const Piece &piece);
  void copy(const Place &target, const Place &source);
  void fillWithZeros(const Place &target, bool fillerOnly = false);

  // Expressions.cpp: scalar values. An lvalue is read; `void` gives null.
  Value value(const Expr *expr);
  Value scalar(const Expr *expr);
  Value read(const Expr *expr);
  Value condition(const Expr *expr);
  void discard(const Expr *expr);
  std::optional<clang::APValue> evaluate(const Expr *expr) const;
  Value fold(const Expr *expr);
  std::optional<bool> foldCondition(const Expr *expr) const;
  Value castValue(const clang::CastExpr *cast);
  Value unaryValue(const clang::UnaryOperator *unary);
  Value logicalValue(const clang::BinaryOperator *binary);
  Value sizeValue(const clang::UnaryExprOrTypeTraitExpr *size);
  Value choice(const clang::AbstractConditionalOperator *choice,
               mlir::Type type,
               llvm::function_ref<Value(const Expr *)> alternative);
  /// An assignment, increment or decrement: its target, and its value.
  std::pair<Place, Value> update(const Expr *expr);

  // Arithmetic.cpp
  Value convert(Value value, QualType from, QualType to);
  Value isNonZero(Value value);
  Value arithmetic(const clang::BinaryOperator *op, Value lhs, Value rhs,
                   QualType type);
  Value integerArithmetic(clang::BinaryOperatorKind kind, Value lhs, Value rhs,
                          QualType type);
  Value floatArithmetic(clang::BinaryOperatorKind kind, Value lhs, Value rhs,
                        const Expr *op);
  Value fuse(Value lhs, Value rhs, bool subtract,
             mlir::arith::FastMathFlags flags);
  Value pointerArithmetic(const clang::BinaryOperator *op, Value lhs,
                          Value rhs);
  Value comparison(const clang::BinaryOperator *op);
  Value increment(const clang::UnaryOperator *op, Value old);
  mlir::arith::FastMathFlags fastMath(const Expr *op);
  mlir::arith::IntegerOverflowFlags overflowOf(QualType type) const;

  // Calls.cpp. A call that returns a reference gives the object's address if
  /// `result` is a reference too, and else its value.
  void call(const clang::CallExpr *call, std::optional<Place> result);
  Value callValue(const clang::CallExpr *call, QualType type);
  void construct(const Place &target, const clang::CXXConstructExpr *call);
  const clang::FunctionDecl *inlinable(const clang::FunctionDecl *callee,
                                       llvm::ArrayRef<const Expr *> arguments);
  void inlineBody(Frame callee, llvm::ArrayRef<const Expr *> arguments);
  void initializeMembers(const clang::CXXConstructorDecl *constructor);

  // Builtins.cpp. All but the first two give null for a name not their own.
  bool isBuiltin(const clang::CallExpr *call) const;
  Value builtin(const clang::CallExpr *call);
  Value bitBuiltin(llvm::StringRef name, const clang::CallExpr *call);
  Value mathBuiltin(llvm::StringRef name, const clang::CallExpr *call);
  Value classifyBuiltin(llvm::StringRef name, const clang::CallExpr *call);
  Value mathOp(llvm::StringRef op, const clang::CallExpr *call);
  Value memoryBuiltin(llvm::StringRef name, const clang::CallExpr *call);

  const SourceFile &file;
  clang::ASTContext &ast;
  const Host &host;
  const Threading &threading;
  Emitter ir;
  Jumps jumps{ir};

  LoweredRegion region;
  std::optional<Obstacle> obstacle;
  unsigned size = 0, depth = 0, loopDepth = 0;

  Frame hostFrame;
  Frame *frame = &hostFrame;
  /// The block of the innermost scope, which holds its slots.
  mlir::Block *scope = nullptr;
  llvm::DenseMap<const Expr *, Value> opaqueValues;
  bool inSimdDirective = false;
  /// The variables so far that stay in memory, and how often one was assigned.
  llvm::StringSet<> namesInMemory;
  unsigned assignmentsInMemory = 0;

  const SourceLoop *root = nullptr;
  mlir::func::FuncOp function;
  /// Arguments are unpacked before this, the constant `exit_code::finished`.
  mlir::Operation *prologueEnd = nullptr;
  llvm::DenseSet<const clang::VarDecl *> assignedInside;
  llvm::DenseSet<const clang::LabelDecl *> labelsInside;
  /// One mention, and the slot, of each outer variable that is kept in one.
  llvm::MapVector<const clang::VarDecl *,
                  std::pair<const clang::DeclRefExpr *, Place>>
      byValue;
  /// The arguments that stand for other variables, strings and array types.
  llvm::DenseMap<std::pair<const void *, unsigned>, Value> passed;
  llvm::DenseMap<const void *, unsigned> originNumbers;
  /// The target of each of the signature's exits; all have the same end.
  llvm::SmallVector<Jumps::Target *> exits;
  Jumps::Target *regionEnd = nullptr;
};

/// Skips parentheses and the other nodes that add nothing to an expression.
const clang::Expr *skipWrappers(const clang::Expr *expr);

/// Whether values of `type` are kept in memory.
inline bool isAggregate(clang::QualType type) {
  return type->isRecordType() || type->isArrayType();
}

inline bool isSigned(clang::QualType type) {
  return type->isSignedIntegerOrEnumerationType();
}

} // namespace weft
