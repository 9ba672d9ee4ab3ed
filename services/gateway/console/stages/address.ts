/** `known` is the ID of the puzzle that must be in view, the size of the board, or the corners of the sticks' mat. */
export const stagesAddress = (frame: string, game?: string, known?: string | number): string =>
  `#${['stages', frame, game, game && known]
    .filter(Boolean)
    .map((part) => encodeURIComponent(part!))
    .join('/')}`;
