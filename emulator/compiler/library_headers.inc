// The public headers of NVIDIA's libraries. One that the emulator lacks is found and empty. The list
// is exact, so that a misspelled header stays an error.
R"(
cub/block/block_adjacent_difference.cuh cub/block/block_discontinuity.cuh
cub/block/block_exchange.cuh cub/block/block_histogram.cuh cub/block/block_load.cuh
cub/block/block_merge_sort.cuh cub/block/block_radix_rank.cuh cub/block/block_radix_sort.cuh
cub/block/block_raking_layout.cuh cub/block/block_reduce.cuh cub/block/block_run_length_decode.cuh
cub/block/block_scan.cuh cub/block/block_shuffle.cuh cub/block/block_store.cuh
cub/block/radix_rank_sort_operations.cuh cub/config.cuh cub/cub.cuh
cub/device/device_adjacent_difference.cuh cub/device/device_copy.cuh cub/device/device_for.cuh
cub/device/device_histogram.cuh cub/device/device_memcpy.cuh cub/device/device_merge.cuh
cub/device/device_merge_sort.cuh cub/device/device_partition.cuh cub/device/device_radix_sort.cuh
cub/device/device_reduce.cuh cub/device/device_run_length_encode.cuh cub/device/device_scan.cuh
cub/device/device_segmented_radix_sort.cuh cub/device/device_segmented_reduce.cuh
cub/device/device_segmented_sort.cuh cub/device/device_select.cuh cub/device/device_spmv.cuh
cub/device/device_transform.cuh cub/grid/grid_barrier.cuh cub/grid/grid_even_share.cuh
cub/grid/grid_mapping.cuh cub/grid/grid_queue.cuh cub/iterator/arg_index_input_iterator.cuh
cub/iterator/cache_modified_input_iterator.cuh cub/iterator/cache_modified_output_iterator.cuh
cub/iterator/constant_input_iterator.cuh cub/iterator/counting_input_iterator.cuh
cub/iterator/discard_output_iterator.cuh cub/iterator/tex_obj_input_iterator.cuh
cub/iterator/tex_ref_input_iterator.cuh cub/iterator/transform_input_iterator.cuh
cub/thread/thread_load.cuh cub/thread/thread_operators.cuh cub/thread/thread_reduce.cuh
cub/thread/thread_scan.cuh cub/thread/thread_search.cuh cub/thread/thread_sort.cuh
cub/thread/thread_store.cuh cub/util_allocator.cuh cub/util_arch.cuh cub/util_compiler.cuh
cub/util_cpp_dialect.cuh cub/util_debug.cuh cub/util_deprecated.cuh cub/util_device.cuh
cub/util_macro.cuh cub/util_math.cuh cub/util_namespace.cuh cub/util_policy_wrapper_t.cuh
cub/util_ptx.cuh cub/util_temporary_storage.cuh cub/util_type.cuh cub/util_vsmem.cuh cub/version.cuh
cub/warp/warp_exchange.cuh cub/warp/warp_load.cuh cub/warp/warp_merge_sort.cuh
cub/warp/warp_reduce.cuh cub/warp/warp_scan.cuh cub/warp/warp_store.cuh cublas.h cublasLt.h
cublasXt.h cublas_api.h cublas_v2.h cuda/algorithm cuda/iterator cuda/memory cuda/std/array
cuda/std/atomic cuda/std/barrier cuda/std/bit cuda/std/bitset cuda/std/cassert cuda/std/ccomplex
cuda/std/cfloat cuda/std/chrono cuda/std/climits cuda/std/cmath cuda/std/complex cuda/std/concepts
cuda/std/cstddef cuda/std/cstdint cuda/std/cstdlib cuda/std/cstring cuda/std/ctime cuda/std/expected
cuda/std/functional cuda/std/initializer_list cuda/std/inplace_vector cuda/std/iterator
cuda/std/latch cuda/std/limits cuda/std/linalg cuda/std/mdspan cuda/std/memory cuda/std/numbers
cuda/std/numeric cuda/std/optional cuda/std/ranges cuda/std/ratio cuda/std/semaphore
cuda/std/source_location cuda/std/span cuda/std/tuple cuda/std/type_traits cuda/std/utility
cuda/std/variant cuda/std/version cuda/utility cuda_surface_types.h cuda_texture_types.h cudnn.h
cudnn_adv.h cudnn_backend.h cudnn_cnn.h cudnn_frontend.h cudnn_graph.h cudnn_ops.h cudnn_version.h
cufft.h cufftXt.h cufftw.h cufile.h cupti.h cupti_activity.h cupti_activity_deprecated.h
cupti_callbacks.h cupti_checkpoint.h cupti_common.h cupti_driver_cbid.h cupti_events.h
cupti_metrics.h cupti_nvtx_cbid.h cupti_pcsampling.h cupti_pcsampling_util.h cupti_pmsampling.h
cupti_profiler_host.h cupti_profiler_target.h cupti_range_profiler.h cupti_result.h
cupti_runtime_cbid.h cupti_sass_metrics.h cupti_target.h cupti_version.h curand.h curand_discrete.h
curand_discrete2.h curand_globals.h curand_kernel.h curand_lognormal.h curand_mrg32k3a.h
curand_mtgp32.h curand_mtgp32_host.h curand_mtgp32_kernel.h curand_mtgp32dc_p_11213.h
curand_normal.h curand_normal_static.h curand_philox4x32_x.h curand_poisson.h curand_precalc.h
curand_uniform.h cusolverDn.h cusolverMg.h cusolverRf.h cusolverSp.h cusolverSp_LOWLEVEL_PREVIEW.h
cusolver_common.h cusparse.h cusparseLt.h cusparse_v2.h cutensor.h math_functions.hpp nccl.h npp.h
nppcore.h nppdefs.h nppi.h npps.h nv/target nvJitLink.h nvPTXCompiler.h nvToolsExtCuda.h
nvToolsExtCudaRt.h nvblas.h nvfunctional nvgraph.h nvjpeg.h nvml.h nvperf_common.h
nvperf_cuda_host.h nvperf_host.h nvperf_target.h nvrtc.h nvvm.h surface_functions.h
texture_fetch_functions.h thrust/addressof.h thrust/adjacent_difference.h thrust/advance.h
thrust/allocate_unique.h thrust/async/copy.h thrust/async/for_each.h thrust/async/reduce.h
thrust/async/scan.h thrust/async/sort.h thrust/async/transform.h thrust/binary_search.h
thrust/complex.h thrust/copy.h thrust/count.h thrust/device_allocator.h thrust/device_delete.h
thrust/device_free.h thrust/device_make_unique.h thrust/device_malloc.h
thrust/device_malloc_allocator.h thrust/device_new.h thrust/device_new_allocator.h
thrust/device_ptr.h thrust/device_reference.h thrust/device_vector.h thrust/distance.h
thrust/equal.h thrust/event.h thrust/execution_policy.h thrust/extrema.h thrust/fill.h thrust/find.h
thrust/for_each.h thrust/functional.h thrust/future.h thrust/gather.h thrust/generate.h
thrust/host_vector.h thrust/inner_product.h thrust/iterator/constant_iterator.h
thrust/iterator/counting_iterator.h thrust/iterator/discard_iterator.h
thrust/iterator/iterator_adaptor.h thrust/iterator/iterator_categories.h
thrust/iterator/iterator_facade.h thrust/iterator/iterator_traits.h
thrust/iterator/offset_iterator.h thrust/iterator/permutation_iterator.h thrust/iterator/retag.h
thrust/iterator/reverse_iterator.h thrust/iterator/tabulate_output_iterator.h
thrust/iterator/transform_input_output_iterator.h thrust/iterator/transform_iterator.h
thrust/iterator/transform_output_iterator.h thrust/iterator/zip_iterator.h thrust/limits.h
thrust/logical.h thrust/memory.h thrust/merge.h thrust/mismatch.h thrust/mr/allocator.h
thrust/mr/device_memory_resource.h thrust/mr/disjoint_pool.h thrust/mr/disjoint_sync_pool.h
thrust/mr/disjoint_tls_pool.h thrust/mr/fancy_pointer_resource.h thrust/mr/host_memory_resource.h
thrust/mr/memory_resource.h thrust/mr/new.h thrust/mr/polymorphic_adaptor.h thrust/mr/pool.h
thrust/mr/pool_options.h thrust/mr/sync_pool.h thrust/mr/tls_pool.h
thrust/mr/universal_memory_resource.h thrust/mr/validator.h thrust/optional.h thrust/pair.h
thrust/partition.h thrust/per_device_resource.h thrust/random.h thrust/random/discard_block_engine.h
thrust/random/linear_congruential_engine.h thrust/random/linear_feedback_shift_engine.h
thrust/random/normal_distribution.h thrust/random/subtract_with_carry_engine.h
thrust/random/uniform_int_distribution.h thrust/random/uniform_real_distribution.h
thrust/random/xor_combine_engine.h thrust/reduce.h thrust/remove.h thrust/replace.h thrust/reverse.h
thrust/scan.h thrust/scatter.h thrust/sequence.h thrust/set_operations.h thrust/shuffle.h
thrust/sort.h thrust/swap.h thrust/system/cpp/execution_policy.h thrust/system/cpp/vector.h
thrust/system/cuda/config.h thrust/system/cuda/error.h thrust/system/cuda/execution_policy.h
thrust/system/cuda/memory.h thrust/system/cuda/memory_resource.h thrust/system/cuda/pointer.h
thrust/system/cuda/vector.h thrust/system/omp/execution_policy.h thrust/system/omp/vector.h
thrust/system/tbb/execution_policy.h thrust/system/tbb/vector.h thrust/system_error.h
thrust/tabulate.h thrust/transform.h thrust/transform_reduce.h thrust/transform_scan.h
thrust/tuple.h thrust/uninitialized_copy.h thrust/uninitialized_fill.h thrust/unique.h
thrust/universal_allocator.h thrust/universal_ptr.h thrust/universal_vector.h thrust/version.h
thrust/zip_function.h
)"
