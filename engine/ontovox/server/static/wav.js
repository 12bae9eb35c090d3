// Turns what the browser recorded into the 16 kHz mono WAV that the server's recogniser works on.

const RATE = 16_000;
const HEADER_BYTES = 44;

export async function asWav(recording) {
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await recording.arrayBuffer());
  const channels = Array.from({ length: sound.numberOfChannels }, (_, number) => sound.getChannelData(number));
  const file = new DataView(new ArrayBuffer(HEADER_BYTES + 2 * sound.length));
  writeHeader(file);
  for (let at = 0; at < sound.length; at++) {
    const mean = channels.reduce((sum, channel) => sum + channel[at], 0) / channels.length;
    file.setInt16(HEADER_BYTES + 2 * at, Math.round(32_767 * Math.max(-1, Math.min(1, mean))), true);
  }
  return new Blob([file], { type: "audio/wav" });
}

function writeHeader(file) {
  const tag = (at, text) => [...text].forEach((letter, offset) => file.setUint8(at + offset, letter.charCodeAt(0)));
  const [formatBytes, pcm, mono, bytesPerSample] = [16, 1, 1, 2];
  tag(0, "RIFF");
  file.setUint32(4, file.byteLength - 8, true);
  tag(8, "WAVEfmt ");
  file.setUint32(16, formatBytes, true);
  file.setUint16(20, pcm, true);
  file.setUint16(22, mono, true);
  file.setUint32(24, RATE, true);
  file.setUint32(28, RATE * bytesPerSample, true);
  file.setUint16(32, bytesPerSample, true);
  file.setUint16(34, 8 * bytesPerSample, true);
  tag(36, "data");
  file.setUint32(40, file.byteLength - HEADER_BYTES, true);
}
