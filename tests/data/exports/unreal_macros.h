// Stands in for Unreal Engine's CoreMinimal.h: well-known macros of the same names and shapes.
#pragma once

#define check(expr) { if (!(expr)) { __builtin_trap(); } }
#define checkf(expr, format, ...) check(expr)
#define checkSlow(expr) check(expr)
#define checkCode(code) do { code; } while (false)
#define checkNoEntry() check(false)
#define unimplemented() check(false)
#define verify(expr) check(expr)
#define verifyf(expr, format, ...) check(expr)
#define ensure(expr) (LIKELY(!!(expr)))
#define ensureAlways(expr) ensure(expr)
#define ensureMsgf(expr, format, ...) ensure(expr)
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define FORCEINLINE inline
#define RESTRICT __restrict
#define TEXT(x) u##x
#define LOCTEXT(key, text) TEXT(text)
#define UE_LOG(category, verbosity, format, ...) {}

#define PI (3.1415926535897932f)
#define HALF_PI (1.57079632679f)
#define INV_PI (0.31830988618f)
#define SMALL_NUMBER (1.e-8f)
#define BIG_NUMBER (3.4e+38f)
#define DELTA (0.00001f)
#define MAX_FLT (3.402823466e+38F)
#define INDEX_NONE (-1)

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define UMETA(...)
#define GENERATED_BODY(...)
