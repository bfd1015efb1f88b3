#pragma once

// Without Highway there is one target, so a kernel is compiled once.
