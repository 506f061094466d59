#include "emulator/runtime/streams/vector_clock.hpp"

#include <algorithm>
#include <array>

namespace warpup_emu {

// The root stands for stream 0. Any other stream is number (stream - 1) / 2 in one of its children.
struct Clock::Node {
  Serial own = 0;
  Serial newest = 0;  // in the whole subtree
  std::array<std::shared_ptr<const Node>, 2> children;

  // Thousands of streams may join the same two trees, so the last join is remembered.
  struct Join {
    std::weak_ptr<const Node> with, result;
    Serial floor = 0;
  };
  mutable Join last_join = {};
};

namespace {

using Tree = std::shared_ptr<const Clock::Node>;

bool is_below(const Tree& tree, Serial floor) { return !tree || tree->newest < floor; }

Tree with_entry(const Tree& tree, uint32_t stream, Serial operation, Serial floor) {
  Clock::Node node;
  if (!is_below(tree, floor)) node = {tree->own, tree->newest, tree->children};
  node.newest = std::max(node.newest, operation);
  if (stream == 0) {
    node.own = std::max(node.own, operation);
  } else {
    Tree& child = node.children[(stream - 1) % 2];
    child = with_entry(child, (stream - 1) / 2, operation, floor);
  }
  return std::make_shared<const Clock::Node>(std::move(node));
}

Tree joined(const Tree& left, const Tree& right, Serial floor) {
  if (is_below(right, floor)) return is_below(left, floor) ? nullptr : left;
  if (left == right || is_below(left, floor)) return right;
  Clock::Node::Join& last = right->last_join;
  if (last.floor <= floor && last.with.lock() == left && !last.result.expired())
    return last.result.lock();
  Clock::Node node{std::max(left->own, right->own),
                   std::max(left->newest, right->newest),
                   {joined(left->children[0], right->children[0], floor),
                    joined(left->children[1], right->children[1], floor)}};
  const auto equals = [&](const Tree& tree) {
    return tree->own == node.own && tree->children == node.children;
  };
  Tree result = equals(right)  ? right
                : equals(left) ? left
                               : std::make_shared<const Clock::Node>(std::move(node));
  last = {left, result, floor};
  return result;
}

Serial one_missing(const Clock::Node* known, const Tree& wanted, Serial floor) {
  if (is_below(wanted, floor) || known == wanted.get()) return 0;
  if (known == nullptr) return wanted->newest;
  if (wanted->own >= floor && wanted->own > known->own) return wanted->own;
  const Serial missing = one_missing(known->children[0].get(), wanted->children[0], floor);
  return missing != 0 ? missing : one_missing(known->children[1].get(), wanted->children[1], floor);
}

}  // namespace

bool Clock::has(uint32_t stream, Serial operation) const {
  if (operation < floor_ || (stream == last_stream_ && operation <= last_)) return true;
  const Node* node = root_.get();
  for (; node != nullptr && stream != 0; stream = (stream - 1) / 2)
    node = node->children[(stream - 1) % 2].get();
  return node != nullptr && node->own >= operation;
}

void Clock::add(uint32_t stream, Serial operation) {
  if (has(stream, operation)) return;
  if (stream != last_stream_ && last_ >= floor_)
    root_ = with_entry(root_, last_stream_, last_, floor_);
  last_stream_ = stream;
  last_ = operation;
}

void Clock::join(const Clock& other) {
  raise_floor(other.floor_);
  root_ = joined(root_, other.root_, floor_);
  add(other.last_stream_, other.last_);
}

void Clock::raise_floor(Serial floor) {
  floor_ = std::max(floor_, floor);
  if (is_below(root_, floor_)) root_ = nullptr;
}

Serial Clock::newest() const { return std::max({floor_ - 1, last_, root_ ? root_->newest : 0}); }

Serial Clock::one_missing_from(const Clock& other) const {
  if (!has(other.last_stream_, other.last_)) return other.last_;
  return one_missing(with_entry(root_, last_stream_, last_, floor_).get(), other.root_, floor_);
}

}  // namespace warpup_emu
