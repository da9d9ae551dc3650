/* The same chain as a oneTBB flow graph. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C"
#endif
    /* Returns the sum of what comes out. */
    int64_t
    run_tbb (int64_t numbers, int stages, int threads);
