NVCC = nvcc
CUDA = /usr/local/cuda
NVCCFLAGS = -O3 -lineinfo -std=c++14 -gencode arch=compute_80,code=sm_80 -Xptxas -v -Xcompiler -Wall,-fPIC -I$(CUDA)/include
LINK = $(NVCC) -arch sm_80

scale: main.o fill.o libkernels.a
	$(LINK) -o $@ main.o fill.o -L. -lkernels -L$(CUDA)/lib64 -lcudart -lcublas -lm

libkernels.a: scale.o tables.o
	$(NVCC) -lib $^ -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -MMD -MP -dc $<

%.o: %.cpp
	$(CXX) -std=c++17 -Wall -I$(CUDA)/include -c $< -o $@
