// Finds the first place where a read has an adapter, allowing a few errors.

#define ADAPTER_LEN 16

long find_adapter(const char *read, long read_len, const char *adapter,
                  int max_errors) {
  for (long pos = 0; pos + ADAPTER_LEN <= read_len; pos++) {
    int errors = 0;
    for (int k = 0; k < ADAPTER_LEN; k++)
      errors += read[pos + k] != adapter[k];
    if (errors <= max_errors)
      return pos;
  }
  return -1;
}

#ifdef SETUP
SETUP(find_adapter, 64, 10000, 20000000) {
  char *read = RANDOM(n, char, 0, 3);
  // No run of one base is long enough to match the adapter's by chance.
  for (int i = 0; i < n; i++)
    read[i] = i % 4 ? "ACGT"[read[i] & 3] : "ACT"[read[i] % 3];
  const char *adapter = "AGGGGGGGGGGGGTCA";
  memcpy(read + n - 20, adapter, ADAPTER_LEN);
  read[n - 12] = 'N';
  long *pos = ZEROS(1, long);
  REPEAT *pos = find_adapter(read, n, adapter, 2);
}
#endif
