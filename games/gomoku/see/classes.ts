// What the networks are taught to say of a board.
export const KINDS = { onCrossings: 'gomoku', inSquares: 'gomoku/squares' };

export const LAYER = 'stones';

/** The layer's classes, as a scene's rows write them. */
export const MARKS: Record<string, string> = { empty: '.', black: 'X', white: 'O' };
