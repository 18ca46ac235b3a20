// Which of Highway's targets we call "neon". No kernel uses AES, which a Raspberry Pi 4 lacks, so
// it is the target without AES. Highway 1.0.3 has only the one with it.
#pragma once

#include <hwy/detect_targets.h>

#ifdef HWY_NEON_WITHOUT_AES
#define NQUEENS_NEON HWY_NEON_WITHOUT_AES
#define NQUEENS_CHOOSE_NEON HWY_CHOOSE_NEON_WITHOUT_AES
#else
#define NQUEENS_NEON HWY_NEON
#define NQUEENS_CHOOSE_NEON HWY_CHOOSE_NEON
#endif
