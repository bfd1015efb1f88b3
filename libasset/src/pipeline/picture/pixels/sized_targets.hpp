#pragma once

// Include this before Highway in a kernel that keeps vectors in structs or arrays. Those of SVE and
// RISC-V have no size, so such machines run the kernel's NEON or plain form.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

// That leaves 64-bit Arm nothing to choose at run time. This macro tells Highway so; otherwise it
// sets a target pragma for g++, under which a `std::array` of vectors does not compile.
#if defined(__aarch64__) && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
