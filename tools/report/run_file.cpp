// Reads a results file. It is the only file here that includes nlohmann-json.

#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/view/units.hpp"
#include "support/text.hpp"
#include "tools/report/run.hpp"
#include "tools/report/wording.hpp"

namespace warpup::report {
namespace {

using Json = nlohmann::json;

constexpr int kNewestFormat = 1;
constexpr double kLargestCount = 1e15;

// The fields of one JSON object. A null counts as missing.
class Fields {
 public:
  Fields(const Json& object, std::string place) : object_(object), place_(std::move(place)) {
    if (!object.is_object())
      throw BadFile(cat(place_, " should be an object, but its type is ", object.type_name()));
  }

  const Json* find(const std::string& key) const {
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  void require(std::initializer_list<const char*> keys) const {
    for (const char* key : keys) {
      if (find(key) == nullptr) fail(key, "is missing");
    }
  }

  std::string text(const char* key) const {
    const Json* value = typed(key, &Json::is_string, "text");
    return value != nullptr ? cleaned(value->get_ref<const std::string&>(), 120) : "";
  }

  bool flag(const char* key) const {
    const Json* value = typed(key, &Json::is_boolean, "true or false");
    return value != nullptr && value->get<bool>();
  }

  std::optional<double> amount(const std::string& key, double least, double most) const {
    const Json* value = typed(key, &Json::is_number, "a number");
    if (value == nullptr) return std::nullopt;
    const auto found = value->get<double>();
    if (found < least || found > most)
      fail(key, cat("is ", exact_number(found, 6), ", which no run can give"));
    return found;
  }

  // As `amount`, but 0 is fine too.
  std::optional<double> amount_or_zero(const char* key, double least, double most) const {
    const std::optional<double> found = amount(key, 0, most);
    return found == 0.0 ? found : amount(key, least, most);
  }

  uint64_t count(const char* key, double most = kLargestCount) const {
    const double found = amount(key, 0, most).value_or(0);
    if (found != std::floor(found)) fail(key, "should be a whole number");
    return static_cast<uint64_t>(found);
  }

  const Json& list(const char* key) const {
    require({key});
    return *typed(key, &Json::is_array, "a list");
  }

  [[noreturn]] void fail(const std::string& key, const std::string& problem) const {
    throw BadFile(cat("\"", cleaned(key, 40), "\" of ", place_, " ", problem));
  }

 private:
  const Json* typed(const std::string& key, bool (Json::*is_right)() const noexcept,
                    const char* wanted) const {
    const Json* value = find(key);
    if (value != nullptr && !(value->*is_right)())
      fail(key, cat("should be ", wanted, ", but its type is ", value->type_name()));
    return value;
  }

  const Json& object_;
  std::string place_;
};

// Release 0.1.0 wrote no ids, so its rows' ids are made from the names that they had in it:
// "GPU, 1,024 threads" is "gpu-1024-threads".
std::string id_from_name(const std::string& name) {
  std::string id;
  for (const unsigned char c : name + " ") {
    if (std::isalnum(c) != 0)
      id += static_cast<char>(std::tolower(c));
    else if (c != ',' && c != '\'' && !id.empty() && id.back() != '-')
      id += '-';
  }
  return id.substr(0, id.size() - 1);
}

std::optional<Timed> read_row(const Json& json, const std::string& place, const Run& run) {
  const Fields fields(json, place);
  fields.require({"name", "n", "type", "runs_on", "verified"});
  Timed row;
  row.n = fields.count("n");
  const std::string runs_on = fields.text("runs_on");
  if (runs_on != "cpu" && runs_on != "gpu" && runs_on != "emulator")
    fields.fail("runs_on", "should be cpu, gpu or emulator");
  if (!fields.flag("verified") || fields.flag("demonstration") || fields.flag("impossible") ||
      fields.find("median_ms") == nullptr || runs_on == "emulator" || row.n == 0)
    return std::nullopt;
  row.name = fields.text("name");
  row.id = fields.find("id") != nullptr ? fields.text("id") : id_from_name(row.name);
  row.table = fields.text("table");
  row.type = fields.text("type");
  row.baseline = fields.text("baseline");
  row.note = fields.text("note");
  row.asked_n = fields.count("asked_n") > 0 ? fields.count("asked_n") : row.n;
  row.seconds = fields.amount("median_ms", 1e-7, 1e8).value_or(0) / 1e3;
  row.spread = fields.amount("spread", 0, 1e6).value_or(0);
  row.bytes_per_second = fields.amount("gb_per_s", 1e-9, 1e7).value_or(0) * 1e9;
  row.error = fields.amount_or_zero("relative_error", 1e-30, 1e6);
  row.is_on_gpu = runs_on == "gpu";
  if (row.is_on_gpu && run.gpu.empty()) fields.fail("runs_on", "is gpu, but the file names no GPU");
  row.has_peak = fields.amount("share_of_peak", 0, 1e6) && row.bytes_per_second > 0 &&
                 run.peak_bytes_per_second > 0;
  // Older files have this flag on the kernel of a round trip, which is timed without the
  // copies.
  row.includes_transfers =
      fields.flag("includes_transfers") && !(run.lesson == "08-transfers" && row.name == "kernel");
  row.fits_in_cache = !row.is_on_gpu && row.bytes() > 0 && row.bytes() <= run.cpu_cache_bytes;
  if (const Json* figures = fields.find("figures")) {
    const Fields named_figures(*figures, "the figures of " + place);
    for (const char* key : {"blocks", "threads", "block_limit", "duty", "memcpy", "sweeps"}) {
      if (named_figures.find(key) != nullptr)
        row.figures[key] = static_cast<double>(named_figures.count(key));
    }
  }
  return row;
}

void read_machine(const Fields& machine, Run& run) {
  run.cpu = machine.text("cpu");
  if (run.cpu.empty()) run.cpu = "an unnamed CPU";
  run.cpu_threads = static_cast<int>(machine.count("cpu_threads", 1e6));
  run.cpu_cache_bytes = static_cast<double>(machine.count("cpu_cache_bytes"));
  if (machine.find("gpu") == nullptr) return;
  const Fields gpu(*machine.find("gpu"), "the GPU");
  run.gpu = gpu.text("name");
  if (run.gpu.empty()) run.gpu = "an unnamed GPU";
  run.peak_bytes_per_second = gpu.amount_or_zero("peak_gb_per_s", 0.1, 1e7).value_or(0) * 1e9;
}

void read_picture(const Fields& picture, Run& run) {
  constexpr size_t kLargestSide = 129;
  run.picture_row = picture.text("row");
  for (const Json& value : picture.list("values")) {
    if (!value.is_number() || std::fabs(value.get<double>() - 0.5) > 0.6)
      picture.fail("values", "should be temperatures from 0 to 1");
    run.picture.push_back(value.get<double>());
  }
  const auto side = static_cast<size_t>(std::sqrt(run.picture.size()));
  if (side < 3 || side > kLargestSide || side * side != run.picture.size())
    picture.fail("values", cat("should be a square of 3 × 3 to ", kLargestSide, " × ", kLargestSide,
                               ", but has ", counted(run.picture.size(), "value")));
}

Json parse_json(const std::string& text) {
  if (text.empty()) throw BadFile("it is empty");
  if (text.rfind("\xFF\xFE", 0) == 0 || text.rfind("\xFE\xFF", 0) == 0)
    throw BadFile("it was saved as UTF-16; save it as UTF-8");
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string message = error.what();  // it starts with the library's [code]
    throw BadFile("it is not valid JSON: " + cleaned(message.substr(message.find("] ") + 2), 200));
  }
}

}  // namespace

Run parse_run(const std::string& json) {
  const Json parsed = parse_json(json);
  if (!parsed.is_object() || !parsed.contains("format"))
    throw BadFile("it has no \"format\", so it is not a warpup results file");
  const Fields file(parsed, "the file");
  const uint64_t format = file.count("format");
  if (format > kNewestFormat)
    throw BadFile(cat("it has format ", format, ", and this warpup reads up to format ",
                      kNewestFormat, "; use a newer warpup"));
  if (format == 0) file.fail("format", "should be 1 or more");
  file.require({"lesson", "machine"});

  Run run;
  run.lesson = file.text("lesson");
  run.program = file.text("program");
  run.verdict = file.text("verdict");
  run.time = file.text("time");
  read_machine({*file.find("machine"), "the machine"}, run);
  size_t index = 0;
  for (const Json& row : file.list("rows")) {
    if (std::optional<Timed> timed = read_row(row, cat("row ", ++index), run))
      run.rows.push_back(std::move(*timed));
  }
  run.rows_left_out = index - run.rows.size();
  if (const Json* picture = file.find("picture")) read_picture({*picture, "the picture"}, run);
  return run;
}

std::string with_row_ids(const std::string& json) {
  parse_run(json);
  Json file = parse_json(json);
  for (Json& row : file["rows"]) {
    if (row["id"].is_null()) row["id"] = id_from_name(Fields(row, "a row").text("name"));
  }
  return file.dump();
}

}  // namespace warpup::report
