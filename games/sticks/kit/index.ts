// The package's export `tablehand/sticks`, for a program that plays or reads the game.
export * from '../questions.ts';
