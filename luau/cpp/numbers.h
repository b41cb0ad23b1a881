// Numbers that are the same on every system. The functions declared here are in `src/`.
#pragma once

#include <stddef.h>
#include <stdint.h>

extern "C"
{
    void gamehost_note_write();
    double gamehost_with_one_nan(double number);
    double gamehost_strtod(const char* text, char** end);
    void gamehost_format_float(char* out, size_t room, const char* format, double number);

    double gamehost_sin(double x);
    double gamehost_cos(double x);
    double gamehost_tan(double x);
    double gamehost_asin(double x);
    double gamehost_acos(double x);
    double gamehost_atan(double x);
    double gamehost_atan2(double y, double x);
    double gamehost_sinh(double x);
    double gamehost_cosh(double x);
    double gamehost_tanh(double x);
    double gamehost_exp(double x);
    double gamehost_log(double x);
    double gamehost_log2(double x);
    double gamehost_log10(double x);
    double gamehost_pow(double x, double y);
}

inline double gamehost_one_nan(double number)
{
    return number == number ? number : gamehost_with_one_nan(number);
}

// Out of range, these give what x86-64 does, which is also what native code gives.
inline int gamehost_int(double number)
{
    return number > -2147483649.0 && number < 2147483648.0 ? int(number) : INT32_MIN;
}

inline int64_t gamehost_int64(double number)
{
    return number >= -0x1p63 && number < 0x1p63 ? int64_t(number) : INT64_MIN;
}

inline uint64_t gamehost_uint64(double number)
{
    if (number >= 0x1p64)
        return 0;
    return number >= 0x1p63 ? uint64_t(number) : uint64_t(gamehost_int64(number));
}
