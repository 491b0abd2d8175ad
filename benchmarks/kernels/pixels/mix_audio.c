// Mixes a voice at some volume into a track of 16-bit samples, with clipping.

static short saturate(int v) {
  if (v > 32767)
    return 32767;
  if (v < -32768)
    return -32768;
  return v;
}

void mix_audio(short *out, const short *track, const short *voice, short volume,
               int samples) {
  for (int i = 0; i < samples; i++)
    out[i] = saturate(track[i] + ((voice[i] * volume) >> 15));
}

#ifdef SETUP
SETUP(mix_audio, 48, 9600, 20000000) {
  short *track = RANDOM(n, short, -30000, 30000), *out = ZEROS(n, short);
  short *voice = RANDOM(n, short, -30000, 30000);
  REPEAT mix_audio(out, track, voice, 20000, n);
}
#endif
