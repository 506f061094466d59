#pragma once

#include "warpup_emu/libcudacxx/complex.h"
#include "warpup_emu/thrust/all.h"

namespace thrust {

using ::cuda::std::abs, ::cuda::std::arg, ::cuda::std::complex, ::cuda::std::conj;
using ::cuda::std::cos, ::cuda::std::exp, ::cuda::std::log, ::cuda::std::norm, ::cuda::std::polar;
using ::cuda::std::pow, ::cuda::std::sin, ::cuda::std::sqrt;

}  // namespace thrust
