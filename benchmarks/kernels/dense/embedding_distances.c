// Computes the squared distance from every query to every stored vector.

void embedding_distances(float **dist, float **queries, unsigned num_queries,
                         const float *base, unsigned num_base, unsigned dim) {
  for (unsigned q = 0; q < num_queries; q++) {
    const float *vec = base;
    for (unsigned b = 0; b < num_base; b++, vec += dim) {
      float sum = 0;
      for (unsigned d = 0; d < dim; d++) {
        float diff = queries[q][d] - vec[d];
        sum += diff * diff;
      }
      dist[q][b] = sum;
    }
  }
}

#ifdef SETUP
SETUP(embedding_distances, 10, 300, 60000) {
  enum { QUERIES = 24, DIM = 96 };
  float *base = RANDOM(n * DIM, float, -1, 1), *dist[QUERIES],
        *queries[QUERIES];
  float *in = RANDOM(QUERIES * DIM, float, -1, 1),
        *out = ZEROS(QUERIES * n, float);
  for (int q = 0; q < QUERIES; q++) {
    queries[q] = in + q * DIM;
    dist[q] = out + q * n;
  }
  REPEAT embedding_distances(dist, queries, QUERIES, base, n, DIM);
}
#endif
