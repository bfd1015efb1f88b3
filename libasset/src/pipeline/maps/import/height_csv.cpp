#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/import_map.hpp"

namespace asset {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view minus_sign = "\xE2\x88\x92";
constexpr std::size_t max_reported_cells = 50;

std::string_view bare_field(std::string_view field) {
  for (std::size_t before = 0; before != field.size();) {
    before = field.size();
    field = trim(field);
    if (field.starts_with(no_break_space)) field.remove_prefix(no_break_space.size());
    if (field.ends_with(no_break_space)) field.remove_suffix(no_break_space.size());
    if (field.starts_with("=\"") || field.starts_with('\'')) field.remove_prefix(1);
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
      field = field.substr(1, field.size() - 2);
  }
  return field;
}

// The rows of a sheet. A row may span lines within quotes.
class CsvRows {
 public:
  CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that holds anything.
  bool next() {
    while (!rest_.empty()) {
      read_row();
      while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
      if (!fields_.empty() && !fields_.front().starts_with("# ")) return true;
    }
    return false;
  }

  [[nodiscard]] std::uint32_t line() const { return line_; }
  /// Without the empty ones at the end.
  [[nodiscard]] std::span<const std::string_view> fields() const { return fields_; }
  [[nodiscard]] std::size_t first_filled() const {
    const auto filled = [](std::string_view field) { return !field.empty(); };
    return std::find_if(fields_.begin(), fields_.end(), filled) - fields_.begin();
  }
  /// Of the lines after this row, those that start with a digit. Far quicker than reading them.
  [[nodiscard]] std::int64_t count_plain_lines() const {
    std::int64_t count = 0;
    for (std::size_t at = 0; at < rest_.size();
         at = std::min(rest_.find('\n', at), rest_.size()) + 1)
      count += rest_[at] >= '0' && rest_[at] <= '9' ? 1 : 0;
    return count;
  }

 private:
  void read_row() {
    fields_.clear();
    line_ = next_line_++;
    for (bool more = true; more;) {
      std::size_t end = 0;
      while (end < rest_.size() && rest_[end] == ' ') ++end;
      if (end < rest_.size() && rest_[end] == '"') end = past_quotes(end);
      while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n') ++end;
      const std::string_view field = rest_.substr(0, end);
      const auto is_plain = [](char letter) { return letter >= '-' && letter <= '9'; };
      const bool plain = !field.empty() && is_plain(field.front()) && is_plain(field.back());
      fields_.push_back(plain ? field : bare_field(field));
      more = end < rest_.size() && rest_[end] == separator_;
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
    }
  }

  std::size_t past_quotes(std::size_t opening) {
    std::size_t end = opening;
    while (end < rest_.size() && rest_[end] == '"') {
      const std::size_t closing = rest_.find('"', end + 1);
      if (closing == std::string_view::npos) return opening;
      end = closing + 1;
    }
    next_line_ += static_cast<std::uint32_t>(std::count(rest_.data(), rest_.data() + end, '\n'));
    return end;
  }

  std::string_view rest_;
  char separator_;
  std::vector<std::string_view> fields_;
  std::uint32_t line_ = 0;
  std::uint32_t next_line_ = 1;
};

std::optional<double> number_of(std::string_view field) {
  if (const auto whole = parse_number<std::int32_t>(field)) return *whole;
  std::string plain(field.starts_with('+') ? field.substr(1) : field);
  if (plain.starts_with(minus_sign)) plain.replace(0, minus_sign.size(), "-");
  std::replace(plain.begin(), plain.end(), ',', '.');
  const auto value = parse_number<double>(plain);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::size_t count_numbers(std::span<const std::string_view> fields) {
  return std::count_if(fields.begin(), fields.end(),
                       [](std::string_view field) { return number_of(field).has_value(); });
}

// The one that gives the most numbers near the top. Commas come late, as they may be decimal.
char guess_separator(std::string_view text) {
  text = text.substr(0, 1 << 18);
  char best = ',';
  std::size_t most = 0;
  for (const char separator : {';', '\t', '|', ',', ' '}) {
    std::size_t numbers = 0;
    for (CsvRows rows(text, separator); rows.next();) {
      // "3,0;4,0" split at commas has numbers at its ends too.
      const std::size_t found = count_numbers(rows.fields());
      const std::size_t filled = rows.fields().size() - rows.first_filled();
      if (rows.fields().size() < 2) continue;
      numbers += found == filled ? 4 * found : separator == ' ' ? 0 : found;
    }
    if (numbers > most) best = separator;
    most = std::max(most, numbers);
  }
  return most == 0 && text.find(';') != std::string_view::npos ? ';' : best;
}

// 1,000 may be one or a thousand, and so may 1.000 from a sheet that separates by semicolons.
bool may_be_thousands(std::string_view field, double value, char separator) {
  if (field.size() < 5 || (std::abs(value) != 1 && std::abs(value) != 2)) return false;
  return field.ends_with(",000") || (separator == ';' && field.ends_with(".000"));
}

class HeightGridReader {
 public:
  HeightGridReader(std::string_view text, LogSink& log)
      : separator_(guess_separator(text)), rows_(text, separator_), log_(log) {}

  Result<SourceMap> read() {
    if (!skip_headings()) return Error(codes::no_heights, {}, "no row holds a number");
    first_line_ = rows_.line();
    first_ = rows_.first_filled();
    end_ = rows_.fields().size();
    const auto columns = static_cast<std::int64_t>(end_ - first_);
    const std::int64_t min_cells = columns * (1 + rows_.count_plain_lines());
    do {
      if (std::max(min_cells, std::ssize(map_.heights) + columns) > limits::map_cells) {
        return Error(codes::over_limit, {.line = rows_.line()},
                     concat("rows of ", columns, " heights make the grid exceed the limit of ",
                            limits::map_cells, " cells"));
      }
      read_heights();
    } while (faults_ < max_reported_cells && rows_.next());
    const auto width = static_cast<std::int32_t>(columns);
    map_.grid = {0, 0, width, static_cast<std::int32_t>(std::ssize(map_.heights) / width)};
    map_.heights_alone = true;
    if (faults_ == 0) warn_of_numbered_header();
    return std::move(map_);
  }

 private:
  // A heading has no number, or starts with a word and is shorter than the row after it. Any other
  // mix may be a row of heights with a slip in it.
  bool skip_headings() {
    while (rows_.next()) {
      const auto fields = rows_.fields();
      if (count_numbers(fields) == 0) continue;
      if (number_of(fields[rows_.first_filled()])) return true;
      CsvRows ahead = rows_;
      while (ahead.next() && count_numbers(ahead.fields()) == 0) continue;
      if (ahead.fields().size() <= fields.size()) return true;
    }
    return false;
  }

  void report(const Code& code, std::size_t column, std::string_view cause,
              std::string remedy = {}) {
    if (faults_++ >= max_reported_cells) return;
    log_.error(code, {.line = rows_.line()}, concat("column ", column + 1, ": ", cause),
               std::move(remedy));
  }

  void read_heights() {
    const auto fields = rows_.fields();
    if (fields.size() != end_ || rows_.first_filled() < first_) {
      const std::size_t start = std::min(rows_.first_filled(), first_);
      const std::size_t column = start < first_ ? start : std::min(fields.size(), end_);
      return report(
          codes::ragged_row, column,
          concat("this row has ",
                 count_of(static_cast<std::int64_t>(fields.size() - start), "value"),
                 ", but that on line ", first_line_, " has ", end_ - first_),
          start < first_ ? "remove the labels of rows and columns, or fill every cell" : "");
    }
    for (std::size_t column = first_; column < end_; ++column)
      map_.heights.push_back(height_in(fields[column], column));
  }

  std::int16_t height_in(std::string_view field, std::size_t column) {
    const auto value = number_of(field);
    const auto quoted = [&] { return in_quotes(field.substr(0, 40)); };
    if (field.empty()) {
      report(codes::not_a_height, column, "the cell is empty", "write 0 for level ground");
    } else if (!value || *value != std::floor(*value)) {
      report(codes::not_a_height, column, quoted() + " is not a whole number");
    } else if (may_be_thousands(field, *value, separator_)) {
      report(codes::not_a_height, column,
             concat(quoted(), " may mean ", *value, " or ", *value * 1000),
             "write it without a separator");
    } else if (std::abs(*value) > max_height) {
      report(codes::height_out_of_range, column,
             concat("the height ", quoted(), " is outside -2047 to 2047"));
    } else {
      return static_cast<std::int16_t>(*value);
    }
    return 0;
  }

  void warn_of_numbered_header() {
    const std::int32_t width = map_.grid.width;
    const auto counts_up = [&](std::int32_t row) {
      const auto heights = std::span(map_.heights).subspan(row * width, width);
      return std::adjacent_find(heights.begin(), heights.end(),
                                [](int a, int b) { return b != a + 1; }) == heights.end();
    };
    if (width < 4 || map_.grid.height < 2 || (map_.heights[0] != 0 && map_.heights[0] != 1)) return;
    if (!counts_up(0) || counts_up(1)) return;
    log_.warning(codes::heights_look_like_header, {.line = first_line_},
                 concat("columns ", first_ + 1, " to ", end_, " count from ", map_.heights[0],
                        " to ", map_.heights[width - 1], ", as a header would"));
  }

  char separator_;
  CsvRows rows_;
  LogSink& log_;
  SourceMap map_;
  std::uint32_t first_line_ = 0;
  std::size_t first_ = 0;  // The columns of the first row of heights.
  std::size_t end_ = 0;
  std::size_t faults_ = 0;
};

}  // namespace

Result<SourceMap> import_height_csv(std::string_view text, LogSink& log) {
  return HeightGridReader(text, log).read();
}

}  // namespace asset
