/** `known` is the ID of the puzzle that must be in view, or the size of the board. */
export const stagesAddress = (frame: string, game?: string, known?: string | number): string =>
  `#${['stages', frame, game, game && known]
    .filter(Boolean)
    .map((part) => encodeURIComponent(part!))
    .join('/')}`;
