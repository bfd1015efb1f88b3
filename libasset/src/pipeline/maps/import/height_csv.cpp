#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/import_map.hpp"

namespace asset {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view minus_sign = "\xE2\x88\x92";
constexpr std::size_t max_reported_cells = 50;
constexpr std::size_t max_kept_headings = 4;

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
  /// Whether only the first field is in quotes, as R writes the name of a row.
  [[nodiscard]] bool quotes_first_only() const { return first_is_quoted_ && quoted_fields_ == 1; }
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
    first_is_quoted_ = rest_.starts_with('"');
    quoted_fields_ = 0;
    for (bool more = true; more;) {
      std::size_t end = 0;
      while (end < rest_.size() && rest_[end] == ' ') ++end;
      if (end < rest_.size() && rest_[end] == '"') {
        end = past_quotes(end);
        ++quoted_fields_;
      }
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
  bool first_is_quoted_ = false;
  std::size_t quoted_fields_ = 0;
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

// What spreadsheets and data frames write for a number that is missing, such as `#N/A` or `NaN`.
bool is_missing_number(std::string_view field) {
  constexpr std::string_view words[] = {
      "#n/a", "#nv",  "#n/d", "#n/b", "na",   "n/a", "<na>",           "nan",
      "-nan", "null", "none", "inf",  "-inf", "#na", "#\u043d/\u0434", "#\u041d/\u0414"};
  const bool is_error = field.starts_with('#') &&
                        (field.ends_with('!') || field.ends_with('?') || field.ends_with("##"));
  return is_error || field.starts_with("Err:") ||
         std::ranges::any_of(words,
                             [&](std::string_view word) { return equal_in_any_case(field, word); });
}

bool has_words(std::span<const std::string_view> fields) {
  // Each language has its own word for `#N/A`, and a header would not repeat one.
  if (fields.size() > 1 && fields.front().size() > 1 && fields.front().starts_with('#') &&
      std::ranges::count(fields, fields.front()) == std::ssize(fields))
    return false;
  return std::ranges::any_of(fields, [](std::string_view field) {
    return !field.empty() && !number_of(field) && !is_missing_number(field);
  });
}

// Whether `fields` go 0, 1, 2 or 1, 2, 3.
bool counts_from_start(std::span<const std::string_view> fields) {
  double next = number_of(fields.front()) == 0 ? 0 : 1;
  return std::ranges::all_of(fields,
                             [&](std::string_view field) { return number_of(field) == next++; });
}

bool names_row_numbers(std::string_view heading) {
  constexpr std::string_view names[] = {"index", "id", "row", "y",          "x",
                                        "#",     "no", "no.", "unnamed: 0", "...1"};
  return std::ranges::count(names, lower_ascii(heading)) > 0;
}

// Returns a column's fields, from the current row down.
std::vector<std::string_view> column_of(CsvRows rows, std::size_t column) {
  std::vector<std::string_view> fields;
  do {
    fields.push_back(column < rows.fields().size() ? rows.fields()[column] : "");
  } while (std::ssize(fields) <= limits::map_cells && rows.next());
  return fields;
}

// Whether the row is like `index,0,1,2`, and the rows below it are numbered.
bool is_header_of_numbers(const CsvRows& row) {
  const std::size_t column = row.first_filled();
  const auto names = row.fields().subspan(column);
  CsvRows below = row;
  return names.size() > 1 && names_row_numbers(names.front()) &&
         counts_from_start(names.subspan(1)) && below.next() &&
         counts_from_start(column_of(below, column));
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
    ASSET_TRY(const bool has_row_numbers, find_row_numbers());
    first_line_ = rows_.line();
    left_ = rows_.first_filled();
    first_ = left_ + (has_row_numbers ? 1 : 0);
    end_ = rows_.fields().size();
    // A sheet that was read and written again keeps its old row numbers in a named column.
    if (has_row_numbers && first_ + 1 < end_ && is_named_for_rows(first_) &&
        counts_from_start(column_of(rows_, first_)))
      ++first_;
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
    if (faults_ == 0 && !has_row_numbers) warn_of_numbering();
    return std::move(map_);
  }

 private:
  // A heading has no number, or starts with a word and is shorter than the row after it. Any other
  // mix may be a row of heights with a slip in it.
  bool skip_headings() {
    while (rows_.next()) {
      const auto fields = rows_.fields();
      if (!has_words(fields) || number_of(fields[rows_.first_filled()])) return true;
      if (headings_.size() == max_kept_headings) headings_.erase(headings_.begin());
      headings_.push_back(rows_);
      if (count_numbers(fields) == 0) continue;
      if (is_header_of_numbers(rows_)) return rows_.next();
      CsvRows ahead = rows_;
      while (ahead.next() && count_numbers(ahead.fields()) == 0) continue;
      if (ahead.fields().size() <= fields.size()) {
        headings_.pop_back();
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_named_for_rows(std::size_t column) const {
    return std::ranges::any_of(headings_, [&](const CsvRows& heading) {
      const auto names = heading.fields();
      return names.size() >= rows_.fields().size() && column < names.size() &&
             names_row_numbers(names[column]);
    });
  }

  // R and pandas write each row's number before it. The header then has no name for that column,
  // or a name that says what it is. Without a header, R's quotes tell.
  Result<bool> find_row_numbers() {
    CsvRows rows = rows_;
    if (rows.first_filled() > 0 && counts_from_start(rows.fields().subspan(rows.first_filled()))) {
      CsvRows below = rows;  // This row may be a header of numbers.
      if (below.next() && below.first_filled() + 1 == rows.first_filled())
        headings_.push_back(std::exchange(rows, below));
    }
    const std::size_t column = rows.first_filled();
    const std::size_t width = rows.fields().size();
    if (width < column + 2) return false;
    bool is_unnamed = false;
    bool is_short = false;
    bool has_names_of_r = false;
    for (const CsvRows& heading : headings_) {
      const auto names = heading.fields();
      is_short = is_short || (column == 0 && width > 2 && names.size() == width - 1);
      has_names_of_r = has_names_of_r || names.front() == "V1" || names.front() == "X1";
      is_unnamed = is_unnamed || (names.size() >= width && heading.first_filled() == column + 1);
    }
    const bool is_marked = is_unnamed || is_named_for_rows(column) || rows.quotes_first_only() ||
                           (is_short && has_names_of_r);
    if (!is_marked && !is_short) return false;

    const std::vector<std::string_view> labels = column_of(rows, column);
    // A title may happen to have one field less. R counts from 1.
    if (!is_marked && (labels.size() < 3 || number_of(labels[0]) != 1)) return false;
    if (counts_from_start(labels)) {
      rows_ = rows;
      return true;
    }
    if (!is_unnamed && !(is_short && (has_names_of_r || rows.quotes_first_only()))) return false;
    return Error(
        codes::ragged_row, {.line = rows.line()},
        concat("column ", column + 1,
               " has no heading, as labels of rows have, but does not count 1, 2, 3"),
        "remove the labels of the rows; or if these are heights, give the column a heading");
  }

  void report(const Code& code, std::size_t column, std::string_view cause,
              std::string remedy = {}) {
    if (faults_++ >= max_reported_cells) return;
    log_.error(code, {.line = rows_.line()}, concat("column ", column + 1, ": ", cause),
               std::move(remedy));
  }

  void read_heights() {
    const auto fields = rows_.fields();
    if (fields.size() != end_ || rows_.first_filled() < left_) {
      const std::size_t start = std::min(rows_.first_filled(), left_);
      const std::size_t column = start < left_ ? start : std::min(fields.size(), end_);
      return report(
          codes::ragged_row, column,
          concat("this row has ",
                 count_of(static_cast<std::int64_t>(fields.size() - start), "value"),
                 ", but that on line ", first_line_, " has ", end_ - left_),
          start < left_ ? "remove the labels of rows and columns, or fill every cell" : "");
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

  // Without a header, nothing tells numbering from a ramp along an edge.
  void warn_of_numbering() {
    const auto counts_up = [&](std::size_t start, std::size_t step, std::int32_t length) {
      for (std::int32_t i = 1; i < length; ++i) {
        if (map_.heights[start + i * step] != map_.heights[start] + i) return false;
      }
      return true;
    };
    const auto [width, height] = map_.grid.size();
    const std::int32_t corner = map_.heights[0];
    if (width < 2 || height < 2 || (corner != 0 && corner != 1)) return;
    if (width >= 4 && counts_up(0, 1, width) && !counts_up(width, 1, width)) {
      log_.warning(codes::heights_look_like_header, {.line = first_line_},
                   concat("columns ", first_ + 1, " to ", end_, " count from ", corner, " to ",
                          corner + width - 1, ", as a header would"));
    } else if (height >= 4 && counts_up(0, width, height) && !counts_up(1, width, height)) {
      log_.warning(codes::heights_look_like_header, {.line = first_line_},
                   concat("column ", first_ + 1, " counts from ", corner, " to ",
                          corner + height - 1, ", as the numbers of rows would"),
                   "remove the column if it numbers the rows; it has been read as heights");
    }
  }

  char separator_;
  CsvRows rows_;
  LogSink& log_;
  SourceMap map_;
  std::uint32_t first_line_ = 0;
  std::vector<CsvRows> headings_;  // The last rows above the heights.
  std::size_t left_ = 0;           // The first column that is filled.
  std::size_t first_ = 0;          // The columns of the first row of heights.
  std::size_t end_ = 0;
  std::size_t faults_ = 0;
};

}  // namespace

Result<SourceMap> import_height_csv(std::string_view text, LogSink& log) {
  return HeightGridReader(text, log).read();
}

}  // namespace asset
