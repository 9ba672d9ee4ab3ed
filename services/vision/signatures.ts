/** Goes by content, because names and extensions lie. */
export function looksLikePicture(bytes: Buffer): boolean {
  return /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|II\*\0|MM\0\*|.{4}ftyp)/s.test(bytes.toString('latin1', 0, 12));
}
