// The package's export `tablehand/gomoku`, for a program that plays or reads the game.
export * from '../questions.ts';
