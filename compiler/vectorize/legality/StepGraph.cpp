// The dependence graph of one block, and its cycles in an order that runs.
#include "compiler/vectorize/legality/StepGraph.h"

#include "llvm/ADT/SCCIterator.h"

#include <deque>

using namespace mlir;

namespace weft {
namespace {

struct Node {
  SmallVector<Operation *, 1> ops;
  Value carried;
  const Group *group = nullptr;
  SmallVector<Node *> needs;
};

} // namespace
} // namespace weft

template <> struct llvm::GraphTraits<weft::Node *> {
  using NodeRef = weft::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static NodeRef *child_begin(NodeRef node) { return node->needs.begin(); }
  static NodeRef *child_end(NodeRef node) { return node->needs.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace weft {
namespace {

class Graph {
public:
  Graph(Block &block, Loop loop, ArrayRef<Group> groups) : block(block) {
    for (const Group &group : groups) {
      Node &node = nodes.emplace_back(Node{.group = &group});
      for (auto [member, position] : group.members)
        ofOp[member->op] = &node;
    }
    bool isBody = &block == &loop.body();
    if (isBody)
      for (Value carried : loop.carried())
        ofCarried[carried] = &nodes.emplace_back(Node{.carried = carried});
    root.needs.push_back(&exit);
    for (Operation &op : block.without_terminator()) {
      Node *&node = ofOp[&op];
      if (!node)
        node = &nodes.emplace_back();
      node->ops.push_back(&op);
      root.needs.push_back(node);
      op.walk([&, user = node](Operation *nested) {
        for (Value operand : nested->getOperands())
          need(*user, operand);
      });
    }
    if (!isBody)
      return;
    if (loop.more())
      need(exit, loop.more());
    for (Value carried : loop.carried()) {
      need(*ofCarried[carried], loop.nextOf(carried));
      root.needs.push_back(ofCarried[carried]);
    }
  }

  void addEdge(const Edge &edge) {
    Operation *from = block.findAncestorOpInBlock(*edge.from->op);
    Operation *to = block.findAncestorOpInBlock(*edge.to->op);
    // Within one iteration, a nested block sees to its own order.
    if (from && to && (from != to || edge.distance != 0))
      ofOp[to]->needs.push_back(ofOp[from]);
  }

  SmallVector<Component, 0> components() {
    SmallVector<Component, 0> sorted;
    bool isSpeculative = true;
    for (auto part = llvm::scc_begin(&root); part->front() != &root; ++part) {
      if (part->front() == &exit) {
        isSpeculative = false;
        continue;
      }
      Component &component =
          sorted.emplace_back(Component{.group = part->front()->group,
                                        .isCyclic = part.hasCycle(),
                                        .isSpeculative = isSpeculative});
      for (Node *node : *part) {
        component.members.ops.append(node->ops);
        if (node->carried)
          component.members.carried.push_back(node->carried);
        if (node->ops.size() > 1)
          component.group = node->group;
      }
      llvm::sort(component.members.ops, [](Operation *lhs, Operation *rhs) {
        return lhs->isBeforeInBlock(rhs);
      });
    }
    return sorted;
  }

private:
  void need(Node &user, Value value) {
    if (value.getParentBlock() != &block)
      return;
    if (Node *source = value.getDefiningOp()
                           ? ofOp.lookup(value.getDefiningOp())
                           : ofCarried.lookup(value))
      user.needs.push_back(source);
  }

  Block &block;
  std::deque<Node> nodes;
  Node root, exit;
  DenseMap<Operation *, Node *> ofOp;
  DenseMap<Value, Node *> ofCarried;
};

} // namespace

SmallVector<Component, 0> sortBlock(Block &block, Loop vectorLoop,
                                    ArrayRef<Group> groups,
                                    ArrayRef<Edge> edges) {
  Graph graph(block, vectorLoop, groups);
  for (const Edge &edge : edges)
    graph.addEdge(edge);
  return graph.components();
}

} // namespace weft
