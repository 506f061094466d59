#include "tools/report/gnuplot.hpp"

#include <cerrno>
#include <cstring>

#include "common/core/program.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"
#include "tools/report/canvas.hpp"
#include "tools/report/svg.hpp"

namespace warpup::report {
namespace {

constexpr int kTimeoutSeconds = 600;

std::string description_of(const Chart& chart) {
  return joined({joined({chart.title, chart.byline(), chart.subtitle}, ". ") + ".", chart.caption,
                 chart.conditions},
                " ");
}

}  // namespace

std::string find_gnuplot() {
  for (const std::string& program : Texts{"gnuplot", kit_root() + "/.deps/bin/gnuplot"}) {
    if (run({{program, "--version"}}).succeeded()) return program;
  }
  return "";
}

std::string id_of(const Chart& chart) {
  return chart.machine == nullptr ? chart.name : cat(chart.name, "--", chart.machine->slug);
}

void render(const std::vector<Chart*>& charts, Medium medium) {
  if (charts.empty()) return;
  const std::string gnuplot = find_gnuplot();
  if (gnuplot.empty())
    throw Refusal(kCannotRun, cat("the charts need gnuplot, and there is none on the PATH. ",
                                  is_packaged() ? "Install it" : "Run `make report`, or install it",
                                  ": sudo apt-get install gnuplot-nox"));
  std::vector<Canvas> canvases;
  std::string script;
  for (const Chart* chart : charts) {
    Canvas& canvas = canvases.emplace_back(*chart, medium);
    std::visit([&](const auto& drawing) { draw(drawing, canvas); }, chart->drawing);
    canvas.footnotes(chart->footnotes);
    // ARG0 is the script's own path, which thus needs no quoting.
    script += cat("set terminal svg size ", decimal(canvas.width), ",", canvas.height(),
                  " noenhanced font 'Arial,", decimal(kFont), "'\nset output ARG0 . '",
                  canvases.size() - 1, "'\n", canvas.script(), "unset output\n");
  }

  const ScratchFolder scratch;
  const std::string path = scratch.file("charts");
  if (!write_file(path, script))
    throw Refusal(kCannotRun, cat("cannot write ", path, ": ", std::strerror(errno)));
  const Finished finished =
      run({{gnuplot, "--default-settings", "-c", path}, {"LC_ALL=C"}, true, kTimeoutSeconds});
  for (size_t i = 0; i < charts.size(); ++i) {
    Chart& chart = *charts[i];
    const std::string drawn = read_file(cat(path, i)).value_or("");
    chart.svg = finished_svg(drawn, canvases[i], id_of(chart), description_of(chart));
    if (chart.svg.empty() || (!finished.succeeded() && i + 1 == charts.size()))
      throw Refusal(kCannotRun, cat("gnuplot could not draw ", id_of(chart),
                                    "; it must be version 5.4 or newer. It said: ",
                                    cleaned(finished.output, 600)));
  }
}

}  // namespace warpup::report
