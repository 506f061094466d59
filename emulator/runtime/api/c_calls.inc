// The calls that c_calls.cpp defines, and that compiler/redirects.cpp sends to it.
WARPUP_C_CALL(cudaGetLastError, (), ())
WARPUP_C_CALL(cudaPeekAtLastError, (), ())
WARPUP_C_CALL(cudaGetErrorName, (cudaError_t error), (error))
WARPUP_C_CALL(cudaGetErrorString, (cudaError_t error), (error))
WARPUP_C_CALL(cudaGetDeviceCount, (int* count), (count))
WARPUP_C_CALL(cudaGetDevice, (int* device), (device))
WARPUP_C_CALL(cudaSetDevice, (int device), (device))
WARPUP_C_CALL(cudaDriverGetVersion, (int* version), (version))
WARPUP_C_CALL(cudaRuntimeGetVersion, (int* version), (version))
WARPUP_C_CALL(cudaDeviceSynchronize, (), ())
WARPUP_C_CALL(cudaDeviceReset, (), ())
WARPUP_C_CALL(cudaMemGetInfo, (size_t* available, size_t* total), (available, total))
WARPUP_C_CALL(cudaMalloc, (void** pointer, size_t bytes), (pointer, bytes))
WARPUP_C_CALL(cudaMallocHost, (void** pointer, size_t bytes), (pointer, bytes))
WARPUP_C_CALL(cudaMallocManaged, (void** pointer, size_t bytes, unsigned flags), (pointer, bytes, flags))
WARPUP_C_CALL(cudaHostAlloc, (void** pointer, size_t bytes, unsigned flags), (pointer, bytes, flags))
WARPUP_C_CALL(cudaMallocPitch, (void** pointer, size_t* pitch, size_t width, size_t height),
              (pointer, pitch, width, height))
WARPUP_C_CALL(cudaHostRegister, (void* pointer, size_t bytes, unsigned flags), (pointer, bytes, flags))
WARPUP_C_CALL(cudaHostUnregister, (void* pointer), (pointer))
WARPUP_C_CALL(cudaFree, (void* pointer), (pointer))
WARPUP_C_CALL(cudaFreeHost, (void* pointer), (pointer))
WARPUP_C_CALL(cudaMemcpy, (void* to, const void* from, size_t bytes, cudaMemcpyKind kind),
              (to, from, bytes, kind))
WARPUP_C_CALL(cudaMemcpyAsync,
              (void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream),
              (to, from, bytes, kind, stream))
WARPUP_C_CALL(cudaMemcpy2D,
              (void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
               size_t height, cudaMemcpyKind kind),
              (to, to_pitch, from, from_pitch, width, height, kind))
WARPUP_C_CALL(cudaMemset, (void* pointer, int value, size_t bytes), (pointer, value, bytes))
WARPUP_C_CALL(cudaMemsetAsync, (void* pointer, int value, size_t bytes, cudaStream_t stream),
              (pointer, value, bytes, stream))
WARPUP_C_CALL(cudaStreamCreate, (cudaStream_t* stream), (stream))
WARPUP_C_CALL(cudaStreamCreateWithFlags, (cudaStream_t* stream, unsigned flags), (stream, flags))
WARPUP_C_CALL(cudaStreamDestroy, (cudaStream_t stream), (stream))
WARPUP_C_CALL(cudaStreamSynchronize, (cudaStream_t stream), (stream))
WARPUP_C_CALL(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event, unsigned flags),
              (stream, event, flags))
WARPUP_C_CALL(cudaEventCreate, (cudaEvent_t* event), (event))
WARPUP_C_CALL(cudaEventCreateWithFlags, (cudaEvent_t* event, unsigned flags), (event, flags))
WARPUP_C_CALL(cudaEventDestroy, (cudaEvent_t event), (event))
WARPUP_C_CALL(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))
WARPUP_C_CALL(cudaEventSynchronize, (cudaEvent_t event), (event))
WARPUP_C_CALL(cudaEventElapsedTime, (float* time, cudaEvent_t start, cudaEvent_t stop),
              (time, start, stop))
