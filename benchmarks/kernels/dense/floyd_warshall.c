// Finds the shortest path between every pair of nodes.

void floyd_warshall(int n, int dist[n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (dist[i][k] + dist[k][j] < dist[i][j])
          dist[i][j] = dist[i][k] + dist[k][j];
}

#ifdef SETUP
SETUP(floyd_warshall, 12, 160, 800) {
  int *edges = RANDOM(n * n, int, 1, 1000), *dist = ZEROS(n * n, int);
  REPEAT floyd_warshall(n, memcpy(dist, edges, sizeof(int[n][n])));
}
#endif
