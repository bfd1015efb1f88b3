#include "pipeline/infinity/archive/extract.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/infinity/wed.hpp>
#include <set>

#include "core/try.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/infinity/archive/codes.hpp"
#include "pipeline/infinity/mos_bam/page_series.hpp"
#include "pipeline/infinity/tileset/pvrz_pages.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;
using Resources = std::vector<const GameResource*>;

std::string_view resref_of(const GameResource& resource) {
  return std::string_view(resource.name).substr(0, resource.name.rfind('.'));
}

void sort_by_resource_name(Resources& resources) {
  std::sort(resources.begin(), resources.end(),
            [](const GameResource* a, const GameResource* b) { return a->name < b->name; });
  resources.erase(std::unique(resources.begin(), resources.end()), resources.end());
}

void select_tilesets(GameFolder& game, const GameResource& wed, Resources& found, Job& job) {
  DiagnosticList ignored;
  const Result<Bytes> bytes = game.read(wed, ignored);
  if (!bytes) return;  // Extracting it will say why.
  const Result<infinity::Wed> layout = infinity::parse_wed(*bytes);
  if (!layout) return layout.error().in_file(wed.name).write_to(job.log);
  for (const infinity::WedOverlay& overlay : layout->overlays) {
    if (overlay.cells.empty()) continue;
    const bool is_base = &overlay == &layout->base();
    if (const GameResource* tileset = game.find(overlay.tileset + ".TIS")) {
      found.push_back(tileset);
    } else {
      job.log.write({is_base ? Severity::error : Severity::warning,
                     codes::resource_missing,
                     {wed.name},
                     concat("the game lacks its tileset ", overlay.tileset, ".TIS")});
    }
    const GameResource* in_rain = is_base ? nullptr : game.find(overlay.tileset + "R.TIS");
    if (in_rain != nullptr) found.push_back(in_rain);
  }
}

void select_area(GameFolder& game, const std::string& area, Resources& found, Job& job) {
  const std::string name = area.substr(0, area.find('.'));
  if (game.find(name + ".WED") == nullptr) {
    std::vector<std::string_view> areas;
    for (const auto& [file, resource] : game.resources()) {
      if (file.ends_with(".WED")) areas.push_back(resref_of(resource));
    }
    return job.log.error(codes::resource_missing, {}, concat("the game has no ", name, ".WED"),
                         suggest(name, areas));
  }
  for (const char* ending : {".WED", "N.WED"}) {
    const GameResource* wed = game.find(name + ending);
    if (wed == nullptr) continue;
    found.push_back(wed);
    select_tilesets(game, *wed, found, job);
  }
  for (const std::string_view ending : area_file_endings) {
    if (const GameResource* file = game.find(concat(name, ending))) found.push_back(file);
  }
}

std::vector<std::string> page_files_of(const GameResource& resource, const Bytes& bytes) {
  std::vector<std::string> names;
  for (const std::uint32_t page : mos_pages_named_in(bytes))
    names.push_back(mos_page_name(page) + ".PVRZ");
  if (!resource.name.ends_with(".TIS")) return names;
  if (const Result<infinity::Tis> tis = infinity::parse_tis(bytes)) {
    for (const std::int32_t page : pages_named_by(*tis))
      names.push_back(infinity::page_name(resref_of(resource), page) + ".PVRZ");
  }
  return names;
}

class Extractor {
 public:
  Extractor(GameFolder& game, const fs::path& folder, Job& job)
      : game_(game),
        folder_(folder),
        job_(job),
        writer_(Job::PartOf{job}),
        outputs_(folder / "", writer_) {}

  /// Returns the pages that the extracted resources refer to.
  Resources extract_all(Resources wanted) {
    std::erase_if(wanted, [&](const GameResource* each) { return !seen_.insert(each).second; });
    std::stable_sort(wanted.begin(), wanted.end(),
                     [](const auto* a, const auto* b) { return a->source < b->source; });
    Resources pages;
    job_.progress.begin("extracting", wanted.size());
    for (const GameResource* resource : wanted) {
      if (outputs_.is_cancelled()) return {};
      Job part(Job::PartOf{job_});
      const OutputSet::Savepoint before = outputs_.savepoint();
      const Result<void> written = extract(*resource, pages, part);
      if (!written) {
        outputs_.roll_back(before);
        note_failure(written.error(), *resource);
      }
      (written ? result_.done : result_.failed).push_back(resource);
      job_.progress.step();
    }
    return pages;
  }

  /// A bad archive makes many resources fail in the same way, so each cause is reported once.
  Result<Extracted> finish() {
    constexpr std::size_t max_names_shown = 8;
    for (auto& [text, failure] : failures_) {
      auto& [diagnostic, names] = failure;
      diagnostic.cause +=
          concat("; not extracted: ",
                 join(std::span(names).first(std::min(names.size(), max_names_shown)), ", "));
      if (names.size() > max_names_shown)
        diagnostic.cause += concat(" and ", names.size() - max_names_shown, " more");
      job_.log.write(diagnostic);
    }
    sort_by_resource_name(result_.done);
    sort_by_resource_name(result_.failed);
    ASSET_CHECK(outputs_.commit());
    return std::move(result_);
  }

 private:
  Result<void> extract(const GameResource& resource, Resources& pages, Job& job) {
    if (resource.loose_file.empty() && !is_safe_resref(resref_of(resource))) {
      return Error(codes::unsafe_path, {resource.source}, "a resource's name is no name for a file",
                   "restore the KEY from its source");
    }
    ASSET_TRY(const Bytes bytes, game_.read(resource, job.log));
    for (const std::string& name : page_files_of(resource, bytes)) {
      if (const GameResource* page = game_.find(name)) {
        pages.push_back(page);
      } else {
        job_.log.error(codes::resource_missing, {resource.name}, "the game lacks its page " + name);
      }
    }
    const fs::path path =
        present_.find(folder_, resource.name).value_or(folder_ / path_from_utf8(resource.name));
    ASSET_CHECK(job.log.verdict());
    // A loose file of the game may be its own output.
    if (!job.inputs.includes(path) || !holds_already(path, bytes))
      ASSET_CHECK(outputs_.add(path, bytes));
    result_.bytes += bytes.size();
    return {};
  }

  void note_failure(const Error& error, const GameResource& resource) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
      auto& [first, names] = failures_[to_string(diagnostic)];
      first = diagnostic;
      names.push_back(resource.name);
    }
  }

  GameFolder& game_;
  const fs::path& folder_;
  Job& job_;
  Job writer_;  // Its log knows nothing of the resources that failed.
  OutputSet outputs_;
  Disk disk_;
  FileFinder present_{&disk_};
  std::set<const GameResource*> seen_;
  std::map<std::string, std::pair<Diagnostic, std::vector<std::string_view>>> failures_;
  Extracted result_;
};

}  // namespace

Resources select_resources(GameFolder& game, const ResourceQuery& query, Job& job) {
  Resources found;
  for (const std::string& pattern : query.patterns) {
    const std::size_t before = found.size();
    const std::string glob =
        upper_ascii(pattern) + (pattern.find('.') == std::string::npos ? ".*" : "");
    for (const auto& [name, resource] : game.resources()) {
      // A slash in a resource's name is not a folder separator.
      std::string flat = name;
      std::replace(flat.begin(), flat.end(), '/', '\\');
      if (glob_matches(glob, flat)) found.push_back(&resource);
    }
    if (found.size() == before) {
      job.log.error(codes::resource_missing, {},
                    concat("no graphics resource of the game matches ", in_quotes(pattern)));
    }
  }
  for (const std::string& area : query.areas) select_area(game, area, found, job);
  sort_by_resource_name(found);
  return found;
}

Result<Extracted> extract_resources(GameFolder& game, Resources wanted, const fs::path& folder,
                                    Job& job) {
  Extractor extractor(game, folder, job);
  while (!wanted.empty()) wanted = extractor.extract_all(std::move(wanted));
  return extractor.finish();
}

}  // namespace asset
