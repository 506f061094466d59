// The setup kernel sets each particle's position but not its velocity.
struct Particle {
  float position, velocity;
};

__global__ void setup(Particle* p) { p[threadIdx.x].position = threadIdx.x; }

__global__ void advance(Particle* p, float dt) {
  Particle& mine = p[threadIdx.x];
  mine.position += mine.velocity * dt;  // error: uninitialized
}

int main() {
  Particle* p;
  cudaMalloc(&p, 96 * sizeof(Particle));
  setup<<<1, 96>>>(p);
  advance<<<1, 96>>>(p, 0.1f);
  cudaDeviceSynchronize();
  cudaFree(p);
}
