// Skips to the next quote, backslash or control character in a JSON string.

const char *scan_string(const char *p) {
  while (*p != '"' && *p != '\\' && (unsigned char)*p >= 0x20)
    p++;
  return p;
}

#ifdef SETUP
SETUP(scan_string, 30, 16000, 96000000) {
  char *text = RANDOM(n, char, 'a', 'z');
  long *len = ZEROS(1, long);
  text[n - 1] = '"';
  REPEAT len[0] = scan_string(text) - text;
}
#endif
