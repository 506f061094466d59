// Bars that lie down, each with its name on the left and its figures on the right.

#include "support/text.hpp"
#include "tools/report/canvas.hpp"

namespace warpup::report {
namespace {

constexpr double kBarPitch = 24, kWidestName = 190, kGap = 8;

// Writes the names and the figures, and returns the room between them.
Box draw_texts(const Bars& bars, double top, Canvas& canvas) {
  const auto middle_of = [&](size_t bar) { return top + (bar + 0.5) * kBarPitch; };
  for (size_t i = 0; i < bars.bars.size(); ++i) {
    const Bar& bar = bars.bars[i];
    const std::string marks = bar.marks.empty() ? "" : " " + bar.marks;
    canvas.text(kMargin, middle_of(i),
                shortened(bar.name, kFont, kWidestName - pixels_of(marks, kFont)) + marks);
  }
  double right = canvas.width - kMargin;
  for (size_t column = bars.headings.size(); column-- > 0;) {
    canvas.text(right, top - 9, bars.headings[column], {kSmallFont, kGray, "right"});
    for (size_t i = 0; i < bars.bars.size(); ++i)
      canvas.text(right, middle_of(i), bars.bars[i].figures.at(column), {kFont, kInk, "right"});
    right -= bars.ems.at(column + 1) * kFont + kGap;
  }
  return {kMargin + std::fmin(bars.ems.at(0) * kFont, kWidestName) + kGap / 2, top, right,
          top + bars.bars.size() * kBarPitch};
}

// A slide has no axis to read. Each name ends where its bar starts, and its figure follows the bar.
Box draw_slide_texts(const Bars& bars, Canvas& canvas) {
  constexpr double kTallest = 180, kRoomForFigure = 115;
  const double pitch = std::fmin(46, kTallest / bars.bars.size());
  const double size = std::fmin(kLargeFont, pitch * 0.62);
  Box box = {0, 0, canvas.width - kRoomForFigure, pitch * bars.bars.size()};
  for (const Bar& bar : bars.bars) {
    const double name = pixels_of(bar.name, size) + pixels_of(bar.marks, kRemarkFont);
    box.left = std::clamp(name + kGap, box.left, box.right - kRoomForFigure);
  }
  for (size_t i = 0; i < bars.bars.size(); ++i) {
    const Bar& bar = bars.bars[i];
    const double middle = (i + 0.5) * pitch, share = bar.pieces.at(0).length / bars.x.high;
    canvas.text(box.left - kGap, middle, bar.name, {size, kInk, "right"}, bar.marks);
    canvas.text(box.left + share * (box.right - box.left) + kGap, middle, bar.figures.at(0),
                {size, kInk, "left", true});
  }
  canvas.text(box.left, box.bottom + 9, bars.x.label, {kRemarkFont, kGray});
  return box;
}

}  // namespace

void draw(const Bars& bars, Canvas& canvas) {
  const auto count = static_cast<double>(bars.bars.size());
  const Box box = canvas.is_slide ? draw_slide_texts(bars, canvas)
                                  : draw_texts(bars, canvas.top + kLineHeight, canvas);
  const Ticks x =
      canvas.is_slide
          ? Ticks{false, 0, bars.x.high}
          : ticks_for(bars.x, std::max(static_cast<int>((box.right - box.left) / 40), 3));
  canvas.frame(box);
  canvas.command("set border 2 front linecolor " + rgb(kGray));
  canvas.axis('x', x, true);
  canvas.axis('y', {false, count, 0}, false);
  if (!canvas.is_slide)
    canvas.text((box.left + box.right) / 2, box.bottom + 33,
                bars.x.label + (x.is_logarithmic ? ", logarithmic" : ""), {kFont, kGray, "center"});

  std::vector<std::pair<Box, Color>> boxes;
  for (size_t i = 0; i < bars.bars.size(); ++i) {
    double end = 0;
    for (const Bar::Piece& piece : bars.bars[i].pieces) {
      boxes.push_back(
          {{std::fmax(end, x.low), i + 0.17, end + piece.length, i + 0.83}, piece.color});
      end += piece.length;
    }
  }
  canvas.plot_boxes(boxes);

  std::vector<LegendEntry> entries;
  for (const auto& [label, color] : bars.legend)
    entries.push_back({label, LegendEntry::patch, color});
  if (bars.limit) {
    const auto& [label, value] = *bars.limit;
    canvas.plot({{value, 0}, {value, count}}, "with lines dashtype (12,8) linecolor " + rgb(kInk));
    entries.push_back({label, LegendEntry::dashes, kInk});
  }
  canvas.top = box.bottom + (canvas.is_slide ? 12 : 46);
  canvas.legend(entries);
}

}  // namespace warpup::report
