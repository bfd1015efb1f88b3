#pragma once

#include "pipeline/base/job/job.hpp"

namespace asset {

/// Names the files that folder searches found and the run did not read: a picture, map or game file
/// in a warning, unless a namesake was used, and any other in a note. Each is named only once.
void report_passed_over(Job& job);

}  // namespace asset
