// `warpup report`: turns results files into one page.
#pragma once

#include <string>
#include <vector>

namespace warpup {

struct ReportRequest {
  std::vector<std::string> inputs;  // files and folders; results/ if there are none
  std::string page;                 // results/report.html if empty
  std::string charts_folder;        // if given, each chart is also written there as an SVG file
};

// Returns the exit code.
int write_report(const ReportRequest& request);

// These answer slides/tools, whose question is on the standard input, and return the exit code.
int print_slide_rows();   // a results file, checked, and with an id in every row
int print_slide_chart();  // the SVG of a chart that slides/tools/charts.ts describes

}  // namespace warpup
