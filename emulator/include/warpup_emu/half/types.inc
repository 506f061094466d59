// A 16-bit number, and a pair of them. See all.inc. Members keep their hooks, because the object
// may be in a buffer.

struct WARPUP_OTHER;

struct WARPUP_RAW_ONE {
  unsigned short x;
};

struct alignas(4) WARPUP_RAW_TWO {
  unsigned short x, y;
};

struct WARPUP_ONE {
  WARPUP_ONE() = default;
  constexpr WARPUP_ONE(const WARPUP_RAW_ONE& raw) : __x(raw.x) {}
  operator WARPUP_RAW_ONE() const { return {__x}; }
  operator WARPUP_RAW_ONE() const volatile { return {__x}; }
  WARPUP_ONE& operator=(const WARPUP_RAW_ONE& raw) {
    __x = raw.x;
    return *this;
  }
  // g++ would warn at each statement that ignored a volatile result.
  void operator=(const WARPUP_RAW_ONE& raw) volatile { __x = raw.x; }
  void operator=(const volatile WARPUP_RAW_ONE& raw) volatile { __x = raw.x; }

#ifdef WARPUP_HAS_CONVERSIONS
#define WARPUP_FROM(T, round)                                                                      \
  WARPUP_ONE(T value) : __x(::warpup_emu::round(WARPUP_FORMAT, value, ::warpup_emu::Round::rn)) {} \
  WARPUP_ONE& operator=(T value) {                                                                 \
    __x = ::warpup_emu::round(WARPUP_FORMAT, value, ::warpup_emu::Round::rn);                      \
    return *this;                                                                                  \
  }
#define WARPUP_TO(T) \
  operator T() const { return ::warpup_emu::whole_number<T>(WARPUP_WIDE(*this)); }
#define WARPUP_WHOLE(T, round) WARPUP_FROM(T, round) WARPUP_TO(T)
  WARPUP_FROM(float, round16)
  WARPUP_FROM(double, round16)
  WARPUP_WHOLE(short, round16)
  WARPUP_WHOLE(unsigned short, round16)
  WARPUP_WHOLE(int, round16)
  WARPUP_WHOLE(unsigned, round16)
  WARPUP_WHOLE(long, round_whole16)
  WARPUP_WHOLE(unsigned long, round_whole16)
  WARPUP_WHOLE(long long, round_whole16)
  WARPUP_WHOLE(unsigned long long, round_whole16)
  WARPUP_TO(char)
  WARPUP_TO(signed char)
  WARPUP_TO(unsigned char)
#undef WARPUP_FROM
#undef WARPUP_TO
#undef WARPUP_WHOLE
  explicit WARPUP_ONE(WARPUP_OTHER other);
  operator float() const { return WARPUP_WIDE(*this); }
  constexpr operator bool() const { return (__x & 0x7FFF) != 0; }
#endif

  unsigned short __x;
};

struct alignas(4) WARPUP_TWO {
  WARPUP_TWO() = default;
  constexpr WARPUP_TWO(const WARPUP_ONE& low, const WARPUP_ONE& high) : x(low), y(high) {}
  WARPUP_TWO(const WARPUP_RAW_TWO& raw) : x(WARPUP_RAW_ONE{raw.x}), y(WARPUP_RAW_ONE{raw.y}) {}
  operator WARPUP_RAW_TWO() const { return {x.__x, y.__x}; }

  WARPUP_ONE x, y;
};
