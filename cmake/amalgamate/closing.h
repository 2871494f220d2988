#ifdef BP_WITHOUT_NEON
#pragma clang attribute pop
#endif

#ifdef __clang__
#pragma clang diagnostic pop
#endif
